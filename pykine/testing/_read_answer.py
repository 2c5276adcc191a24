"""Reads what a student gives as an answer: a number, a quantity, or text such as "0,61 m"."""

from __future__ import annotations

import math
import re
from typing import Any, NamedTuple

import numpy as np

from pykine._boundary import units
from pykine._boundary.messages import brief
from pykine._boundary.parameter import LARGEST, Parameter
from pykine._boundary.reading import Reader, in_si
from pykine._boundary.reals import real_number
from pykine._boundary.unit_names import in_base_units

_NUMBER = Parameter("answer", "", tiny=True)
_LONGEST_TEXT = 80
_TEXT = re.compile(
    r"""(?: \w* \s* [=≈~] \s* )?
        (?P<digits> [-+]? (?: \d+ [.,]? \d* | [.,] \d+ ) )
        (?: (?: e | \s* [x×*·] \s* 10 \s* (?: \^ | \*\* ) \s* ) (?P<power> [-+]? \d{1,3} ) )?
        \s* (?P<unit> (?: [^\W\d] | [°%] | /\s*[a-z] ) .* )?""",
    re.VERBOSE | re.IGNORECASE,
)
_RAISED = re.compile("[⁻⁰¹²³⁴-⁹]+")
_PLAIN = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹−–º", "-0123456789--°")
# As pupils write them: "ms-1" is never meant as "per millisecond".
_SCHOOL_UNITS = {r"^ms(?=\^?-)": "m s", "^mph$": "mi/h", "^(kph|kmh)$": "km/h", "^/": "1/"}
_EXAMPLE = "Type one number, with a point for decimals, such as 12.5."


class UnreadableError(Exception):
    """Its message tells the student what to type."""


class Answer(NamedTuple):
    """A number as it was given, and the factor that takes it to the exercise's unit.

    If that unit is not known, an angle has two: to degrees and to radians.
    """

    number: float
    unit: str = ""
    factors: tuple[float, ...] = (1.0,)

    def __str__(self) -> str:
        return f"{self.number:.4g}{'' if self.unit in ('', '°') else ' '}{self.unit}"


def read_answer(given: Any, unit: str | None) -> Answer:
    """``unit`` is the exercise's, or None for SI."""
    if isinstance(given, str):
        return _read_text(given, unit)
    try:
        if units.converter_for(given):
            return _read_quantity(given, unit)
        return Answer(_read_number(given))
    except UnreadableError:
        raise
    except Exception:  # it may be any object at all, and must not stop the notebook
        raise UnreadableError(
            f"This {type(given).__name__} is not one number. {_EXAMPLE}"
        ) from None


def _read_number(given: Any) -> float:
    if isinstance(given, tuple) and len(given) == 2 and all(map(_is_number, given)):
        # It cannot be put together again: -0,5 has lost its sign, and 1,5*2 is (1, 10).
        raise UnreadableError(f"Python reads a comma as the gap between two numbers. {_EXAMPLE}")
    if isinstance(given, complex | np.complexfloating):
        raise UnreadableError("That is not a real number. Did you take the root of a negative one?")
    if isinstance(given, list | tuple | np.ndarray) and np.shape(np.asarray(given, object)) == (1,):
        given = given[0]
    if (number := real_number(given)) is not None and not abs(number) <= LARGEST:
        fault = "is too large" if math.isfinite(number) else "is not a finite number"
        raise UnreadableError(f"{number:.4g} {fault}.")
    try:
        return _NUMBER.scalar(given)
    except (TypeError, ValueError):
        raise UnreadableError(f"{brief(given)} is not one number. {_EXAMPLE}") from None


def _is_number(value: Any) -> bool:
    return real_number(value) is not None


def _read_text(given: str, wanted: str | None) -> Answer:
    text = _RAISED.sub(r"^\g<0>", given.strip().rstrip(".")).translate(_PLAIN)
    parts = _TEXT.fullmatch(text) if len(text) <= _LONGEST_TEXT else None
    if not parts:
        raise UnreadableError(
            f"{brief(given)} is not one number. {_EXAMPLE} Type a formula without quotes."
        )
    digits, unit = parts["digits"], parts["unit"] or ""
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", digits):
        either = f"{digits.replace(',', '.')} or {digits.replace(',', '')}"
        raise UnreadableError(f"{digits} can mean {either}. Type the one that you mean.")
    number = _read_number(float(f"{digits.replace(',', '.')}e{parts['power'] or 0}"))
    if not unit or unit == wanted:
        return Answer(number, unit)
    spelled = unit
    for pattern, meaning in _SCHOOL_UNITS.items():
        spelled = re.sub(pattern, meaning, spelled)
    theirs, ours = in_base_units(spelled), in_base_units(wanted or "")
    if not theirs or not ours:
        asked = "the exercise's own unit" if wanted is None else wanted
        raise UnreadableError(
            f"I cannot read {brief(unit)} as a unit. Type only the number, in {asked}."
        )
    if wanted is None:
        is_angle = theirs.powers == {"rad": 1}
        return Answer(number, unit, _angle_factors(theirs.size) if is_angle else (theirs.size,))
    if theirs.powers != ours.powers:
        raise _wrong_unit(unit, wanted)
    return Answer(number, unit, (theirs.size / ours.size,))


def _read_quantity(given: Any, wanted: str | None) -> Answer:
    unit = units.unit_of(given)
    try:
        converted = in_si("answer", given) if wanted is None else _in_unit(given, wanted)
        number = _read_number(units.magnitude_of(given))
    except (TypeError, ValueError):
        raise _wrong_unit(unit, wanted) from None
    converted = _read_number(converted)
    if (number == 0) != (converted == 0):  # such as 0 °C, which no factor converts
        return Answer(converted, wanted or "")
    factor = converted / number if number else 1.0
    if wanted is None and (base := in_base_units(unit)) and base.powers == {"rad": 1}:
        return Answer(number, unit, _angle_factors(factor))
    return Answer(number, unit, (factor,))


def _in_unit(quantity: Any, unit: str) -> Any:
    if unit == units.unit_of(quantity):
        return units.magnitude_of(quantity)
    return Reader("answer", unit).strip(quantity)


def _angle_factors(radians: float) -> tuple[float, float]:
    return math.degrees(radians), radians


def _wrong_unit(unit: str, wanted: str | None) -> UnreadableError:
    if wanted is None:
        return UnreadableError(
            f"I cannot convert {unit}. Type only the number, in the exercise's own unit."
        )
    return UnreadableError(
        f"Check the unit: {unit} cannot be changed into {wanted or 'a pure number'}."
    )
