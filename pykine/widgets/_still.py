"""An explorer's picture as SVG, for a slide or for a viewer that cannot run widgets."""

from __future__ import annotations

import io
import textwrap
import threading
import warnings
from types import SimpleNamespace
from typing import TYPE_CHECKING

import matplotlib.style
from matplotlib.figure import Figure

from pykine._plot import style

if TYPE_CHECKING:
    from pykine.widgets._exhibit import Exhibit

_ONE_AT_A_TIME = threading.Lock()  # the style and the warnings' filters belong to the process
_SIZE = (10, 4.8)  # inches
_LOOK = {
    "svg.fonttype": "none",  # text stays text
    "svg.hashsalt": "pykine",  # and the same picture gives the same file
    "text.parse_math": False,
    "font.sans-serif": ["DejaVu Sans", "Helvetica", "Arial"],
}


def svg(exhibit: Exhibit, now: SimpleNamespace) -> str:
    """Draw it. The engine's warnings and refusals become a note in the picture."""
    assert exhibit.still is not None
    look = matplotlib.style.context(["default", _LOOK])
    with _ONE_AT_A_TIME, look, warnings.catch_warnings(record=True) as seen:
        warnings.simplefilter("always")
        figure = Figure(_SIZE, layout="constrained")
        try:
            headline, notes = exhibit.still(figure, now), [str(each.message) for each in seen]
        except ValueError as error:
            figure.clear()
            headline, notes = "No result", [str(error)]
        titles = [] if now.title == exhibit.title else textwrap.wrap(now.title, 80)
        figure.suptitle("\n".join([*titles, headline]), fontsize=style.TITLE_SIZE)
        if notes:
            lines = (textwrap.fill(note, 120) for note in dict.fromkeys(notes))
            figure.supxlabel("\n".join(lines), fontsize=style.TEXT_SIZE - 1)
        text = io.StringIO()
        figure.savefig(text, format="svg", metadata={"Date": None, "Creator": None})
    return text.getvalue()[text.getvalue().index("<svg") :]
