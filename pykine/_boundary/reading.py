"""Turns whatever a user passes into real numbers.

The rule: what carries a unit, at any depth, is converted or refused. It never reaches
``np.asarray``, which would take the unit off in silence.
"""

from __future__ import annotations

import itertools
import sys
from array import ArrayType
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from pykine._boundary import containers, unit_names, units
from pykine._boundary.containers import is_kind
from pykine._boundary.messages import brief
from pykine._boundary.reals import real_array

_BARE = frozenset({int, float, np.float64, np.float32, np.int64, np.int32})
_AS_NUMPY_TAKES_THEM = _BARE | {list, tuple, np.ndarray}
_HOLD_NO_QUANTITY = (str, bytes, range, memoryview, ArrayType, np.generic)
_DEEPEST = 40  # containers in one another; only one that holds itself gets there
# The attributes in which libraries keep a unit.
_SIGNS = ("unit", "units", "_unit", "_units", "dimensionality", "has_same_dimensions")
_ARRAY_PROTOCOLS = ("__array__", "__array_interface__", "__array_struct__")
_SI_UNITS = ("", "rad", "m", "s", "m/s", "m/s^2", "1/s", "1/s^2", "m^2/s^2", "kg*m^2/s^2")


class Reader:
    """Reads one argument. Each quantity in it goes into the first of ``wanted`` that suits it."""

    def __init__(self, name: str, *wanted: str) -> None:
        self.name, self.wanted = name, wanted
        self.found: str | None = None  # the unit that the numbers are in, if they came with one
        self.converted = False  # whether that was a quantity's, and not just a label
        self._depth, self._has_masked_items = 0, False

    def read(self, value: Any) -> Any:
        """Return real numbers in a NumPy, masked, pandas, xarray or Dask array."""
        bare = self.strip(value)
        if type(bare) is float:
            return np.asarray(bare)
        if containers.is_labelled(bare) or containers.is_lazy(bare):
            return bare
        try:
            has_masks = self._has_masked_items or containers.is_masked(bare)
            array = _stack_masked(bare) if has_masks else np.asarray(bare)
        except (TypeError, ValueError) as error:
            raise self._not_an_array(value) from error
        if not containers.is_masked(array):
            return real_array(self.name, array)
        mask = np.ma.getmaskarray(array)
        data = np.where(mask, 0, array) if array.dtype.kind == "O" else np.asarray(array)
        return np.ma.masked_array(np.where(mask, np.nan, real_array(self.name, data)), mask)

    def strip(self, value: Any) -> Any:
        """Convert every quantity in a value. What is not a number stays, to be named later."""
        if type(value) in _BARE or value is np.ma.masked:
            return value
        self._depth += 1
        try:
            if self._depth > _DEEPEST:
                raise self._not_an_array(value)
            return self._strip(value)
        finally:
            self._depth -= 1

    def _strip(self, value: Any) -> Any:
        if type(value) in (list, tuple):
            return self._strip_items(value)
        if type(value) is np.ndarray:
            return self._strip_array(value)
        if converter := units.converter_for(value):
            return self._convert(value, converter)
        if containers.is_lazy_table(value):  # whose rows can be paired only by their labels
            return self.strip(value.compute())
        if is_kind(value, "xarray", "DataArray") or is_kind(value, "xarray", "Variable"):
            data = self._read_labelled(value.data, value)
            return sys.modules["xarray"].DataArray(data, getattr(value, "coords", None), value.dims)
        if containers.is_pandas(value):
            # Not by getattr alone, which would also find a column called "unit".
            self._check_signs(
                value, [s for s in _SIGNS if s in vars(value) or hasattr(type(value), s)]
            )
            return containers.like_pandas(value, self._read_pandas(value))
        if is_kind(value, "pandas", "Index") or is_kind(
            value, "pandas.api.extensions", "ExtensionArray"
        ):
            return self._read_column(value)
        if containers.is_lazy(value):
            self._check_signs(value)
            return self._read_lazily(value)
        if containers.is_masked(value):
            return self._strip_masked(value)
        if hasattr(type(value), "unmasked"):  # astropy's own masked array
            return np.ma.masked_array(self.strip(value.unmasked), value.mask)
        return self._strip_stranger(value)

    def _strip_items(self, items: Any) -> Any:
        if set(map(type, items)) <= _BARE:
            return items
        return [self._strip_item(item) for item in items]

    def _strip_item(self, item: Any) -> Any:
        """An item of a list becomes part of one NumPy array, so it cannot stay lazy or labelled."""
        bare = self.strip(item)
        if type(bare) in _AS_NUMPY_TAKES_THEM:
            return bare
        bare = bare.compute() if containers.is_lazy(bare) else bare
        self._has_masked_items |= containers.is_masked(bare)
        return np.asarray(bare) if containers.is_labelled(bare) else bare

    def _strip_array(self, array: np.ndarray) -> Any:
        if array.dtype.kind == "m":
            return self._convert(array, units.from_timedelta)
        if array.dtype.metadata:
            self._check_label(_label_in(array.dtype.metadata))
        if array.dtype.kind != "O" or set(map(type, array.flat)) <= _BARE:
            return array
        stripped = np.empty(array.shape, object)
        for index, item in np.ndenumerate(array):
            bare = self._strip_item(item)
            stripped[index] = bare[()] if isinstance(bare, np.ndarray) else bare
        return stripped

    def _strip_masked(self, value: Any) -> Any:
        data = value.data
        if hasattr(data, "__dict__"):  # a quantity, whose unit NumPy may have put aside
            vars(data).update(value._optinfo)
        else:
            self._check_signs(value)
        return np.ma.masked_array(self.strip(data), np.ma.getmaskarray(value))

    def _strip_stranger(self, value: Any) -> Any:
        """Take an object of no kind that is known here, unless it shows signs of a unit."""
        self._check_signs(value)
        self._check_label(getattr(getattr(value, "dtype", None), "units", None))
        self._check_label(_label_in(getattr(value, "attrs", None)))
        if isinstance(value, np.ndarray):
            return self.strip(np.asarray(value))
        if isinstance(value, (*_HOLD_NO_QUANTITY, Mapping)):
            return value
        if any(hasattr(value, protocol) for protocol in _ARRAY_PROTOCOLS):
            inside = (getattr(value, name, None) for name in ("data", "values"))
            quantity = next(filter(units.converter_for, inside), None)
            try:
                array = np.asanyarray(value) if quantity is None else quantity
            except (TypeError, ValueError) as error:
                raise self._not_an_array(value) from error
            return self.strip(array)
        if hasattr(type(value), "__len__") and hasattr(type(value), "__getitem__"):
            try:
                items = list(itertools.islice(value, len(value)))
            except (TypeError, LookupError) as error:
                raise self._not_an_array(value) from error
            return self._strip_items(items)
        return value

    def _convert(self, value: Any, converter: units.Converter) -> Any:
        for unit in self.wanted:
            if units.would_be_misread(value, converter, unit):
                continue
            try:
                magnitude, factor = converter(value, unit)
            except (TypeError, ValueError):
                continue
            if not units.is_unitless_angle(value, converter, unit):
                self.found, self.converted = unit, True
            if type(magnitude) is float:
                return magnitude * factor
            bare = Reader(self.name, "").read(magnitude)
            with np.errstate(over="ignore"):  # the infinity is refused next
                return bare if factor == 1 else bare * factor
        if converter is units.from_timedelta:
            allowed = "a span of a fixed length" if "s" in self.wanted else "a real number"
            raise TypeError(
                f"{self.name} must be {allowed}, not {brief(value)}. Give it in {self._unit}."
            )
        other = "rad/s or rpm" if self._unit == "rad/s" else "units of that dimension"
        raise ValueError(
            f"{self.name} is in {units.unit_of(value)}, which cannot be converted to {self._unit}. "
            f"Give it in {other}, or as plain numbers."
        )

    def _read_labelled(self, data: Any, owner: Any) -> Any:
        """Read the data of an xarray or a Series, whose attributes may name its unit."""
        inner = Reader(self.name, *self.wanted)
        inner._depth = self._depth
        numbers = inner.read(data)
        if inner.found is None:
            self._check_label(_label_in(owner.attrs, getattr(owner, "name", None)))
        self._adopt(inner)
        return numbers

    def _read_pandas(self, value: Any) -> np.ndarray:
        if value.ndim == 1:
            return containers.plain(self._read_labelled(value.array, value))
        if value.attrs or not all(map(_is_plain_dtype, value.dtypes)):
            try:
                columns = [self._read_pandas(column) for _, column in value.items()]
            except TypeError:  # name the cell, and not only its row, if it is the cell's fault
                real_array(self.name, self.strip(value.to_numpy(object)))
                raise
            return np.stack(columns, axis=1) if columns else np.empty(value.shape)
        return np.asarray(value.to_numpy(dtype=float, na_value=np.nan))

    def _read_column(self, column: Any) -> Any:
        """Read a pandas Index, or the array inside a Series."""
        column = getattr(column, "array", column) if column.dtype != object else column
        if hasattr(column.dtype, "units"):  # pint-pandas
            magnitudes = self._read_column(column.quantity.magnitude)
            return self.strip(type(column.quantity)(magnitudes, column.dtype.units))
        if isinstance(column, np.ndarray):
            return column
        held = getattr(column, "_ndarray", None)  # it may still be a quantity
        if _is_plain_dtype(column.dtype) and type(held) in (np.ndarray, type(None)):
            return np.asarray(column.to_numpy(dtype=float, na_value=np.nan))
        return self.strip(held if _is_plain_dtype(column.dtype) else np.asarray(column))

    def _read_lazily(self, value: Any) -> Any:
        sample = Reader(self.name, *self.wanted)
        meta = sample.read(value._meta if value.ndim else np.zeros_like(value._meta, shape=1))
        self._adopt(sample)
        read = partial(_read_chunk, self.name, self.wanted, sample.found is not None)
        return value.map_blocks(read, dtype=float, meta=meta.astype(float))

    def _adopt(self, inner: Reader) -> None:
        if inner.found is not None:
            self.found, self.converted = inner.found, inner.converted

    def _check_signs(self, value: Any, signs: Sequence[str] = _SIGNS) -> None:
        for sign in signs:
            self._check_label(getattr(value, sign, None))

    def _check_label(self, label: Any) -> None:
        """A label outlives arithmetic, so it cannot be trusted to convert by. It must be right."""
        if label is None or isinstance(label, unit_names.FieldUnits):
            return
        if not isinstance(label, str):
            raise TypeError(
                f"{self.name} has units that pykine cannot convert. Pass a Pint or astropy "
                f"quantity, or plain numbers in {self._unit}."
            )
        unit = next((u for u in self.wanted if unit_names.names_the_unit(label, u)), None)
        if unit is not None:
            self.found = unit
        elif label and not unit_names.names_no_physical_unit(label):
            other = {"rad": "deg", "deg": "rad"}.get(self._unit)
            if other and unit_names.names_the_unit(label, other):
                cure = f"Pass degrees={other == 'deg'}"
            else:
                cure = "Make it a quantity, which is converted"
            raise ValueError(
                f"{self.name} is labelled as in {brief(label)}, but is taken in {self._unit}. "
                f"{cure}; or, if the numbers are right as they are, remove the label."
            )

    @property
    def _unit(self) -> str:
        return "SI units" if len(self.wanted) > 1 else self.wanted[0] or "a pure number"

    def _not_an_array(self, value: Any) -> TypeError:
        return TypeError(
            f"{self.name} must be a number or a rectangular array, not {brief(value)}."
        )


