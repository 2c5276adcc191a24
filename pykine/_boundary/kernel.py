"""Runs one of the engine's ufuncs for a public function, and turns its statuses into words."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from pykine import _core, _settings
from pykine._boundary import containers, parallel
from pykine._boundary.messages import SimulationWarning, at_index, warn


class Report(NamedTuple):
    """What to say of the elements that have one status.

    For a warning, ``text`` follows "3 of 10 elements". For an error it stands alone, and ``{at}``
    becomes " at index 7". In both, ``{name}`` is that input's value in the first such element.
    A function in its place is given those same keywords, and returns the finished text.
    """

    kind: type[Exception]
    text: str | Callable[..., str]


# The statuses of csrc/kine/batch.h.
OK, DIVERGED, STEP_LIMIT, NEEDS_GRAVITY, FEATURE_STATUSES = range(5)
_REPORTS = {
    DIVERGED: Report(
        SimulationWarning,
        "diverged, giving NaN. In a frame loop, use a smaller dt; otherwise use units in which "
        "the numbers are nearer 1.",
    ),
    STEP_LIMIT: Report(
        SimulationWarning,
        "needed more than max_steps, giving NaN. Use a larger dt, or raise max_steps.",
    ),
    NEEDS_GRAVITY: Report(
        ValueError,
        "gravity must be positive where there is drag, not 0{at}. Give it a positive value, "
        "remove the drag, or follow the motion with state_at.",
    ),
}

_SECONDS_WORTH_A_THREAD = 1e-3
_SECONDS_PER_BLOCK = 1e-2
_LARGEST_BLOCK = 2**18  # elements; bounds the memory of statuses and casts


class Kernel:
    """A ufunc of ``pykine._core``, with what the Python layer must know to run it.

    Parameters
    ----------
    entry : the ufunc's name.
    inputs : the names of the inputs that broadcast, separated by spaces, for messages.
    cost : rough seconds per element, which decides how a batch is cut up.
    grain : the fewest elements that keep the kernel's lanes full.
    reports : messages for the kernel's own statuses, or better ones for the shared statuses.
    axis : the name of the time axis, for xarray.
    """

    def __init__(
        self,
        entry: str,
        inputs: str,
        *,
        cost: float,
        grain: int = 1,
        reports: Mapping[int, Report] | None = None,
        axis: str = "sample",
    ) -> None:
        self.entry, self.inputs, self.cost, self.grain = entry, inputs.split(), cost, grain
        self.reports, self.axis = {**_REPORTS, **(reports or {})}, axis
        ufunc = getattr(_core, entry)
        self.dtypes = tuple(map(np.dtype, ufunc.types[0].partition("->")[2][:-1]))
        cores = re.findall(r"\((\w*)\)", ufunc.signature or "()" * ufunc.nargs)
        self.is_series = tuple(map(bool, cores[ufunc.nin : -1]))
        self.no_lengths = (None,) * len(self.dtypes)

    def __call__(
        self,
        *values: Any,
        options: Sequence[Any] = (),
        length: int | Sequence[int] | None = None,
        cost: float | None = None,
    ) -> tuple[Any, ...]:
        """Return the outputs, as Python scalars or as the kind of array that went in.

        ``values`` have been through their Parameters. ``options`` are floats, and 1-D arrays for
        the inputs that are whole tables. ``length`` sizes the series outputs: one number for all,
        or one each. ``cost`` overrides the kernel's own.
        """
        lengths = self.no_lengths if length is None else self._lengths(length)
        kinds = set(map(type, values))
        if length is None and kinds == {float}:
            *results, status = getattr(_core, self.entry)(*values, *options)
            if status:
                self._report([(int(status), 1, 0)], values, ())
            return tuple([float(r) if type(r) is np.float64 else r.item() for r in results])
        compute = partial(self._compute, options, lengths, cost or self.cost)
        if kinds <= {float, np.ndarray}:
            return compute(*values)
        if all(map(containers.has_plain_shape, values)):
            self._broadcast_shape(values)  # for its message, which Dask's own would not match
        return containers.apply(
            compute, containers.Outputs(self.dtypes, lengths, self.axis), *values
        )

    def call_each(self, element: Callable[..., Sequence[Any]], *values: Any) -> tuple[Any, ...]:
        """Do as a call does, for work that runs a user's function and so cannot be in the engine.

        ``element`` stands in for the ufunc: it takes floats, and returns the outputs and a status.
        """
        outputs = containers.Outputs(self.dtypes, self.no_lengths, self.axis)
        return containers.apply(partial(self._compute_each, element), outputs, *values)

    def _compute_each(self, element: Callable[..., Sequence[Any]], *values: Any) -> tuple[Any, ...]:
        shape, tallies = self._broadcast_shape(values), []
        outputs = [np.empty(*array) for array in self._layout(shape, self.no_lengths)]
        for i, numbers in enumerate(np.broadcast(*values)):
            *results, status = element(*map(float, numbers))
            for output, result in zip(outputs, results, strict=True):
                output.flat[i] = result
            if status:
                tallies.append((status, 1, i))
        self._report(tallies, values, shape)
        return tuple(output if output.ndim else output.item() for output in outputs)

    def check_size(self, *values: Any, length: int) -> None:
        """Refuse now, before other work is done, a call whose results would be too large."""
        if set(map(type, values)) <= {float, np.ndarray}:
            self._layout(self._broadcast_shape(values), self._lengths(length))

    def _lengths(self, length: int | Sequence[int]) -> tuple[int | None, ...]:
        each = iter([length] * sum(self.is_series) if isinstance(length, int) else length)
        return tuple(next(each) if is_series else None for is_series in self.is_series)

    def _compute(
        self, options: Sequence[Any], lengths: Sequence[int | None], cost: float, *values: Any
    ) -> tuple[Any, ...]:
        ufunc, shape = getattr(_core, self.entry), self._broadcast_shape(values)
        size = math.prod(shape)
        outputs = [np.empty(*array) for array in self._layout(shape, lengths)]
        tallies: list[tuple[int, int, int]] = []  # status, count, first flat index

        def run(first: int, inputs: Sequence[Any], out: Sequence[np.ndarray]) -> None:
            status = ufunc(*inputs, *options, out=(*out, None))[-1]
            if np.count_nonzero(status):
                codes, firsts, counts = np.unique(status, return_index=True, return_counts=True)
                found = zip(codes.tolist(), counts.tolist(), (first + firsts).tolist(), strict=True)
                tallies.extend(tally for tally in found if tally[0])

        if size <= self.grain or size * cost < _SECONDS_WORTH_A_THREAD:
            run(0, values, outputs)
        else:
            spread: list[Any] = [
                v if type(v) is float else np.broadcast_to(v, shape) for v in values
            ]

            def run_block(first: int, block: parallel.Block) -> None:
                inputs = [v if type(v) is float else v[block] for v in spread]
                run(first, inputs, [output[block] for output in outputs])

            workers = parallel.usable_workers()
            fair_share = size / (4 * workers) if workers > 1 else size
            block_size = min(_SECONDS_PER_BLOCK / cost, fair_share, _LARGEST_BLOCK)
            grains = math.ceil(block_size / self.grain)
            parallel.run_blocks(run_block, shape, grains * self.grain, workers)
        if tallies:
            self._report(tallies, values, shape)
        return tuple(output if output.ndim else output.item() for output in outputs)

    def _broadcast_shape(self, values: Sequence[Any]) -> tuple[int, ...]:
        shapes = {value.shape for value in values if type(value) is not float}
        if len(shapes) <= 1:
            return shapes.pop() if shapes else ()
        # Not np.broadcast_shapes, which gives a huge shape the same error as a mismatch.
        ndim = max(map(len, shapes))
        padded = [(1,) * (ndim - len(shape)) + shape for shape in shapes]
        sizes = [set(axis) - {1} or {1} for axis in zip(*padded, strict=True)]
        if all(len(axis) == 1 for axis in sizes):
            return tuple(axis.pop() for axis in sizes)
        named = zip(self.inputs, values, strict=False)
        listed = ", ".join(f"{name} {value.shape}" for name, value in named if np.ndim(value))
        raise ValueError(
            f"These shapes do not broadcast together: {listed}. Make them match, or add an axis, "
            "as in a[:, None], to get every combination."
        )

    def _layout(self, shape: tuple[int, ...], lengths: Sequence[int | None]) -> list[Any]:
        """Return each output's shape and dtype, unless together they pass the limit."""
        shapes = [shape if n is None else (*shape, n) for n in lengths]
        layout = list(zip(shapes, self.dtypes, strict=True))
        nbytes = sum(math.prod(shape) * dtype.itemsize for shape, dtype in layout)
        if nbytes > _settings.current.output_limit:
            _settings.check_output_size(nbytes, f"Results of shape {max(shapes, key=len)}")
        return layout

    def _report(
        self, tallies: list[tuple[int, int, int]], values: Sequence[Any], shape: tuple[int, ...]
    ) -> None:
        """Raise the first error, or else give one warning of each kind."""
        sentences: dict[type[Warning], list[str]] = {}
        for status in sorted({tally[0] for tally in tallies}):
            count = sum(tally[1] for tally in tallies if tally[0] == status)
            index = np.unravel_index(min(t[2] for t in tallies if t[0] == status), shape)
            element = [float(np.broadcast_to(value, shape)[index]) for value in values]
            kind, text = self.reports[status]
            write = text.format if isinstance(text, str) else text
            text = write(at=at_index(index), **dict(zip(self.inputs, element, strict=True)))
            if not issubclass(kind, Warning):
                raise kind(text)
            first = f" (the first{at_index(index)})" if shape else ""
            elements = f"{math.prod(shape):,} element{'s' if math.prod(shape) > 1 else ''}"
            sentences.setdefault(kind, []).append(f"{count:,} of {elements}{first} {text}")
        for category, parts in sentences.items():
            warn(" ".join(parts), category)
