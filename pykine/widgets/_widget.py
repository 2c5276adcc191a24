"""An exhibit as an anywidget. Each setting is a trait; all that moves stays in the browser."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import anywidget
import traitlets

from pykine._boundary.options import choose
from pykine.widgets._controls import Controls
from pykine.widgets._exhibit import Exhibit, read
from pykine.widgets._settings import Setting, follow
from pykine.widgets._still import svg


class _Checked(traitlets.Any):
    def __init__(self, setting: Setting, value: Any) -> None:
        super().__init__(value)
        self.setting = setting

    def validate(self, _widget: object, value: object) -> Any:
        return self.setting.check(str(self.name), value)


class Widget(anywidget.AnyWidget):  # type: ignore[misc]
    """An explorer or a game.

    Attributes
    ----------
    controls : mapping of str to ipywidgets.Widget
        One for each setting. Get, set or observe its ``value``.
    """

    _css = read("style.css")
    _esm = traitlets.Unicode().tag(sync=True)
    _description = traitlets.Dict().tag(sync=True)

    def __init__(self, exhibit: Exhibit, start: Mapping[str, object]) -> None:
        self._exhibit, settings = exhibit, exhibit.settings
        self.controls = Controls(self, settings)
        values = {name: setting.value for name, setting in settings.items()}
        for name, given in start.items():
            choose("A control's name", name, tuple(settings))
            values[name] = settings[name].check(name, given)
            values.update(follow(settings, name, values[name]))
        # Not by add_traits, which would send each before the widget has been opened.
        traits = {name: _Checked(settings[name], values[name]).tag(sync=True) for name in settings}
        self.__class__ = type(type(self).__name__, (type(self),), traits)
        super().__init__(_esm=exhibit.notebook_script(), _description=exhibit.description())
        self.observe(self._changed, list(settings))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a page (.html) that starts from the present settings, and works without Python.

        An explorer can also write its picture (.svg), in dark ink on white.
        """
        formats = self._formats()
        write = formats.get(Path(path).suffix.lower())
        if write is None:
            raise ValueError(f"path must end in {' or '.join(formats)}, not {str(path)!r}.")
        Path(os.path.expanduser(path)).write_text(write(), encoding="utf-8")

    def close(self) -> None:
        """Remove it, and release all of its controls."""
        if getattr(self, "comm", None) is not None:
            self.controls.close()
            self.layout.close()
            super().close()

    def __repr__(self) -> str:
        return f"<pykine's {self._exhibit.title!r}: run the cell to use it>"

    def _formats(self) -> dict[str, Any]:
        return {".html": lambda: self._exhibit.page(self._page_state())}

    def _values(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.controls}

    def _page_state(self) -> dict[str, Any]:
        return self._values()

    def _changed(self, change: Any) -> None:
        for name, value in follow(self._exhibit.settings, change.name, getattr(self, change.name)):
            setattr(self, name, value)
        self.controls.refresh()


class Explorer(Widget):
    """A picture and the controls that it follows."""

    _kept = traitlets.List(traitlets.Dict()).tag(sync=True)  # the settings of shots that were kept

    def _formats(self) -> dict[str, Any]:
        return {".svg": self._svg} | super()._formats()

    def _page_state(self) -> dict[str, Any]:
        return self._values() | {"_kept": self._kept}

    def _svg(self) -> str:
        return svg(self._exhibit, SimpleNamespace(**self._values(), kept=self._kept))

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """Add the picture, for viewers that cannot run widgets."""
        inherited = getattr(super(), "_repr_mimebundle_", None)  # ipywidgets 7 has none
        bundle = inherited and inherited(**options)
        data, metadata = bundle if isinstance(bundle, tuple) else (bundle or {}, {})
        data = {**data, "image/svg+xml": self._svg()}
        return (data, metadata) if metadata else data  # Colab needs its metadata