def in_si(name: str, value: Any) -> Any:
    """Convert the quantities in a value of any dimension, such as a user's function returns."""
    return Reader(name, *_SI_UNITS).strip(value)


def _read_chunk(name: str, wanted: tuple[str, ...], has_units: bool, chunk: Any) -> Any:
    reader = Reader(name, *wanted)
    numbers = reader.read(chunk)
    if reader.found and not has_units:  # too late for the result to know that it is in SI
        raise TypeError(
            f"{name} has units inside its Dask chunks, which the array does not declare. Compute "
            "it first, or make one quantity of the whole array."
        )
    return numbers if containers.is_masked(numbers) else np.asarray(numbers)


def _label_in(attributes: Any, column: Any = None) -> str | None:
    """Return the unit that a mapping of attributes names. A table's may name one per column."""
    if not isinstance(attributes, Mapping):
        return None
    label = next((v for k, v in attributes.items() if str(k).lower() in ("unit", "units")), None)
    if isinstance(label, Mapping):
        label = None if isinstance(label, unit_names.FieldUnits) else label.get(column)
    return None if label is None else label.decode() if isinstance(label, bytes) else str(label)


def _is_plain_dtype(dtype: Any) -> bool:
    return dtype.kind in "iuf" and not hasattr(dtype, "units")


def _stack_masked(value: Any) -> Any:
    """Make one array of nested lists and keep their items' masks, which np.asarray would drop."""
    if isinstance(value, list | tuple):
        return np.ma.stack([_stack_masked(item) for item in value])
    return value
