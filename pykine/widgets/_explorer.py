"""What the explorers share: a picture over its controls, redrawn when one of them moves."""

from __future__ import annotations

import contextlib
import os
import warnings
from collections.abc import Iterator, Mapping
from html import escape
from pathlib import Path
from types import MappingProxyType, SimpleNamespace
from typing import Any

import ipywidgets

from pykine._boundary.options import choose
from pykine.widgets._controls import assign
from pykine.widgets._picture import WIDTH, picture

# A slider's readout is wide by default, and leaves it too little room to slide in.
_STYLE = "<style>.pykine-explorer .widget-readout {min-width: 4.4em; flex: 0 0 4.4em}</style>"
_NOTE = '<div style="line-height:1.4;border-left:4px solid orange;padding:2px 8px">{}</div>'


class Explorer(ipywidgets.VBox):  # type: ignore[misc]
    """A picture and the controls that it follows.

    Attributes
    ----------
    controls : mapping of str to ipywidgets.Widget
        Set a control's ``value`` to move it.
    """

    _name: str

    def __init__(
        self, controls: dict[str, Any], cells: list[Any], start: Mapping[str, object]
    ) -> None:
        """Lay out ``cells``, which hold the controls and any buttons, and draw."""
        self.controls = MappingProxyType(controls)
        self._picture = ipywidgets.HTML(layout={"margin": "0"})
        self._note = ipywidgets.HTML()  # under the controls, so that it never moves one in mid-drag
        columns = "repeat(auto-fill, minmax(280px, 1fr))"
        grid = ipywidgets.GridBox(cells, layout={"grid_template_columns": columns})
        sheet = ipywidgets.HTML(_STYLE, layout={"display": "none"})
        parts = [self._picture, grid, self._note, sheet]
        super().__init__(parts, layout={"max_width": f"{WIDTH}px"})
        self.add_class("pykine-explorer")
        self._held = False
        for control in controls.values():
            control.observe(self._redraw, "value")
        with self._one_redraw():
            for name, value in start.items():
                choose("A control's name", name, tuple(controls))
                assign(name, controls[name], value)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the picture as it is now to an SVG file, in dark ink on white."""
        if Path(path).suffix.lower() != ".svg":
            raise ValueError(f"The picture is SVG, so path must end in .svg, not {str(path)!r}.")
        Path(path).write_text(self._picture.value, encoding="utf-8")

    def close(self) -> None:
        """Remove the explorer, and release all of its controls."""
        for child in self.children:
            _close_tree(child)
        self.layout.close()
        super().close()

    def __repr__(self) -> str:
        return f"<pykine's {self._name} explorer: run the cell in JupyterLab to use it>"

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        """Add the picture, for viewers that cannot run widgets."""
        bundle = super()._repr_mimebundle_(**options)
        return {**bundle, "image/svg+xml": self._picture.value}

    def _draw(self, now: SimpleNamespace) -> str:
        """Return the picture for the controls' values."""
        raise NotImplementedError

    def _values(self) -> SimpleNamespace:
        return SimpleNamespace(**{name: each.value for name, each in self.controls.items()})

    def _enable(self, **enabled: bool) -> None:
        """Grey out the controls that would do nothing."""
        for name, state in enabled.items():
            self.controls[name].disabled = not state

    @contextlib.contextmanager
    def _one_redraw(self) -> Iterator[None]:
        """Let several controls change, and draw once."""
        held, self._held = self._held, True
        try:
            yield
        finally:
            self._held = held
        self._redraw()

    def _redraw(self, _change: object = None) -> None:
        if self._held:
            return
        # A callback's warnings and errors go to a log that nobody sees, so show them in place.
        with warnings.catch_warnings(record=True, action="always") as caught:
            try:
                drawn, notes = self._draw(self._values()), [str(each.message) for each in caught]
            except ValueError as error:
                drawn, notes = picture("No result: see the note below", [], []), [str(error)]
        self._picture.value = drawn
        self._note.value = "".join(_NOTE.format(escape(note)) for note in dict.fromkeys(notes))


def frame_loop(now: SimpleNamespace) -> dict[str, Any]:
    """Turn the ``method`` and ``fps`` controls into a call's keywords; none if it is off."""
    return {} if now.method == "off" else {"method": now.method, "dt": 1 / now.fps}


def air(now: SimpleNamespace) -> dict[str, Any]:
    """Turn the drag and wind controls into a call's keywords. Wind needs drag to act through."""
    return {"quadratic_drag": now.quadratic_drag, "wind": now.wind if now.quadratic_drag else 0}


def _close_tree(widget: Any) -> None:
    for child in getattr(widget, "children", ()):
        _close_tree(child)
    for part in (widget, widget.layout, getattr(widget, "style", widget)):
        part.close()
