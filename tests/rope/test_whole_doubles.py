"""The integers that fixed point carries in doubles have exact roots and quotients."""

import shutil
import subprocess
from pathlib import Path

import pytest

from pykine import _core

SOURCE = Path(__file__).with_name("whole_doubles.c")
FLAGS = {4: ["-mavx2", "-mfma"], 8: ["-mavx512f", "-mavx512dq", "-mavx512vl", "-mfma"]}


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
@pytest.mark.parametrize("lanes", [2, 4, 8])
def test_roots_and_quotients_are_exact_beside_every_step(tmp_path, lanes):
    if lanes > _core.vector_width():
        pytest.skip("this processor has no such vectors")
    flags = ["-O1", "-ffp-contract=off", f"-DKINE_WIDTH={lanes}", *FLAGS.get(lanes, [])]
    program = tmp_path / "main"
    subprocess.run(
        ["cc", *flags, f"-I{SOURCE.parents[2] / 'csrc'}", SOURCE, "-lm", "-o", program], check=True
    )
    assert subprocess.run([program], capture_output=True, text=True, check=True).stdout == "0\n"
