"""Files read as they should, however they were saved, or are refused with the cause and the cure.

Those in files/ are simulated throws, in the layouts that the tools write.
"""

import io
import itertools
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pint
import pytest
from astropy.table import QTable
from pytest import approx

from pykine.lab import Track, fit, read

FILES = Path(__file__).with_name("files")
#: The keywords, the number of rows, and the first and last row.
EXPORTS = {
    "tracker_title_e_notation.txt": ({}, 24, (1.267, 0.1001, 1.1962), (2.034, 2.1549, 1.4205)),
    "tracker_two_masses.csv": (
        {"track": "mass B"},
        13,
        (0.12, 1.498, 0.5014),
        (0.6, 1.0189, 0.3273),
    ),
    "tracker_comma_twice.txt": ({}, 14, (0.1, 0.199, 0.901), (0.533, 0.848, 0.845)),
    "vernier_video.csv": ({}, 20, (0, 0.0012, 0.4986), (0.6333, -1.5845, 0.4333)),
    "pasco_two_runs.csv": ({"track": "Run #2"}, 31, (0, 1.7986), (0.6, 0.5641)),
    "no_header_bom.csv": ({}, 13, (0, -0.082, 0.451), (0.8, 1.678, 0.511)),
    "kinovea.csv": ({}, 15, (0, -0.0002, 1.0037), (0.56, 0.9552, 0.9176)),
    "imagej_mtrack_bounces.csv": (
        {"fps": 60, "scale": 0.002, "y_down": True},
        115,
        (1 / 60, 0.20026, -0.23906),
        (115 / 60, 0.71526, -1.1452),
    ),
    "typed.xlsx": ({}, 12, (0, 0.001, 0.223), (0.55, 1.156, 0.059)),
}
ROWS = [(0, 0.25, 1.5), (0.04, -0.125, 1.75), (0.08, -0.5, 1.875)]
DROP = [(t, y) for t, _, y in ROWS]


def rows_of(track):
    return np.transpose([a for a in (track.t, track.x, track.y) if a is not None])


def table(header, row="{t},{x},{y}"):
    """Write ROWS under a header. A row may also use ms, frame (at 25 a second), X and Y (in cm)."""
    lines = [
        row.format(t=t, x=x, y=y, ms=round(1000 * t), frame=round(25 * t), X=100 * x, Y=100 * y)
        for t, x, y in ROWS
    ]
    return "\n".join([header, *lines, ""])


def from_text(text, **keywords):
    return read(io.StringIO(text), **keywords)


@pytest.mark.parametrize("name", EXPORTS)
def test_exports(name):
    keywords, count, first, last = EXPORTS[name]
    track = read(FILES / name, **keywords)
    assert len(track.t) == count
    assert rows_of(track)[[0, -1]] == approx(np.array([first, last]))
    with open(FILES / name, "rb") as file:
        assert read(file, **keywords) == track
    found = fit(track.arcs(), free=["gravity", "quadratic_drag"])
    assert len(found.gravity) == (3 if "bounces" in name else 1)
    assert (abs(found.gravity - 9.81) < 3 * found.stderr["gravity"]).all()


LAYOUTS = {
    "names": [["t", "x", "y"]],
    "no header": [],
    "comments alone": [["#a ball, filmed at 25 frames a second"], ["#time in s, positions in m"]],
    "a title and units": [["Pointages é"], [], ["T", "X", "Y"], ["(s)", "(m)", "(m)"]],
    "settings": [["Frame rate", "25"], ["Exported:", "2024-01-05"], ["Time (s)", "X (m)", "Y (m)"]],
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("delimiter", ["\t", ";", ",", ", ", " ", "   ", "|", " ; "])
def test_delimiters_marks_encodings_and_line_ends_change_nothing(layout, delimiter):
    encodings = itertools.cycle(
        ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "latin-1", "utf-32"]
    )
    for mark, end, quote, trailing in itertools.product(
        ".,", ["\n", "\r\n", "\r"], ['"', ""], [0, 1]
    ):
        numbers = [[f"{value:.3f}".replace(".", mark) for value in row] for row in ROWS]
        rows = [*LAYOUTS[layout], numbers[0], [], *numbers[1:], ["", "", ""]]
        lines = [
            delimiter.join(
                [c if c[:1] in "#" else f"{quote}{c}{quote}" for c in row] + [""] * trailing
            )
            for row in rows
        ]
        data = end.join(lines).encode(next(encodings))
        assert rows_of(read(io.BytesIO(data))).tolist() == np.array(ROWS).tolist(), data


