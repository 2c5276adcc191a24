"""What every result shares: printing, tables and equality."""

from __future__ import annotations

import copy
import dataclasses
import math
from typing import TYPE_CHECKING, Any, ClassVar, Self

import numpy as np

from pykine._boundary import carried
from pykine._boundary.containers import computed, is_kind, is_lazy, is_pandas, plain, plain_together
from pykine._boundary.unit_names import FieldUnits, plot_scale, powers
from pykine._plot.scale import Scale
from pykine._version1 import upgrade

if TYPE_CHECKING:
    import pandas as pd

_ROWS_AT_EACH_END = 5


class Result:
    """The base of the result classes, which are ``@dataclass(frozen=True, repr=False, eq=False)``.

    Fields that are None, or that are declared with ``repr=False``, are not shown.
    """

    __dataclass_fields__: ClassVar[dict[str, Any]]
    #: The name of the last axis of the fields that have a time axis, if any has.
    _series_axis: ClassVar[str | None] = None

    #: The SI unit of each field that has one. "rad" stands for the call's unit of angle.
    _si_units: ClassVar[dict[str, str]] = {}
    _known: ClassVar[carried.Known] = ()

    def _keep(self, **extras: Any) -> Self:
        """Attach what plots need. It is pickled, but is not a field."""
        self.__dict__.update(extras)
        return self

    def _with_units(self, before: carried.Counts, degrees: bool = False) -> Self:
        """Note whether the arguments that were checked since ``before`` carried units."""
        if carried.log.counts is not before:
            self._keep(_known=carried.since(before, degrees))
        return self

    @property
    def units(self) -> dict[str, str]:
        """The unit of each field, if the call was given units. For plain numbers it is empty.

        Examples
        --------
        >>> pk.state_at(20, 0.5, t=np.timedelta64(800, "ms")).units
        {'t': 's'}
        """
        angle = "deg" if "deg" in self._known else "rad"
        named = {name: angle if unit == "rad" else unit for name, unit in self._si_units.items()}
        return FieldUnits(
            (name, unit)
            for name, unit in named.items()
            if self._known and {*(powers(unit) or ())} <= {*self._known}
        )

    def _scale(self, unit: str | None, time_unit: str | None = "s") -> Scale:
        """Check the units that a plot is asked for."""
        per_metre = plot_scale("unit", unit, "m" if "m" in self._known else None)
        per_second = plot_scale("time_unit", time_unit, "s" if "s" in self._known else None)
        return Scale(unit, time_unit, per_metre, per_second, self._known)

    def _computed(self) -> Self:
        """Return it with its lazy fields computed, all in one run."""
        lazy = {name: value for name, value in self._shown().items() if is_lazy(value)}
        if not lazy:
            return self
        return copy.copy(self)._keep(**dict(zip(lazy, computed(*lazy.values()), strict=True)))

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(upgrade(state))

    def _shown(self) -> dict[str, Any]:
        values = {f.name: getattr(self, f.name) for f in dataclasses.fields(self) if f.repr}
        return {name: value for name, value in values.items() if value is not None}

    def _columns(self) -> dict[str, Any]:
        """Return the fields that make the table. One with fewer axes is repeated along the rest."""
        return self._shown()

    def _table(self) -> tuple[tuple[int, ...], dict[str, np.ndarray]]:
        columns = self._columns()
        arrays = dict(zip(columns, plain_together(*columns.values()), strict=True))
        shape = max((array.shape for array in arrays.values()), key=len)
        return shape, {
            name: np.broadcast_to(array[(..., *[None] * (len(shape) - array.ndim))], shape)
            for name, array in arrays.items()
        }

    def _labelled_axes(self) -> list[Any]:
        """Return the table's pandas index along each axis, or none if the input had no labels."""
        widest = max(self._columns().values(), key=np.ndim)
        if is_kind(widest, "xarray", "DataArray"):
            axes = {dim: widest.get_index(dim) for dim in widest.dims}
            return [axis if axis.nlevels > 1 else axis.rename(dim) for dim, axis in axes.items()]
        return list(widest.axes) if is_pandas(widest) else []

    def to_pandas(self) -> pd.DataFrame:
        """Make a table with a column per field and a row per element, or per sample.

        Returns
        -------
        pandas.DataFrame
            It keeps the index or coordinates of pandas and xarray input. Dask input is computed.
            If the call was given units, ``attrs["units"]`` has those of the columns.

        Examples
        --------
        >>> pk.flight([10, 20, 30], 0.5).to_pandas().shape
        (3, 6)
        """
        try:
            import pandas as pd
        except ImportError as error:
            raise ImportError("to_pandas() needs pandas: run `pip install pandas`.") from error
        shape, arrays = self._table()
        axes = self._labelled_axes()
        if not axes:
            axes = [pd.RangeIndex(size) for size in shape or (1,)]
            axes[-1].name = self._series_axis
        index = axes[0] if len(axes) == 1 else pd.MultiIndex.from_product(axes)
        table = pd.DataFrame({name: array.ravel() for name, array in arrays.items()}, index=index)
        if units := self.units:
            table.attrs["units"] = units
        return table

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self):
            return NotImplemented
        fields = (field.name for field in dataclasses.fields(self) if field.compare)
        return all(_same(getattr(self, name), getattr(other, name)) for name in fields)

    def __repr__(self) -> str:
        units = self.units
        lines = [
            f"    {name}={_describe(value, units.get(name))},".replace(
                "\n", "\n" + " " * (5 + len(name))
            )
            for name, value in self._shown().items()
        ]
        return "\n".join([f"{type(self).__name__}(", *lines, ")"])

    def _repr_html_(self) -> str:
        title, shown, columns = type(self).__name__, self._shown(), self._columns()
        heads = {name: f"{name} ({unit})" for name, unit in self.units.items()}
        if all(np.ndim(value) == 0 or is_lazy(value) for value in columns.values()):
            return html_table(title, [], [[heads.get(n, n), _cell(v)] for n, v in shown.items()])
        shape, arrays = self._table()
        size = math.prod(shape)
        axes, rows = self._labelled_axes() or [range(n) for n in shape], []
        for flat in _rows_to_show(size):
            if flat is None:
                rows.append(["…"] * (len(arrays) + 1))
                continue
            index = np.unravel_index(flat, shape)
            label = ", ".join(_label(axis[i]) for axis, i in zip(axes, index, strict=True))
            rows.append([label, *(_cell(a[index]) for a in arrays.values())])
        others = [[heads.get(n, n), _cell(v)] for n, v in shown.items() if n not in columns]
        table = html_table(
            f"{title}, shape {shape}", ["", *(heads.get(name, name) for name in arrays)], rows
        )
        return table + (html_table("", [], others) if others else "")


