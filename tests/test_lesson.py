"""The lesson is fit to hand out. tests/notebook_figures checks the figures in its text."""

import ast
import json
import math
import re
from pathlib import Path

import matplotlib.pyplot as plt
import pytest

import pykine as pk
from pykine.lesson import check

FOLDER = Path(__file__).parents[1] / "notebooks"
NOTEBOOK = json.loads((FOLDER / "01_projectile_motion.ipynb").read_text("utf-8"))
CODE = {c["id"]: "".join(c["source"]) for c in NOTEBOOK["cells"] if c["cell_type"] == "code"}
WORKED = (FOLDER / "01_worked_answers.md").read_text("utf-8").split("<details>")[1:]
each_exercise = pytest.mark.parametrize("number", range(1, 11))


def with_other_numbers(source, factor):
    """Scale the numbers that a cell starts with, before its first empty line."""
    settings, _, rest = source.partition("\n\n")
    tree = ast.parse(settings)
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, int | float):
            node.value *= factor
    return f"{ast.unparse(tree)}\n{rest}"


@pytest.mark.parametrize("factor", [0.1, 1.7])
@pytest.mark.parametrize("cell", [name for name in CODE if name != "setup"])
def test_a_cell_runs_with_other_numbers_and_needs_only_the_first_cell(cell, factor, monkeypatch):
    monkeypatch.setattr(plt, "show", lambda: None)
    names = {}
    with plt.rc_context():  # the first cell sets the size of the pictures
        exec(CODE["setup"], names)
        before = set(names)
        exec(with_other_numbers(CODE[cell], factor), names)
    assert set(names) > before


@each_exercise
def test_an_exercise_shows_no_solution(number):
    assert ast.unparse(ast.parse(CODE[f"exercise_{number}"])).splitlines() == [
        "answer = None",
        f"check({number}, answer)",
    ]
    assert "Not answered" in check(number, None).message


@each_exercise
def test_the_worked_answer_is_the_engines_and_a_tenth_more_is_not(number):
    assert f"Exercise {number}:" in WORKED[number - 1]
    (answer,) = re.findall(r"\*\*Answer: (.*)\*\*", WORKED[number - 1])
    assert check(number, answer).message == f"✓ {answer.replace('.0 ', ' ')} is right."
    value = float(re.match(r"[\d.]+", answer)[0])
    assert check(number, f"{value:.2g}")
    assert not check(number, 1.1 * value)


def value_of(latex):
    """Work out a side of an equation, or return None if it has letters in it."""
    python = re.sub(r"\\text\{.*?\}|\^\\circ", "", latex).replace(r"\times", "*").replace("^", "**")
    python = re.sub(r"\\frac\{([^{}]*)\}\{([^{}]*)\}", r"((\1)/(\2))", python)
    python = re.sub(r"\\sqrt\{([^{}]*)\}", r"((\1)**0.5)", python)
    return None if re.search("[A-Za-z]", python) else eval(python)


@each_exercise
def test_the_arithmetic_of_a_worked_answer_is_right(number):
    equations = re.findall(r"\$\$(.*?)\$\$", WORKED[number - 1])
    chains = [[v for side in each.split("=") if (v := value_of(side))] for each in equations]
    sums = [chain for chain in chains if chain]
    assert sums
    for worked_out, stated in sums:
        assert math.isclose(worked_out, stated, rel_tol=2e-3)


def test_the_pumpkins_table_is_right_and_either_nearest_degree_passes():
    rows = re.findall(r"\| (\d+)° \| ([\d.]+) m", WORKED[8])
    flown = pk.flight(100, [int(angle) for angle, _ in rows], quadratic_drag=0.0079, degrees=True)
    assert [f"{distance:.2f}" for distance in flown.range] == [distance for _, distance in rows]
    assert [angle for angle in range(30, 38) if check(9, angle)] == [33, 34]


@pytest.mark.parametrize("exercise", [0, 11, 0.61, "1", None, [1]])
def test_a_wrong_exercise_number_gets_advice(exercise):
    assert "from 1 to 10" in check(exercise, 1).message
