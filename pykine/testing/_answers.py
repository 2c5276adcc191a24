"""Feedback on a student's answer, for exercises in a notebook."""

from __future__ import annotations

import math
from dataclasses import dataclass

from pykine._boundary.parameter import Parameter

_ANSWER = Parameter("answer", "", tiny=True)
_EXPECTED = Parameter("expected", "", tiny=True)
_RTOL = Parameter("rtol", "", "positive")


@dataclass(frozen=True, repr=False)
class Feedback:
    """What `check_answer` returns. It shows as its message, and is true if the answer is right.

    Attributes
    ----------
    correct : bool
    message : str

    Examples
    --------
    >>> bool(pk.testing.check_answer(3.14, np.pi))
    True
    """

    correct: bool
    message: str

    def __bool__(self) -> bool:
        return self.correct

    def __repr__(self) -> str:
        return self.message


def check_answer(
    answer: float | None, expected: float, *, rtol: float = 0.01, hint: str = ""
) -> Feedback:
    """Say whether an answer is right, without giving it away and without stopping the notebook.

    Parameters
    ----------
    answer : float or None
        The student's, as a plain number. None stands for an exercise not yet tried.
    expected : float
        The right one, in the same units.
    rtol : float
        How far apart they may be, as a share of ``expected``.
    hint : str
        Shown with a wrong answer.

    Returns
    -------
    Feedback

    Examples
    --------
    >>> pk.testing.check_answer(20 / 9.81, pk.flight(20, 90, degrees=True).time, hint="And back?")
    ✗ 2.039 is too small, by a factor of 2. And back?
    """
    right, allowed = _EXPECTED.scalar(expected), _RTOL.scalar(rtol)
    if answer is None:
        return Feedback(False, "Not answered yet: put your answer in, and run the cell again.")
    if isinstance(answer, float) and not math.isfinite(answer):
        return Feedback(False, f"✗ {answer} is not a finite number. {hint}".strip())
    given = _ANSWER.scalar(answer)

    def matches(value: float) -> bool:
        return abs(value - right) <= allowed * abs(right)

    if matches(given):
        return Feedback(True, f"✓ {given:.4g} is right.")
    fault = "is too large" if given > right else "is too small"
    if matches(-given):
        fault = "has the wrong sign"
    elif matches(math.degrees(given)) or matches(math.radians(given)):
        fault += ", as if degrees and radians were mixed up"
    elif matches(2 * given) or matches(given / 2):
        fault += ", by a factor of 2"
    return Feedback(False, f"✗ {given:.4g} {fault}. {hint}".strip())