SECOND = "0,9,9\n0.04,8,8\n0.08,7,7\n"
READABLE = {
    "any order": (table("Y,note,TIME,X", "{y},ok,{t},{x}"), {}),
    "units in brackets": (table("t [ms],x [cm],y [CM]", "{ms},{X},{Y}"), {}),
    "units after a stroke": (table("t/ms;x / cm;y/cm", "{ms};{X};{Y}"), {}),
    "units as suffixes": (table("time_ms,posX_cm,posY_cm", "{ms},{X},{Y}"), {}),
    "units in words": (table("Zeit in ms;Weite in cm;Höhe in cm", "{ms};{X};{Y}"), {}),
    "units anywhere": (table("Time-ms,x {cm},Centimetres y", "{ms},{X},{Y}"), {}),
    "dashes for units": (table("x,y\n-,-", "{x},{y}"), {"t": "row", "fps": 25}),
    "pandas' column numbers": (table("0,1,2"), {}),
    "a remark in each column": (table("t,x,y").replace("0.08", "ball,is,hidden\n0.08"), {}),
    "units alone": (table("ms,cm,cm", "{ms},{X},{Y}"), {}),
    "units in the cells": (table("t,x,y", "{ms} ms,{X}cm,{Y} cm"), {}),
    "spaced names": (table("Time (s)  X Position (cm)  Y Position (cm)", "{t}  {X}  {Y}"), {}),
    "spaced units": (table("t (s) x (cm) y (cm)", "{t} {X} {Y}"), {}),
    "functions of time": (table("t,x(t),y(t)"), {}),
    "full width": (table("ｔ（ｓ）,ｘ,ｙ").replace("-", "−"), {}),  # noqa: RUF001
    "a cell on two lines": (table('"Time\n(ms)","x\n(m)","y\n(m)"', "{ms},{x},{y}"), {}),
    "numpy's header": (table("# y x t", "{y} {x} {t}"), {}),
    "a header of its own kind": (table("# y, x, t", "{y}\t{x}\t{t}"), {}),
    "tabs for looks": (table("time\t\tx\ty", "{t}\t{x}\t\t{y}"), {}),
    "markdown": (table("```\n| t | x | y |\n|---|---|---|", "| {t} | {x} | {y} |") + "```", {}),
    "excel's hint": (table("sep=;\nt;x;y", "{t};{x};{y}"), {}),
    "an index": (table(",t,x,y", "{frame},{t},{x},{y}"), {}),
    "sums beside and below": (table("t,x,y,,g,9.81", "{t},{x},{y},,,") + "Mean,0,1.7,,,", {}),
    "a remark": (table("t,x,y").replace("0.04", "bounce?\n# 0.02,0,0\n0.04"), {}),
    "last first": ("t,x,y\n" + "\n".join(table("").split()[::-1]), {}),
    "scale over units": (table("t,x (m),y (m)", "{t},{X},{Y}"), {"scale": 0.01}),
    "y down": (table("t,x,y", "{t},{x},-{y}"), {"y_down": True}),
    "rows as frames": (table("x,y", "{x},{y}"), {"t": "row", "fps": 25}),
    "picked": (table("a,b,c d", "{y},{x},{t}"), {"t": "C", "x": 1, "y": "a"}),
    "picked in spite of the header": (table("t,x,y", "r,{t},{x},{y}"), {"t": 1, "x": 2, "y": 3}),
    "tracker's other columns": (
        table(
            "mass A\nt,x,y,r,v_{x},a_{x},a_{y},p_{y},θ,frame,pixelx,pixely,",
            "{t},{x},{y}" + ",7" * 9,
        ),
        {},
    ),
    "tracker's frames": (table("t,frame,x,y", "7{t},{frame}.0E0,{x},{y}"), {"fps": 25}),
    "tracker's commas": (
        "t,frame,x,y,v_{x},\n0,000,0,0,250,1,500,,\n0,040,1,-1,25E-1,1,750,-9,375,\n0,080,2,-0,500,1,875,,",
        {},
    ),
    "tracker's masses, mirrored": (table(",B,,A,\ny,x,y,x,t", "{y},{x},7,7,{t}"), {"track": "b"}),
    "logger pro's text": (
        table(
            "Vernier Format 2\nball.cmbl 5/5/2019 9:37 .\nVideoAnalysis\nTime\tX\tY\tX Velocity\n"
            "T\tX\tY\tVx\ns\tcm\tcm\tcm/s\n",
            "{t}\t{X}\t{Y}\t7",
        ),
        {},
    ),
    "vernier's second object": (
        table(
            ",".join(
                f"VideoAnalysis: {n}" for n in ("Time (s)", "X (m)", "Y (m)", "X 2 (m)", "Y 2 (m)")
            ),
            "{t},7,7,{x},{y}",
        ),
        {"track": 2},
    ),
    "capstone's video": (
        table(
            'Date and Time Run #1,Time (s) Run #1,"x-Position, Object #1 (m) Run #1",'
            '"y-Position, Object #1 (m) Run #1"',
            "01/05/2024 10:00:00,{t},{x},{y}",
        ),
        {},
    ),
    "capstone's runs above": (
        table(
            "Run #1,Run #1,Run #1,Run #10,Run #10,Run #10\n" + "Time (s),x (m),y (m)," * 2,
            "{t},{x},{y},7{t},7,7",
        ),
        {"track": "run 1"},
    ),
    "kinovea's text": (
        table("#Kinovea Trajectory data export\n#T X Y\n\n# Ball", "{ms} {X} {Y}")
        + "\n# Hand\n200 1 1\n240 2 2",
        {"track": "Ball", "fps": 1000, "scale": 0.01},
    ),
    "kinovea's clock": (
        table("#Kinovea Trajectory data export\n#T X Y", "0:00:00:{ms:03} {x} {y} "),
        {},
    ),
    "a clock": (table("time,x,y", "00:00.{ms:03},{x},{y}"), {}),
    "a timecode": (table("time,x,y", "00:00:00:{frame:02},{x},{y}"), {"fps": 25}),
    "imagej's results": (
        table(" ,Label,Area,Mean,X,Y,Height,Slice", "1{frame},a.avi,0,9,{X},{Y},7,{frame}")
        + "13,Mean,0,9,1,1,7,1",
        {"fps": 25, "scale": 0.01},
    ),
    "imagej's manual tracking": (
        table("\tTrack n°\tSlice n°\tX\tY\tDistance\tVelocity", "1\t2\t{frame}\t{x}\t{y}\t-1\t-1")
        + "1\t3\t5\t7\t7\t-1\t-1\n1\t3\t6\t7\t7\t-1\t-1",
        {"fps": 25, "track": "2"},
    ),
    "trackmate": (
        table(
            "ID,TRACK_ID,POSITION_X,POSITION_Y,POSITION_Z,POSITION_T,FRAME\n"
            "Spot ID,Track ID,X,Y,Z,T,Frame\n,,(cm),(cm),(cm),(sec),",
            "1{frame},0,{X},{Y},0,{t},{frame}",
        ),
        {},
    ),
    "a time for each": (table("Temps;Mouvement X;Temps;Mouvement Y", "{t};{x};{t};{y}"), {}),
    "mixed rows": (table("ball,t,x,y", "red,{t},{x},{y}\nblue,{t},7,7"), {"track": "red"}),
    "stacked runs": (table("Trial 1\nt,x,y") + "\nTrial 2\nt,x,y\n" + SECOND, {"track": "Trial 1"}),
    "a restart": ("t,x,y\n" + SECOND + table(""), {"track": "part 2"}),
    "another table": (table("t,x,y") + "\nmass,radius,colour\n1,2,3\n", {}),
}