def html_table(caption: str, header: list[str], rows: list[list[str]]) -> str:
    """Lay text out as a table whose first column labels the rows. All of it is escaped."""
    from html import escape

    def cells(tag: str, texts: list[str]) -> str:
        look = "padding-left: 1em; text-align: right"  # marimo gives a table no style of its own
        return "".join(f'<{tag} style="{look}">{escape(text)}</{tag}>' for text in texts)

    head = cells("th", header)
    body = "".join(f"<tr><th>{escape(label)}</th>{cells('td', rest)}</tr>" for label, *rest in rows)
    return (
        f'<table><caption style="text-align: left; white-space: nowrap">{escape(caption)}</caption>'
        f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
    )


def _rows_to_show(size: int) -> list[int | None]:
    if size <= 2 * _ROWS_AT_EACH_END + 1:
        return list(range(size))
    return [*range(_ROWS_AT_EACH_END), None, *range(size - _ROWS_AT_EACH_END, size)]


def _label(value: Any) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(_label, value))
    return f"{value:.6g}" if isinstance(value, float) else str(value)


def _cell(value: Any) -> str:
    return value if isinstance(value, str) else _describe(value)


def _describe(value: Any, unit: str | None = None) -> str:
    suffix = f" {unit}" if unit else ""
    if is_lazy(value):
        return f"<lazy array, shape {value.shape}>{suffix}"
    if getattr(value, "shape", None) == ():
        value = plain(value).item()
    if isinstance(value, float):
        return f"{value:.6g}{suffix}"
    if not hasattr(value, "shape"):
        return repr(value)
    array = plain(value)
    text = np.array2string(array, precision=5, threshold=12, edgeitems=2, separator=", ") + suffix
    return f"{text} (shape {array.shape})" if array.size > 12 else text


def _same(a: Any, b: Any) -> bool:
    if not (hasattr(a, "shape") or hasattr(b, "shape") or isinstance(a, float)):
        return bool(a == b)
    a, b = plain(a), plain(b)
    return bool(np.array_equal(a, b, equal_nan=a.dtype.kind == b.dtype.kind == "f"))
