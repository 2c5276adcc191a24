import math

import pytest

from pykine.testing import check_answer


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (None, "Not answered"),
        (29, "too small. Think."),
        (31, "too large. Think."),
        (-30, "wrong sign"),
        (60, "factor of 2"),
        (math.pi / 6, "radians"),
        (math.nan, "not a finite number"),
    ],
)
def test_a_wrong_answer_is_described_and_the_right_one_kept_secret(answer, words):
    feedback = check_answer(answer, 30.01, hint="Think.")
    assert not feedback
    assert words in repr(feedback)
    assert "30.01" not in repr(feedback)


def test_a_right_answer_within_the_tolerance():
    assert check_answer(30.2, 30)
    assert not check_answer(30.2, 30, rtol=1e-3)
