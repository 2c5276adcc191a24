"""A physical argument that broadcasts: its name, its SI unit and the values that it may take."""

from __future__ import annotations

import math
import numbers
import sys
from collections.abc import Sequence
from typing import Any, Literal

import numpy as np

from pykine import _core
from pykine._boundary import containers, units
from pykine._boundary.messages import at_index, brief, warn

# Within these sizes, the products of up to six numbers that the formulas form stay in range.
LARGEST = 1e50
SMALLEST = 1e-50


class Parameter:
    """Calling one checks a value, converts its units, and keeps its kind of array.

    ``tiny=True`` lets sizes below SMALLEST through. That suits what is harmless when it
    underflows, such as a drag or an angle, but not what sets the scale of a problem.
    """

    def __init__(
        self,
        name: str,
        unit: str,
        sign: Literal["any", "non-negative", "positive"] = "any",
        *,
        tiny: bool = False,
        most: float = LARGEST,
        whole: bool = False,
    ) -> None:
        self.name, self.unit, self.sign, self.most, self.whole = name, unit, sign, most, whole
        self.smallest = math.ulp(0) if tiny else SMALLEST
        self.least = {"any": -most, "non-negative": 0.0, "positive": self.smallest}[sign]

    def __call__(self, value: Any) -> Any:
        """Return a float for a scalar, or else an array of the kind that came in."""
        kind = type(value)
        if (
            (kind is float or kind is int)
            and self.least <= value <= self.most
            and (value >= self.smallest or value <= -self.smallest or value == 0)
            and not self.whole
        ):
            return float(value)
        return self._check(value) if kind is np.ndarray else self._accept(value)

    def scalar(self, value: Any) -> float:
        """Check an argument that must be one known number."""
        checked = self(value)
        if type(checked) is not float:
            if np.ndim(checked):
                raise TypeError(
                    f"{self.name} must be one number here, not an array of shape {checked.shape}."
                )
            checked = float(containers.plain(checked))
        if math.isnan(checked):
            raise ValueError(f"{self.name} must be a number here, not nan.")
        return checked

    def table(self, value: Any) -> np.ndarray:
        """Check an argument that is one 1-D list for the whole call, such as sample times."""
        array = containers.plain(self(value))
        if array.ndim != 1:
            raise ValueError(f"{self.name} must be a 1-D sequence, not of shape {array.shape}.")
        return array.astype(np.float64, copy=False)

    def _accept(self, value: Any) -> Any:
        if type(value) is np.float64:  # what a loop over an array hands out
            return self(float(value))
        if containers.is_kind(value, "xarray", "DataArray"):
            return sys.modules["xarray"].DataArray(self(value.data), value.coords, value.dims)
        if units.has_units(value):
            return self(units.convert(self.name, value, self.unit))
        if containers.is_lazy(value):
            self._as_numbers(np.empty(0, value.dtype))
            return value.map_blocks(self._check_chunk, dtype=float, meta=value._meta.astype(float))
        if containers.is_pandas(value):
            return containers.like_pandas(value, self._check(self._pandas_data(value)))
        if containers.is_masked(value):
            return self._check_masked(value, ())
        if hasattr(type(value), "unmasked"):  # astropy's own masked array
            return self._check_masked(np.ma.masked_array(value.unmasked, value.mask), ())
        if hasattr(value, "units") or hasattr(getattr(value, "dtype", None), "units"):
            raise TypeError(
                f"{self.name} has units that pykine cannot convert. Pass a Pint or astropy "
                f"quantity, or plain numbers in {self.unit}."
            )
        try:
            array = _stack_masked(value) if _holds_masked(value) else np.asarray(value)
        except (TypeError, ValueError) as error:
            raise TypeError(
                f"{self.name} must be a number or a rectangular array, not {brief(value)}."
            ) from error
        return self._check_masked(array, ()) if containers.is_masked(array) else self._check(array)

    def _pandas_data(self, value: Any) -> np.ndarray:
        if value.ndim == 1 and hasattr(value.dtype, "units"):  # pint-pandas
            return np.asarray(units.convert(self.name, value.array.quantity, self.unit), float)
        dtypes = [value.dtype] if value.ndim == 1 else list(value.dtypes)
        if all(dtype.kind in "iuf" for dtype in dtypes):
            return np.asarray(value.to_numpy(dtype=float, na_value=np.nan))
        return np.asarray(value)

    def _check_chunk(self, chunk: Any, block_info: Any = None) -> Any:
        origin = [start for start, _ in block_info[0].get("array-location", ())]
        if containers.is_masked(chunk):
            return self._check_masked(chunk, origin)
        return np.asarray(self._check(np.asarray(chunk), origin), float)

    def _check_masked(self, value: Any, origin: Sequence[int]) -> Any:
        mask = np.ma.getmaskarray(value)
        data = np.where(mask, np.nan, self._as_numbers(np.asarray(value.data)))
        return np.ma.masked_array(self._check(data, origin), mask)

    def _as_numbers(self, array: np.ndarray) -> np.ndarray:
        if array.dtype.kind in "iuf":
            if array.dtype.itemsize <= 8:
                return array
            with np.errstate(over="ignore"):  # the infinity is refused next
                return array.astype(np.float64)
        if array.dtype.kind != "O" and array.size == 0:
            raise TypeError(f"{self.name} must hold real numbers, not {array.dtype}.")
        for index in np.ndindex(array.shape):
            item = array[index]
            is_real = isinstance(item, numbers.Real) or containers.is_kind(
                item, "decimal", "Decimal"
            )
            if not is_real or isinstance(item, bool | np.timedelta64):
                item = item.item() if isinstance(item, np.generic) else item
                raise TypeError(
                    f"{self.name} must be a real number, not {brief(item)}{at_index(index)}."
                )
            if abs(item) > sys.float_info.max:
                raise ValueError(self._complaint(math.inf if item > 0 else -math.inf, index))
        return array.astype(np.float64)

    def _check(self, array: np.ndarray, origin: Sequence[int] = ()) -> Any:
        array = self._as_numbers(array)
        distinct = without_repeats(array)
        least, greatest, smallest = _core.extent(distinct)
        if least < self.least or greatest > self.most or smallest < self.smallest or self.whole:
            self._refuse_first_bad(distinct.astype(np.float64), origin)
        self._notice(least, greatest)
        return float(array) if array.ndim == 0 else array

    def _notice(self, least: float, greatest: float) -> None:
        """Let a subclass warn about values that are allowed, but suspicious."""

    def _refuse_first_bad(self, values: np.ndarray, origin: Sequence[int]) -> None:
        bad = (values < self.least) | (values > self.most)
        bad |= (abs(values) < self.smallest) & (values != 0)
        if self.whole:
            bad |= np.floor(values) < values
        if bad.any():
            index = np.unravel_index(np.argmax(bad), values.shape)
            where = np.add(index, origin) if len(origin) else index
            raise ValueError(self._complaint(float(values[index]), tuple(where)))

    def _complaint(self, value: float, index: Sequence[Any]) -> str:
        cure = ""
        if self.sign != "any" and value <= 0:
            allowed = "positive" if self.sign == "positive" else "zero or positive"
        elif math.isinf(value):
            allowed = "finite"
        elif abs(value) > self.most:
            allowed = f"at most {self.most:g} in size"
            cure = " Use larger units." if self.most == LARGEST else ""
        elif self.whole:
            allowed = "a whole number"
        else:
            zero = "" if self.sign == "positive" else "zero or "
            allowed, cure = f"{zero}at least {self.smallest:g} in size", " Use smaller units."
        return f"{self.name} must be {allowed}, not {value:.15g}{at_index(index)}.{cure}"


