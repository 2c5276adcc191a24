"""Which compiler a build takes. Only the backend's trial program is compiled."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
COMPILER = shutil.which("cc")
HEADER = Path(sysconfig.get_path("include"), "Python.h")
ASK = "print(*backend.get_requires_for_build_wheel())"
CHOOSE = "print(*backend.choose_compiler().compiler_so)"

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or not HEADER.exists() or not (ROOT / "build_backend.py").exists(),
    reason="needs Linux, Python's headers and the source tree",
)
needs_compiler = pytest.mark.skipif(not COMPILER, reason="needs a C compiler")


def run(code: str, **variables: object) -> subprocess.CompletedProcess[str]:
    """Use a new process, as pip does: setuptools replaces distutils, and remembers CC."""
    unset = ("CC", "LDSHARED", "CFLAGS", "CPPFLAGS", "LDFLAGS", "CPATH", "C_INCLUDE_PATH")
    env = {name: value for name, value in os.environ.items() if name not in unset}
    env |= {name: str(value) for name, value in variables.items()}
    command = [sys.executable, "-c", f"import build_backend as backend\n{code}"]
    return subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)


def printed(code: str, **variables: object) -> str:
    done = run(code, **variables)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def complaint(code: str, **variables: object) -> str:
    done = run(code, **variables)
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    return done.stderr


def write_program(path: Path, script: str) -> None:
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)


@pytest.fixture(scope="module", autouse=True)
def _setuptools() -> None:
    if run("", PATH="").stderr.endswith("No module named 'setuptools'\n"):
        pytest.skip("needs setuptools")


@needs_compiler
@pytest.mark.parametrize("variables", [{}, {"CC": COMPILER}, {"CFLAGS": "--no-such-flag"}])
def test_a_working_compiler_needs_no_zig(variables: dict[str, str]) -> None:
    assert printed(ASK, **variables) == ""


@needs_compiler
def test_another_compiler_than_pythons_will_do(tmp_path: Path) -> None:
    write_program(tmp_path / "clang", f'PATH="{os.environ["PATH"]}" exec cc "$@"')
    assert printed(CHOOSE, PATH=tmp_path).startswith("clang ")


@needs_compiler
def test_the_users_compiler_linker_and_flags_are_kept() -> None:
    code = "c = backend.choose_compiler(); print(*c.compiler_so); print(*c.linker_so)"
    variables = {"CC": "cc -DA", "LDSHARED": "cc -DB -shared", "CFLAGS": "-Werror -fno-wrapv"}
    compile_, link = printed(code, **variables).splitlines()
    assert compile_.startswith("cc -DA ") and link.startswith("cc -DB -shared ")
    assert variables["CFLAGS"] in compile_ and variables["CFLAGS"] in link


@pytest.mark.parametrize("stub", [None, "exit 1", "exit 0"])
def test_no_compiler_or_a_stub_needs_zig(stub: str | None, tmp_path: Path) -> None:
    for name in ("cc", "gcc", "clang") if stub else ():
        write_program(tmp_path / name, stub)
    assert printed(ASK, PATH=tmp_path).startswith("ziglang")


def test_zig_can_be_asked_for_and_builds_for_any_processor(tmp_path: Path) -> None:
    assert printed(ASK, CC="zig").startswith("ziglang")
    (tmp_path / "ziglang.py").touch()
    command = printed(CHOOSE, CC="zig", PYTHONPATH=tmp_path)
    assert "-m ziglang cc" in command and "-mcpu=baseline" in command


def test_a_build_that_cannot_download_zig_names_the_cure(tmp_path: Path) -> None:
    code = f"import sys; sys.modules['ziglang'] = None; {CHOOSE}"
    assert 'pip install "ziglang' in complaint(code, PATH=tmp_path)


@pytest.mark.parametrize("name", ["no-such-compiler", "false", "true", "'"])
def test_a_bad_cc_is_not_replaced_in_silence(name: str) -> None:
    assert f"CC is {name!r}" in complaint(ASK, CC=name)


def test_missing_headers_are_named_before_any_download(tmp_path: Path) -> None:
    code = f"backend.get_python_inc = lambda: {str(tmp_path)!r}; {ASK}"
    assert f"Python.h is not in {tmp_path}" in complaint(code, PATH=tmp_path)
    assert printed(code, PATH=tmp_path, CFLAGS=f"-I{HEADER.parent}").startswith("ziglang")
