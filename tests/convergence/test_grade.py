"""Marking a class: every file gets its row, whatever it does."""

import csv
import io
import math
import pickle
import textwrap
import time
from pathlib import Path

import pytest

import pykine as pk
from pykine.convergence import Problem
from pykine.testing import grade
from pykine.testing._marker import _describe

HEUN = """
def step(f, t, y, dt):
    k = f(t, y)
    return y + dt / 2 * (k + f(t + dt, y + dt * k))
"""
SCRIPT = """
import matplotlib
matplotlib.use("TkAgg")
import matplotlib.pyplot as plt
import helper
plt.plot([1, 2]); plt.savefig("litter.png"); plt.show()
if __name__ == "__main__":
    input()
"""
# Each file's text, and words from its message.
CLASS = {
    "right": (HEUN + SCRIPT, "converges at order 2.00"),
    "wrong": (HEUN.replace("dt / 2", "dt"), "sum to 2,"),
    "crashes": ("import os\nos.abort()", "crashed"),
    "exits": ("import sys\nsys.exit()", "SystemExit in line 2"),
    "asks": (HEUN + "n = input()", "input() in line 5"),
    "unparsed": ("def step(:", "SyntaxError in line 1"),
    "utf16": (HEUN.encode("utf-16-le").decode(), "not UTF-8 text"),
    "misnamed": (HEUN.replace("step", "heun"), "no function step. It has: heun."),
    "=1+1": ("raise ValueError('<b>x</b>;=A1\\n\\x1b[2J' + 'y' * 10**5)", "ValueError in line 1"),
}


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    for name, (text, _) in CLASS.items():
        (folder / f"{name}.py").write_text(text)
    (folder / "helper.py").write_text("")
    progress = []
    with pk.show_progress(lambda *done: progress.append(done)):
        grades = grade([folder / f"{name}.py" for name in CLASS], "step", order=2, timeout=120)
    return grades, progress, folder


def test_each_file_gets_its_own_row(marked):
    grades, progress, folder = marked
    assert grades.name.tolist() == [f"{name}.py" for name in CLASS]
    assert grades.passed.tolist() == [name == "right" for name in CLASS]
    assert grades.order[0] == pytest.approx(2, abs=0.01)
    for (_, words), message in zip(CLASS.values(), grades.message, strict=True):
        assert words in message
    assert progress == [(done, len(CLASS)) for done in range(len(CLASS) + 1)]
    assert len(list(folder.iterdir())) == len(CLASS) + 1  # nothing was left behind
    assert pickle.loads(pickle.dumps(grades)) == grades


def test_text_stays_text(marked):
    grades = marked[0]
    assert "<b>" not in grades._repr_html_()
    assert (
        grades._repr_html_().count("<tr>") == len(repr(grades).splitlines()) - 1 == len(CLASS) + 1
    )
    assert "\x1b" not in repr(grades)
    assert max(map(len, grades.message)) <= 1000
    saved = grades.to_pandas().to_csv()
    for delimiter in ",;":
        cells = [
            cell for row in csv.reader(io.StringIO(saved), delimiter=delimiter) for cell in row
        ]
        assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]
    assert "'=1+1.py" in saved


def test_a_hang_costs_one_row_and_a_missing_file_another(tmp_path, capsys):
    (tmp_path / "zoë.py").write_text("x = 1\nwhile True: x += 1")
    grades = grade([tmp_path / "zoë.py", tmp_path / "gone" / "a.py"], "f", order=1, timeout=0.5)
    assert grades.name.tolist() == ["zoë.py", "gone/a.py"]
    assert grades.message[0] == "It timed out: still running after 0.5 s, in line 2."
    assert "FileNotFoundError" in grades.message[1]
    assert "100% of 2" in capsys.readouterr().err


@pytest.mark.parametrize("ending", ["", "while True: pass"])
def test_a_process_that_a_file_starts_ends_with_it(ending, tmp_path):
    beats = tmp_path / "beats"
    child = f"""if True:
        import time
        for _ in range(600):
            with open({str(beats)!r}, "a") as file: file.write("x")
            time.sleep(0.05)"""
    source = f"""if True:
        import os, subprocess, sys, time
        subprocess.Popen([sys.executable, "-S", "-c", {child!r}])
        while not os.path.exists({str(beats)!r}): time.sleep(0.01)
        {ending}"""
    (tmp_path / "a.py").write_text(source, "utf-8")
    grade([tmp_path / "a.py"], "f", order=1, timeout=3 if ending else 120)
    time.sleep(0.5)
    before = beats.read_text()
    time.sleep(0.5)
    assert beats.read_text() == before


def test_a_signature_and_a_problem_of_lambdas_reach_the_other_process(tmp_path):
    solver = """
        def euler(f, y, h, n):
            ys = [y]
            for i in range(n):
                ys.append(ys[-1] + h * f(ys[-1], i * h))
            return ys
    """
    (tmp_path / "a.py").write_text(textwrap.dedent(solver))
    rate = 0.5
    decay = Problem(lambda t, y: -rate * y, 1, 2, exact=lambda t: math.exp(-rate * t))
    signature = "f(y, t), y0, dt, steps -> y"
    pattern = str(tmp_path / "*.py")
    grades = grade(pattern, "euler", order=1, signature=signature, problem=decay, timeout=120)
    assert grades.passed.tolist() == [True], grades


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"files": "no such folder/*.py"}, "No file matches"),
        ({"files": []}, "at least one"),
        ({"files": 3}, "glob or a list"),
        ({"function": min}, "function's name"),
        ({"order": 0}, "order must be at least 1"),
        ({"timeout": 0}, "timeout must be positive"),
        ({"timeout": 1e9}, "at most 86,400"),
        ({"signature": "y -> y"}, "needs dt"),
        ({"form": "games"}, "Did you mean 'game'"),
        ({"problem": "orbits"}, "Did you mean 'orbit'"),
        ({"problem": Problem(lambda t, y: 0, 1, 1, lambda t: 2)}, "exact"),
        ({"problem": Problem(lambda t, y, more=(n for n in ()): -y, 1, 1)}, "cannot be sent"),
    ],
)
def test_a_bad_request_is_refused_before_any_file_runs(options, words):
    with pytest.raises((TypeError, ValueError), match=words):
        grade(**({"files": [__file__], "function": "step", "order": 1} | options))


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("x = 1\neval('1 +')", "It raises SyntaxError in line 2: "),
        ("import pickle\npickle.loads(b'')", "It raises EOFError in line 2: "),
        ("class Odd(Exception): __str__ = None\nraise Odd", "It raises Odd in line 2."),
        ("open('no such data.txt')", "run in an empty folder"),
    ],
)
def test_an_error_is_not_taken_for_another(source, message):
    with pytest.raises(Exception) as caught:
        exec(compile(source, "a.py", "exec"), {})
    assert message in _describe(caught.value, Path("a.py"))
