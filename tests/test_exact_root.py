"""The square root that frame loops take by multiplying must be the divider's, to the bit."""

import ctypes
import math
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

import pykine as pk

CSRC = Path(__file__).parents[1] / "csrc"
PROGRAM = """
#include "kine/core/exact_root.h"

void roots(double *values, long count) {
    for (long i = 0; i < count; i += 8)
        _mm512_storeu_pd(values + i, sqrt_by_multiplying(_mm512_loadu_pd(values + i)));
}
"""


def nearly_between_two_doubles(most):
    """Yield each double whose root is within most/2^56 of a last place from such a middle.

    A middle is an odd number of 54 bits. Its square is within `most` of a double only if it equals
    some small `rest` modulo 2^54, and the four roots of that are built up a bit at a time.
    """
    for rest in range(1 - most, most, 8):  # an odd square is 1 modulo 8
        odd = 1
        for bit in range(3, 54):
            if (odd * odd - rest) >> bit & 1:
                odd += 1 << bit - 1
        for middle in 2**53 + odd % 2**53, 2**54 - odd % 2**53:
            assert (middle**2 - rest) % 2**54 == 0
            yield float(middle**2 - rest)


@pytest.mark.skipif("AVX-512" not in pk.vector_path(), reason="only AVX-512 takes roots so")
@pytest.mark.skipif(not shutil.which("cc"), reason="no C compiler")
def test_it_rounds_as_the_divider_does(tmp_path):
    (tmp_path / "roots.c").write_text(PROGRAM)
    flags = "-O1 -shared -fPIC -ffp-contract=off -DKINE_WIDTH=8 -mavx512f -mavx512dq -mfma"
    command = ["cc", *flags.split(), f"-I{CSRC}", "roots.c", "-o", "roots.so"]
    subprocess.run(command, cwd=tmp_path, check=True)

    hard = np.array(list(nearly_between_two_doubles(4096))) / 2.0**106
    random = np.random.default_rng(0)
    values = np.concatenate(
        [
            np.outer(4.0 ** np.arange(-480, 511, 5), hard).ravel(),
            10 ** random.uniform(-290, 308, 1_000_000),
            np.arange(10_000.0) ** 2,
            [math.nextafter(power, toward) for power in (1, 2, 4) for toward in (0, 9)],
        ]
    )
    values = np.resize(values, len(values) // 8 * 8 + 8)
    roots = values.copy()
    library = ctypes.CDLL(str(tmp_path / "roots.so"))
    library.roots(ctypes.c_void_p(roots.ctypes.data), ctypes.c_long(len(roots)))
    np.testing.assert_array_equal(roots, np.sqrt(values))
