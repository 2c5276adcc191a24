import os
import re
import subprocess
import sys
from pathlib import Path

import matplotlib.image
import pytest

import pykine as pk
from pykine.__main__ import main


def test_the_demo_reports_the_flights_and_the_posts_and_saves_a_figure(tmp_path, capsys):
    main(["--figure", str(tmp_path / "demo.png")])
    text = capsys.readouterr().out
    assert pk.vector_path() in text
    assert re.search(r"Flew 1,000,000 baseballs .* in \d+\.\d+ s", text)
    assert all(title in text for title in ("Spielwerk", "Hurdle", "Circularity"))
    assert matplotlib.image.imread(tmp_path / "demo.png").std() > 0.05


def test_a_figure_that_cannot_be_saved_is_explained(tmp_path):
    with pytest.raises(SystemExit, match="another file with --figure"):
        main(["--figure", str(tmp_path / "no such folder" / "demo.png")])


@pytest.mark.parametrize(
    "command", ["-u -m pykine", "-m pykine", "-m pykine --help", "-u -m pykine fit FILE"]
)
def test_a_closed_pipe_ends_it_quietly(command, tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    track = Path(__file__).parent / "lab" / "files" / "vernier_video.csv"
    words = [track if word == "FILE" else word for word in command.split()]
    arguments = [sys.executable, *words, "--figure", tmp_path / "demo.png"]
    buffered = os.environ | {"PYTHONUNBUFFERED": ""}
    with open(writing, "wb") as pipe:
        done = subprocess.run(arguments, stdout=pipe, stderr=subprocess.PIPE, env=buffered)
    assert (done.stderr, done.returncode) == (b"", 0)