@pytest.mark.parametrize("name", READABLE)
def test_layouts(name):
    text, keywords = READABLE[name]
    assert rows_of(from_text(text, **keywords)) == approx(np.array(ROWS))


@pytest.mark.parametrize(
    ("text", "keywords"),
    [
        (table("t,y,v", "{t},{y},7"), {}),
        (table("Time (s),Position (m),Velocity (m/s)", "{t},{y},7"), {}),
        (table("seconds,height_cm", "{t},{Y}"), {}),
        (table("", "{t},{y}"), {"t": 0, "y": 1}),
        (table("t,x,y"), {"x": False}),
        (table("t,x", "{t},{y}"), {"y": "x"}),
        (table("y", "{y}"), {"t": "row", "fps": 25}),
    ],
)
def test_drops(text, keywords):
    assert rows_of(from_text(text, **keywords)) == approx(np.array(DROP))


PLAIN = table("t,x,y")
REFUSED = {
    r'line 3: "-O.125" in column "x" is not a number': (PLAIN.replace("-0.1", "-O.1"), {}),
    r'line 2: "inf" in column "t"': (PLAIN.replace("\n0,", "\ninf,"), {}),
    r'line 3: "#DIV/0!" in column "t"': (PLAIN.replace("0.04", "#DIV/0!"), {}),
    r'line 2: "about" in column "x"': (
        table("x,y", "{x},{y}").replace("0.25", "about"),
        {"t": "row", "fps": 1},
    ),
    r"line 3: .* minus sign": (PLAIN.replace("-0.125", "(0.125)"), {}),
    r"line 2: .* over 1e\+50": (PLAIN.replace("1.5", "1e999"), {}),
    r"line 3: it has 4 cells, where the header has 3": (PLAIN.replace("1.75", "1,75"), {}),
    r"line 3: it has 2 cells.* nan": (table("t x y", "{t} {x} {y}").replace(" -0.125", ""), {}),
    r"line 2: it has 4 cells.* by position": (
        table("t;x;y;", "1;1;{t};{x}").replace("y;", "y"),
        {},
    ),
    r"line 2: .*both the decimal mark and the delimiter": ("t,x,y\n0,1,2,5\n1,2,3,4\n2,5,3,4", {}),
    r'line 3: "1,012" .* could be 1.012 or 1012': ('t,y\n0.5,987\n0.6,"1,012"', {}),
    r'line 3: "1.012" .* could be 1.012 or 1012': ("t;y\n0,5;987\n0,6;1.012", {}),
    r'line 3: "3 mm" .* is not in cm': ("t,y\n0,2 cm\n0.1,3 mm", {}),
    r'is in "m", but its cells say "cm"': (table("t,y (m)", "{t},{Y} cm"), {}),
    r"line 4: the time goes back from 0.4 to 0.08.*track=": (PLAIN.replace("0.04", "0.4"), {}),
    r'2 tracks: "#1", "#2". .*track=': (PLAIN + "t,x,y\n" + SECOND, {}),
    r'track="B" matches none': (table("mass A\nt,x,y"), {"track": "B"}),
    r'track="mass" matches more than one': (
        table(",mass A,,mass B\nt,x,y,x,y", "{t},1,2,3,4"),
        {"track": "mass"},
    ),
    r'2 tracks: "run 1", "run 2"': (table("run,t,y", "1,{t},{y}\n2,{t},{x}"), {}),
    r'line 1: no column is clearly y.* 0 "a", 1 "b", 2 "c".* y=2': (table("a,b,c"), {}),
    r"no header, and the columns are 0, 1\. .* t=0, y=1": (table("", "{t},{y}"), {}),
    r"no header, and the columns are 0, 1, 2, 3\.": (table("", "{frame},{t},{x},{y}"), {}),
    r"no column is clearly y": (table("t,x", "{t},{x}"), {}),
    r"either y or z": (table("t,x,y,z", "{t},{x},{x},{y}"), {}),
    r'"distance" may or may not be x.* x=1, or x=False': (table("t,distance,y"), {}),
    r't could be column "t" or column "time"': (table("t,time,y"), {}),
    r'no column is y="q"': (PLAIN, {"y": "q"}),
    r"no column is x=7": (PLAIN, {"x": 7}),
    r"picked twice": (PLAIN, {"x": 1, "y": 1}),
    r'column "x" has no numbers.*x=False': (table("t,x,y", "{t},,{y}"), {}),
    r'"frame" counts frames.* fps=': (table("frame,x,y", "{frame},{x},{y}"), {}),
    r"whole numbers and no unit.* fps=1000": (table("t,x,y", "{ms},{x},{y}"), {}),
    r"fps does nothing": (PLAIN, {"fps": 30}),
    r'"row" .* needs fps=': (PLAIN, {"t": "row"}),
    r'no column is clearly the time.* t="row"': (table("x,y", "{x},{y}"), {}),
    r"seconds or in frames": (table("t,y", "0:00:00:{frame:02},{y}"), {}),
    r'"au" .* not a known unit of length.* scale=': (table("t,x (au),y (au)"), {}),
    r'"yr" .* not a known unit of time': (table("t (yr),x,y"), {}),
    r'"1/30 s" .* not a known unit of time': (table("t (1/30 s),x,y"), {}),
    r"not clearly in one unit": (table("t,x,y (cm)"), {}),
    r"no rows of numbers": ("t,x,y\n", {}),
}


