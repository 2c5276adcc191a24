"""Feedback on a student's answer, for exercises in a notebook."""

from __future__ import annotations

import math
import sys
from dataclasses import dataclass
from typing import Any

from pykine._boundary import units
from pykine._boundary.messages import brief
from pykine._boundary.parameter import Parameter
from pykine.testing._read_answer import Answer, UnreadableError, read_answer

_USUAL_RTOL = 0.01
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

    def __str__(self) -> str:
        # On Windows, a pipe or a file has no ✓ or ✗, and `print` would fail. The words are enough.
        encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
        text = self.message if "✓✗".encode(encoding, "ignore") else self.message.lstrip("✓✗ ")
        return text.encode(encoding, "replace").decode(encoding)


def check_answer(
    answer: Any, expected: float, *, rtol: float = 0.01, hint: str = "", unit: str | None = None
) -> Feedback:
    """Say whether an answer is right, without giving it away and without stopping the notebook.

    Parameters
    ----------
    answer : number, str, quantity or None
        The student's. Text may have a decimal comma and a unit, as in ``"0,61 m"``; it is never
        run as code. None stands for an exercise not yet tried. For anything else, the feedback
        says what to type.
    expected : float or quantity
        The right one.
    rtol : float
        How far apart they may be, as a share of ``expected``. The right answer rounded to two
        significant figures is right too, unless ``rtol`` is less than 0.01.
    hint : str
        Shown with a wrong answer.
    unit : str, optional
        That of ``expected``, and of an answer that names none. Without it, an answer's own unit is
        converted to SI, and its kind cannot be checked.

    Returns
    -------
    Feedback

    Examples
    --------
    >>> pk.testing.check_answer(20 / 9.81, pk.flight(20, 90, degrees=True).time, hint="And back?")
    ✗ 2.039 is too small, by a factor of 2. And back?
    >>> pk.testing.check_answer("140 cm", 1.44, unit="m")
    ✓ 140 cm is right, to two significant figures.
    """
    if not isinstance(unit, str | None):
        raise TypeError(f'unit must be text such as "m/s", or None, not {brief(unit)}.')
    hint = "" if hint is None else hint
    right, unit = _read_expected(expected, unit)
    allowed = _RTOL.scalar(rtol)
    if answer is None or answer is ... or (isinstance(answer, str) and not answer.strip()):
        return Feedback(False, "Not answered yet: put your answer in, and run the cell again.")
    try:
        given = read_answer(answer, unit)
    except UnreadableError as error:
        is_number = isinstance(answer, float)  # if not, the physics may be right, and need no hint
        return Feedback(False, f"✗ {error} {hint if is_number else ''}".strip())

    verdicts = [_judge(given, right / factor, allowed, hint) for factor in given.factors]
    if any(verdicts):
        return next(filter(None, verdicts))
    if unit is None and given.unit and _judge(given, right, allowed, hint):
        return Feedback(
            False, f"✗ {given}: check the unit. Type only the number, in the exercise's own unit."
        )
    return verdicts[0]


def _read_expected(expected: Any, unit: str | None) -> tuple[float, str | None]:
    if not units.converter_for(expected):
        return _EXPECTED.scalar(expected), unit
    if unit is not None:
        return Parameter("expected", unit, tiny=True).scalar(expected), unit
    try:
        return _EXPECTED.scalar(expected), None  # a ratio, or an angle in radians
    except (TypeError, ValueError):
        return _EXPECTED.scalar(units.magnitude_of(expected)), units.unit_of(expected)


def _judge(given: Answer, right: float, rtol: float, hint: str) -> Feedback:
    """Compare them, with ``right`` in the student's own unit."""
    number = given.number

    def matches(value: float) -> bool:
        return abs(value - right) <= rtol * abs(right)

    if matches(number):
        return Feedback(True, f"✓ {given} is right.")
    figures = _figures_rounded_to(number, right)
    if figures == 1:
        return Feedback(False, f"✗ {given} has too few digits to tell. Give more. {hint}".strip())
    if figures and rtol < _USUAL_RTOL:
        return Feedback(False, f"✗ {given} is rightly rounded, but more digits are needed here.")
    if figures:
        return Feedback(True, f"✓ {given} is right, to two significant figures.")
    fault = "is too large" if number > right else "is too small"
    if matches(-number) or _figures_rounded_to(-number, right) > 1:
        fault = "has the wrong sign"
    elif matches(math.degrees(number)) or matches(math.radians(number)):
        fault += ", as if degrees and radians were mixed up"
    elif matches(2 * number) or matches(number / 2):
        fault += ", by a factor of 2"
    return Feedback(False, f"✗ {given} {fault}. {hint}".strip())


def _figures_rounded_to(number: float, right: float) -> int:
    """Return the most significant figures at which ``right`` rounds to ``number``, or else 0."""
    for figures in range(12, 0, -1):
        # A half, as in 1.45, may go either way: as a float it is not exactly a half.
        rounded = (float(f"{right * nudge:.{figures - 1}e}") for nudge in (1 - 1e-14, 1 + 1e-14))
        if any(math.isclose(number, each, rel_tol=1e-13) for each in rounded):
            return figures
    return 0