class _Radians(Parameter):
    def __call__(self, value: Any) -> Any:
        if type(value) in (int, float) and abs(value) > math.tau:
            return self._accept(value)
        if type(value) is not float and units.has_units(value):  # its unit leaves no doubt
            return Parameter(self.name, self.unit, tiny=True)(value)
        return super().__call__(value)

    def _notice(self, least: float, greatest: float) -> None:
        # float32's 2*pi is a little above float64's.
        if least <= greatest and max(-least, greatest) > math.tau * (1 + 1e-7):
            warn(
                f"{self.name}={max(least, greatest, key=abs):g} is over a full turn in radians, "
                "and looks like degrees. If it is, pass degrees=True."
            )


class Angle:
    """An angle argument: radians, or degrees if the call says so."""

    def __init__(self, name: str) -> None:
        self.radians = _Radians(name, "rad", tiny=True)
        self.degrees = Parameter(name, "deg", tiny=True)

    def __call__(self, value: Any, degrees: bool) -> Any:
        """Check an angle, and leave it in the call's unit."""
        return self.degrees(value) if degrees else self.radians(value)


def _holds_masked(value: Any) -> bool:
    if not isinstance(value, list | tuple):
        return containers.is_masked(value)
    kinds = set(map(type, value)) - {int, float, np.float64}
    return bool(kinds) and any(_holds_masked(item) for item in value if type(item) in kinds)


def _stack_masked(value: Any) -> Any:
    """Make one array of nested lists and keep their items' masks, which np.asarray would drop."""
    if isinstance(value, list | tuple):
        return np.ma.stack([_stack_masked(item) for item in value])
    return value


def without_repeats(array: np.ndarray) -> np.ndarray:
    """Return a view in which each axis that was only broadcast has length one."""
    if 0 not in array.strides:
        return array
    return array[tuple(slice(None) if stride else slice(1) for stride in array.strides)]


def any_nonzero(value: Any) -> bool | None:
    """Tell whether a checked argument has a value other than 0 and NaN; None if it is lazy."""
    if type(value) is float:
        return abs(value) > 0
    if containers.is_lazy(value):
        return None
    array = without_repeats(containers.plain(value))
    if array.size and abs(float(array.flat[0])) > 0:
        return True
    return _core.extent(array)[2] < math.inf