@pytest.mark.parametrize("message", REFUSED)
def test_what_is_unclear_is_refused(message):
    text, keywords = REFUSED[message]
    with pytest.raises(ValueError, match=message):
        from_text(text, **keywords)


def test_thousands_are_read_where_they_are_plain():
    assert from_text('t,y\n0.1,"1,234.5"\n0.2,987.25').y.tolist() == [1234.5, 987.25]
    assert from_text("t;y\n0,1;1.234,5\n0,2;1 987,25").y.tolist() == [1234.5, 1987.25]


def test_no_row_is_left_out_in_silence_and_repeated_times_stay():
    track = from_text("t,x,y\n0,1,2\n0.1,,2\n0.2,n/a,nan\noops\n0.3,1,2\n0.3,1,3\n\nn,m\n1,2\n")
    assert track.t.tolist() == [0, 0.3, 0.3]
    for said in ("missing number: lines 3 to 4.", "as text: line 5.", "another table: line 10."):
        assert said in repr(track)
    assert 'y is column "y", taken to be in m.' in track.notes


def test_a_row_with_no_mark_still_counts_as_a_frame():
    for gap in ("nan,nan", "5,"):
        assert from_text(f"x,y\n1,2\n{gap}\n3,4", t="row", fps=10).t.tolist() == [0, 0.2]
    assert "not counted as frames" in repr(from_text("x,y\n1,2\n,\n3,4", t="row", fps=10))


