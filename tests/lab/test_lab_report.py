"""What a fit prints and draws, and the command that does both."""

import io
import re
import shutil

import matplotlib.image
import numpy as np
import pytest
from lab.test_lab_read import FILES, table
from lab.throws import filmed, throws
from matplotlib.figure import Figure
from pytest import approx

from pykine.__main__ import main
from pykine.lab import Track, fit, read
from pykine.lab._report import measured

T = np.arange(20) / 30


@pytest.mark.parametrize(
    ("value", "error", "text"),
    [
        (9.8412, 0.0312, "9.84 ± 0.03"),
        (10.1232, 0.01413, "10.123 ± 0.014"),
        (975.097, 7.966, "975 ± 8"),
        (12345, 420, "12300 ± 400"),
        (9.8412, 0.0968, "9.84 ± 0.10"),
        (-0.0001, 0.02, "0.00 ± 0.02"),
        (9.81, 0, "9.81 ± 0"),
        (0.5, np.inf, "0.5 ± inf"),
        (np.nan, np.nan, "nan"),
    ],
)
def test_a_value_is_rounded_to_its_error(value, error, text):
    assert measured(value, error) == text


def test_a_fit_prints_as_a_lab_report():
    found = fit(filmed(T, tilt=0.1), free="gravity tilt", linear_drag=0.001, degrees=True)
    for text in (repr(found), re.sub("<.*?>", " ", found._repr_html_())):
        assert re.search(r"gravity +9\.\d\d ± 0\.0\d m/s²", text)
        assert re.search(r"tilt +[56]\.\d+° ± 0\.\d+°", text)
        assert re.search(r"linear_drag +0.001 1/s, as given", text)
    assert "And 18 more" in repr(fit(throws(30)[0]))


def test_pixels_are_not_called_metres():
    track = filmed(T)
    lines = [f"{t},{400 * x},{400 * y}" for t, x, y in zip(T, track.x, track.y, strict=True)]
    found = fit(read(io.StringIO("\n".join(["t,x (px),y (px)", *lines]))))
    assert "px/s²" in repr(found)
    assert re.search(r"suggests 0\.002[45]", found.notes[0])
    assert found.plot().get_ylabel() == "y (px)"


def test_text_from_a_file_stays_text():
    name = "y <script>alert</script> $oops$ \x1b[2J"
    track = read(io.StringIO(table(f"t,x,{name}")), y=2)
    assert "<script>" not in track._repr_html_()
    assert "&lt;script&gt;" in track._repr_html_()
    assert "\x1b" not in repr(track)
    figure = fit(track, free=()).plot().figure
    assert not [text for text in figure.findobj(matplotlib.text.Text) if "oops" in text.get_text()]


@pytest.mark.parametrize("is_drop", [False, True])
def test_the_plot_has_the_data_the_model_and_the_residuals(is_drop):
    track = filmed(T, quadratic_drag=0.1)
    track = Track(T, None, track.y) if is_drop else track
    found = fit(track)
    for given in (None, Figure().subplots(), Figure().add_axes((0.1, 0.1, 0.8, 0.8))):
        ax = found.plot(given)
        (data, model), below = ax.lines, ax.figure.axes[-1]
        assert given in (None, ax)
        assert data.get_xydata() == approx(np.transpose([T if is_drop else track.x, track.y]))
        assert model.get_ydata()[[0, -1]] == approx(found.state_at(T[[0, -1]]).y)
        drawn = np.squeeze([line.get_ydata() for line in below.lines[1:]])
        assert drawn == approx(found.residuals)
        assert below.get_position().y1 < ax.get_position().y0
        assert len(found.plot(ax).figure.axes) == 2


def test_a_toss_straight_up_is_drawn_against_time():
    ax = fit(filmed(T, vx0=0.02)).plot()
    assert (ax.get_xlabel(), ax.lines[1].get_xdata()[-1]) == ("t (s)", T[-1])


def test_batches_are_drawn_too():
    batch, _ = throws(5)
    assert len(batch.plot().lines) == 5
    assert fit(batch).plot().lines[0].get_ydata().tolist() == fit(batch).gravity.tolist()


def test_the_command_prints_the_report_and_saves_the_figure(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    shutil.copy(FILES / "tracker_title_e_notation.txt", "my $throw$.txt")
    main(["fit", "my $throw$.txt", "--free", "gravity,quadratic-drag"])
    expected = fit(read("my $throw$.txt"), free="gravity quadratic_drag", degrees=True)
    assert repr(expected) in capsys.readouterr().out
    assert matplotlib.image.imread("my $throw$-fit.png").std() > 0.05


def test_the_command_fits_each_arc(tmp_path, capsys):
    command = ["fit", str(FILES / "imagej_mtrack_bounces.csv"), "--figure", str(tmp_path / "a.svg")]
    command += ["--fps", "60", "--scale", "0.002", "--y-down"]
    main(command)
    found = re.findall(r"gravity +([\d.]+) ±", capsys.readouterr().out)
    assert list(map(float, found)) == approx([9.81] * 3, abs=0.06)
    main([*command, "--whole", "--figure", str(tmp_path / "b")])
    assert re.search(r"more than one arc.*--between.*b\.png", capsys.readouterr().out, re.S)
    assert (tmp_path / "b.png").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["tracker_two_masses.csv"], '"mass A", "mass B". Choose one, as in --track "mass A".'),
        (["imagej_mtrack_bounces.csv"], "Pass --fps, the frames a second."),
        (["no such file"], "Could not read"),
        (["kinovea.csv", "--free", "mass"], "free must be one of"),
        (["kinovea.csv", "--free", "tilt", "--tilt", "3"], "both free and held"),
        (["kinovea.csv", "--figure", "no such folder/a.png"], "another file with --figure"),
    ],
)
def test_the_commands_errors_name_its_own_options(arguments, message):
    with pytest.raises(SystemExit, match=re.escape(message)):
        main(["fit", str(FILES / arguments[0]), *arguments[1:]])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("t,y\n0,1\n0.1,x=3", 'y=2.csv: line 3: "x=3" in column "y" is not a number.'),
        ("0,1\n0.1,3", "as in --t 0 --x 1 --y 2, or --t 0 --y 1 for a drop."),
        ("x,y\n0,1\n1,3", 'Pass --t with its name or position, or --t "row" and --fps if'),
    ],
)
def test_the_command_leaves_the_users_own_text_alone(text, message, tmp_path):
    (tmp_path / "y=2.csv").write_text(text)
    with pytest.raises(SystemExit, match=re.escape(message)):
        main(["fit", str(tmp_path / "y=2.csv")])


@pytest.mark.parametrize("options", [["--sigma", "nan"], ["--x", "1", "--drop"]])
def test_the_command_refuses_options_that_mean_nothing(options):
    with pytest.raises(SystemExit, match="2"):  # as argparse ends on a bad option
        main(["fit", str(FILES / "kinovea.csv"), *options])
