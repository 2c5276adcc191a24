import contextlib
import datetime
import io
import math
from decimal import Decimal
from fractions import Fraction

import astropy.units as u
import numpy as np
import pint
import pytest
import quantities as pq
import sympy
import sympy.physics.units as su
import unyt
from hypothesis import given, settings
from hypothesis import strategies as st

import pykine as pk
from pykine.testing import check_answer

Q = pint.Quantity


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
    assert check_answer(40, 30, hint=None).message == "✗ 40 is too large."
    assert not check_answer(30.2, 30, rtol=1e-3)


@pytest.mark.parametrize("unit", [None, "m"])
@pytest.mark.parametrize(
    "answer",
    [
        *["0.61", "0,61", " .61 ", "+0.61.", "0.61 m", "0,61m", "0.61 metres", "x = 0.61 m"],
        *["≈ 61 cm", "610 mm", "2 ft", "6.1e-1", "6,1 × 10^-1 m", "6.1·10⁻¹", "0,606"],
        *[Q(61, "cm"), 610 * u.mm, unyt.unyt_quantity(61, "cm"), 61 * pq.cm, 61 * su.cm],
        *[Fraction(61, 100), Decimal("0.61"), sympy.sqrt(0.37), np.float32(0.61), [0.61]],
        np.array([0.61]),
    ],
    ids=repr,
)
def test_a_right_answer_is_taken_however_it_is_written(answer, unit):
    assert check_answer(answer, 0.6058, unit=unit)
    assert not check_answer(answer, 0.7, unit=unit)


@pytest.mark.parametrize(
    ("answer", "expected", "unit"),
    [
        *[(text, 20, "m/s") for text in ("72 km/h", "20 m s-1", "20 ms⁻¹", "44.7 mph", "72 kph")],
        *[
            (text, 30, unit)
            for text in ("30°", "30 degrees", "0.524 rad")
            for unit in ("deg", None)
        ],
        ("−9,8 m/s²", -9.81, None),
        ("0.6 /s", 0.6, "1/s"),
        ("30°", math.pi / 6, None),
        ("12 N", 12, "N"),
        ("0.61 m", 61, "cm"),
        (Q(30, "deg"), 30, None),
        (Q(30, "deg"), math.pi / 6, "rad"),
        (Q(0.012, "kN"), 12, "N"),
        (Q(50, "percent"), 0.5, None),
        (Q(0, "m"), 0, "m"),
        (Q(0, "degC"), 273.15, "K"),
        ("50 %", 50, "%"),
        (datetime.timedelta(minutes=1), 60, "s"),
        ("0.61 m", Q(61, "cm"), None),
        (61, 61 * u.cm, None),
        (0.61, Q(61, "cm"), "m"),
        (20 * u.m / u.s, 72 * u.km / u.h, None),
    ],
    ids=repr,
)
def test_units_are_converted(answer, expected, unit):
    assert check_answer(answer, expected, unit=unit)


@pytest.mark.parametrize(
    ("answer", "unit", "words"),
    [
        ((0, 61), None, "comma"),
        ("1,500", None, "1.500 or 1500"),
        ("0.61 s", "m", "s cannot be changed into m"),
        (Q(0.61, "s"), "m", "second cannot be changed into m"),
        ("0.61 cm", "m", "too small"),
        ("0.61 cm", None, "check the unit"),
        (Q(0.61, "km"), None, "check the unit"),
        ("0.61 bananas", "m", "Type only the number, in m"),
        (Q(0.61, "K"), None, "Type only the number"),
        ("1.22 / 2", None, "without quotes"),
        ("__import__('os')", None, "without quotes"),
        ("1" * 10**6, None, "not one number"),
        ((-0.37) ** 0.5, None, "root of a negative"),
        (np.float32("nan"), None, "not a finite number"),
        (1e60, None, "too large"),
        (10**400, None, "not a finite number"),
        *[(blank, None, "Not answered") for blank in ("", " ", ...)],
        *[
            (other, None, "Type one number")
            for other in (True, [], [1, 2], [[1], [2, 3]], {0.61}, math.sqrt, pk.flight(1, 1))
        ],
        (Q([1, 2], "m"), "m", "Type one number"),
        ([np.ones((2, 2)), np.ones((2, 3))], None, "Type one number"),
        ([10**5000, 1, 1], None, "Type one number"),
        (Q(1e-320, "nm"), None, "too small"),
        (sympy.Symbol("g"), None, "Type one number"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_what_cannot_be_taken_gets_advice_and_no_exception(answer, unit, words):
    feedback = check_answer(answer, 0.6058, unit=unit)
    assert not feedback
    assert words in feedback.message
    assert len(feedback.message) < 250


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text("0123456789.,-+e ^*/×()°ms²⁻kh=", max_size=12), st.sampled_from([None, "m/s"]))
def test_no_text_raises(text, unit):
    assert check_answer(text, 1.44, unit=unit).message[0] in "✓✗N"


@pytest.mark.parametrize(
    ("answer", "expected"),
    [(1.4, 1.44), (1, 1.04), (-0.012, -0.0116), (1300, 1349), (1.4, 1.45), (1.5, 1.45)],
)
def test_the_answer_rounded_to_two_figures_is_right_unless_more_are_asked_for(answer, expected):
    assert "two significant figures" in check_answer(answer, expected).message
    assert check_answer(answer, expected)
    strict = check_answer(answer, expected, rtol=1e-3)
    assert not strict
    assert "rightly rounded" in strict.message


@pytest.mark.parametrize(
    ("answer", "words"),
    [(1.5, "too large"), (1.41, "too small"), (1, "too few digits"), (-1.4, "wrong sign")],
)
def test_other_roundings_are_not_right(answer, words):
    feedback = check_answer(answer, 1.44)
    assert not feedback
    assert words in feedback.message


def test_the_teachers_own_mistakes_are_raised():
    with pytest.raises(TypeError, match="expected"):
        check_answer(1, "one")
    with pytest.raises(TypeError, match="unit"):
        check_answer(1, 1, unit=1)


@pytest.mark.parametrize(("encoding", "mark", "pi"), [("utf-8", "✗ ", "π"), ("cp1252", "", "?")])
def test_feedback_can_be_printed_to_a_pipe_on_windows(encoding, mark, pi):
    with contextlib.redirect_stdout(io.TextIOWrapper(io.BytesIO(), encoding)) as pipe:
        print(check_answer(5, 3, hint="Use π."))
    pipe.seek(0)
    assert pipe.read() == f"{mark}5 is too large. Use {pi}.\n"