def test_a_tilde_is_the_home_folder(monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(FILES))
    assert read("~/kinovea.csv") == read(FILES / "kinovea.csv")


def test_dataframes():
    frame, expected = pd.DataFrame(ROWS, columns=["t", "x", "y"]), Track(*np.transpose(ROWS))
    in_cm = frame * [1, 100, 100]
    in_cm.attrs["units"] = {"x": "cm", "y": "cm"}
    metre = pint.UnitRegistry().m
    for each in (
        frame,
        in_cm,
        pd.DataFrame(ROWS),
        frame.set_index("t"),
        frame.astype(str),
        frame.assign(t=pd.to_timedelta(frame.t, "s")),
        frame.assign(y=pd.Series([y * metre for y in frame.y], dtype=object)),
        pd.concat([frame, pd.DataFrame({"t": [1.0]})]).convert_dtypes(),
    ):
        assert read(each) == expected
    with pytest.raises(ValueError, match='The DataFrame: row 1: "lost" in column "y"'):
        read(frame.assign(y=[1, "lost", 2]))


def test_a_workbook_with_notes_and_two_sheets_of_data(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Mass", 0.2])
    for name, size in {"First throw": 1, "Second throw": 2}.items():
        sheet = book.create_sheet(name)
        for row in [[], [None, "t", "x", "y"], *([None, t, size * x, str(y)] for t, x, y in ROWS)]:
            sheet.append(row)
    book.save(tmp_path / "lab.XLSX")
    assert rows_of(read(tmp_path / "lab.XLSX", track="first")) == approx(np.array(ROWS))
    with pytest.raises(ValueError, match='"First throw", "Second throw"'):
        read(tmp_path / "lab.XLSX")


@pytest.mark.parametrize(
    ("source", "keywords", "message"),
    [
        ([1, 2], {}, "source must be a path"),
        (QTable({"t": [0], "y": [1]}), {}, r"another kind of table, use Track"),
        (PLAIN, {}, "io.StringIO"),
        (io.TextIOWrapper(io.BytesIO(b"\xe9\n"), "utf-8"), {}, "opened as utf-8 text"),
        (io.BytesIO(b"\xd0\xcf\x11\xe0"), {}, "old .xls"),
        (io.BytesIO(b"\x89PNG\r\n\x1a\n\0\0\0\r" + bytes(range(99))), {}, "it is not text"),
        (io.StringIO("<Document/>"), {}, "not Tracker's"),
        ("a.csv", {"fps": 0}, "fps must be positive"),
        ("a.csv", {"y": 1.5}, "y must be a name"),
        ("a.csv", {"y_down": "no"}, "y_down must be True or False"),
    ],
)
def test_other_things_are_explained(source, keywords, message):
    with pytest.raises((TypeError, ValueError), match=message):
        read(source, **keywords)
