"""Runs one of the engine's entries for a public function, and turns its statuses into words."""

from __future__ import annotations

import copy
import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from pykine import _core, _settings
from pykine._boundary import containers, parallel
from pykine._boundary.messages import SimulationWarning, at_index, warn

#: Operands by name: checked arguments on the way in, and results on the way out.
Named: TypeAlias = dict[str, Any]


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
OVERSHOOTS = 32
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
    OVERSHOOTS: Report(
        SimulationWarning,
        "had a dt that is too long for the drag: in one frame, drag removes more than the whole "
        "velocity, and so reverses the motion. The result is what such a loop computes. Use a "
        "smaller dt, well under 1/(linear_drag + quadratic_drag*speed).",
    ),
    NEEDS_GRAVITY: Report(
        ValueError,
        "gravity must be positive where there is drag, not 0{at}. Give it a positive value, "
        "remove the drag, or follow the motion with state_at.",
    ),
}

_SECONDS_WORTH_A_THREAD = 1e-3
_SECONDS_PER_BLOCK = 1e-2
_LARGE_OUTPUT = 2**19  # values; from here on, huge pages pay
_LARGEST_BLOCK = 2**18  # elements; bounds the memory of statuses and casts


class Kernel:
    """An entry of ``pykine._core``, with what the Python layer must know to run it.

    Parameters
    ----------
    entry : its name in csrc/entries, which also names its operands.
    cost : rough seconds per element, which decides how a batch is cut up.
    grain : the fewest elements that keep the kernel's lanes full.
    reports : messages for the kernel's own statuses, or better ones for the shared statuses.
    axis : the name of the time axis, for xarray.
    """

    def __init__(
        self,
        entry: str,
        *,
        cost: float,
        grain: int = 1,
        reports: Mapping[int, Report] | None = None,
        axis: str = "sample",
    ) -> None:
        self.entry, self.cost, self.grain = entry, cost, grain
        self.reports, self.axis = {**_REPORTS, **(reports or {})}, axis
        operands = _core.SIGNATURES[entry]
        self.inputs = [name for name, role, _ in operands if role == "input"]
        self.settings = [name for name, role, _ in operands if role in ("option", "table")]
        self.series = {name for name, role, _ in operands if role == "series"}
        self.outputs = {
            name: np.dtype(code) for name, role, code in operands if role in ("output", "series")
        }

    def __setstate__(self, state: Named) -> None:
        if "no_lengths" in state:  # from the graph of a lazy result that version 0.1.0 pickled
            from pykine._version1_lazy import old_methods

            state = old_methods(state)
        self.__dict__.update(state)

    def __call__(self, arguments: Named, *, length: int = 0, cost: float | None = None) -> Named:
        """Return the outputs, as Python scalars or as the kind of array that went in.

        The entry takes what it needs from ``arguments``: inputs that have been through their
        Parameters, numbers for its options, and contiguous arrays for its tables. ``length`` sizes
        the series outputs, and ``cost`` overrides the kernel's own.
        """
        results: Named | None = getattr(_core, self.entry)(arguments)
        if results is not None:
            if status := results.pop("status"):
                self._report([(status, 1, 0)], self.numbers(arguments), ())
            return results
        settings = {name: arguments[name] for name in self.settings}
        return self._apply(partial(self._compute, settings, cost or self.cost), arguments, length)

    def call_each(self, element: Callable[[Named], Named], arguments: Named) -> Named:
        """Do as a call does, for work that runs a user's function and so cannot be in the engine.

        ``element`` stands in for the entry: it takes floats, and returns the outputs and "status".
        """
        return self._apply(partial(self._compute_each, element), arguments, 0)

    def quietly(self) -> Kernel:
        """Return a copy that reports no status, for a look ahead at what a call will meet."""
        quiet = copy.copy(self)
        quiet.reports = {}
        return quiet

    def numbers(self, arguments: Named) -> Named:
        """Pick out the arguments that broadcast."""
        return {name: arguments[name] for name in self.inputs if name in arguments}

    def check_size(self, arguments: Named, *, length: int) -> None:
        """Refuse now, before other work is done, a call whose results would be too large."""
        numbers = self.numbers(arguments)
        if set(map(type, numbers.values())) <= {float, np.ndarray}:
            self._layout(self._broadcast_shape(numbers), length)

    def _apply(self, compute: Callable[[Named, int], Named], given: Named, length: int) -> Named:
        """Run ``compute`` on the data inside other libraries' arrays, and wrap its results."""
        numbers = self.numbers(given)
        if set(map(type, numbers.values())) <= {float, np.ndarray}:
            return compute(numbers, length)
        if all(map(containers.has_plain_shape, numbers.values())):
            self._broadcast_shape(numbers)  # for its message, which Dask's own would not match
        lengths = tuple(length if name in self.series else None for name in self.outputs)
        results = containers.apply(
            partial(_in_a_row, compute, tuple(numbers), length),
            containers.Outputs(tuple(self.outputs.values()), lengths, self.axis),
            *numbers.values(),
        )
        return dict(zip(self.outputs, results, strict=True))

    def _compute_each(
        self, element: Callable[[Named], Named], numbers: Named, length: int
    ) -> Named:
        shape, tallies = self._broadcast_shape(numbers), []
        outputs = self._allocate(shape, length)
        for i, row in enumerate(np.broadcast(*numbers.values())):
            results = element(dict(zip(numbers, map(float, row), strict=True)))
            for name, output in outputs.items():
                output.flat[i] = results[name]
            if results["status"]:
                tallies.append((results["status"], 1, i))
        self._report(tallies, numbers, shape)
        return {name: array if array.ndim else array.item() for name, array in outputs.items()}

    def _compute(self, settings: Named, cost: float, numbers: Named, length: int) -> Named:
        function, shape = getattr(_core, self.entry), self._broadcast_shape(numbers)
        size, outputs = math.prod(shape), self._allocate(shape, length)
        tallies: list[tuple[int, int, int]] = []  # status, count, first flat index

        def run(first: int, shape: tuple[int, ...], inputs: Named, out: Named) -> None:
            status = np.empty(shape, np.int8)
            function(settings | inputs, out, status)
            if np.count_nonzero(status):
                codes, firsts, counts = np.unique(status, return_index=True, return_counts=True)
                found = zip(codes.tolist(), counts.tolist(), (first + firsts).tolist(), strict=True)
                tallies.extend(tally for tally in found if tally[0])

        if size <= self.grain or size * cost < _SECONDS_WORTH_A_THREAD:
            run(0, shape, numbers, outputs)
        else:
            spread = {
                name: np.broadcast_to(value, shape)
                for name, value in numbers.items()
                if type(value) is not float
            }

            def run_block(first: int, block: parallel.Block) -> None:
                parts = {name: array[block] for name, array in spread.items()}
                out = {name: array[block] for name, array in outputs.items()}
                run(first, next(iter(parts.values())).shape, numbers | parts, out)

            workers = parallel.usable_workers()
            fair_share = size / (4 * workers) if workers > 1 else size
            block_size = min(_SECONDS_PER_BLOCK / cost, fair_share, _LARGEST_BLOCK)
            grains = math.ceil(block_size / self.grain)
            parallel.run_blocks(run_block, shape, grains * self.grain, workers)
        if tallies:
            self._report(tallies, numbers, shape)
        return {name: array if array.ndim else array.item() for name, array in outputs.items()}

    def _broadcast_shape(self, numbers: Named) -> tuple[int, ...]:
        shapes = {value.shape for value in numbers.values() if type(value) is not float}
        if len(shapes) <= 1:
            return shapes.pop() if shapes else ()
        # Not np.broadcast_shapes, which gives a huge shape the same error as a mismatch.
        ndim = max(map(len, shapes))
        padded = [(1,) * (ndim - len(shape)) + shape for shape in shapes]
        sizes = [set(axis) - {1} or {1} for axis in zip(*padded, strict=True)]
        if all(len(axis) == 1 for axis in sizes):
            return tuple(axis.pop() for axis in sizes)
        listed = ", ".join(f"{name} {v.shape}" for name, v in numbers.items() if np.ndim(v))
        raise ValueError(
            f"These shapes do not broadcast together: {listed}. Make them match, or add an axis, "
            "as in a[:, None], to get every combination."
        )

    def _layout(self, shape: tuple[int, ...], length: int) -> dict[str, tuple[int, ...]]:
        """Return each output's shape, unless together they pass the limit."""
        shapes = {name: (*shape, length) if name in self.series else shape for name in self.outputs}
        nbytes = sum(math.prod(shapes[name]) * kind.itemsize for name, kind in self.outputs.items())
        if nbytes > _settings.current.output_limit:
            widest = max(shapes.values(), key=len)
            _settings.check_output_size(nbytes, f"Results of shape {widest}")
        return shapes

    def _allocate(self, shape: tuple[int, ...], length: int) -> Named:
        shapes = self._layout(shape, length)
        is_large = math.prod(shape) * max(length, 1) >= _LARGE_OUTPUT
        empty = _core.large_empty if is_large else np.empty
        return {name: empty(shapes[name], dtype) for name, dtype in self.outputs.items()}

    def _report(
        self, tallies: list[tuple[int, int, int]], numbers: Named, shape: tuple[int, ...]
    ) -> None:
        """Raise the first error, or else give one warning of each kind."""
        sentences: dict[type[Warning], list[str]] = {}
        for status in sorted({tally[0] for tally in tallies} if self.reports else ()):
            count = sum(tally[1] for tally in tallies if tally[0] == status)
            index = np.unravel_index(min(t[2] for t in tallies if t[0] == status), shape)
            element = {name: float(np.broadcast_to(v, shape)[index]) for name, v in numbers.items()}
            kind, text = self.reports[status]
            write = text.format if isinstance(text, str) else text
            text = write(at=at_index(index), **element)
            if not issubclass(kind, Warning):
                raise kind(text)
            first = f" (the first{at_index(index)})" if shape else ""
            elements = f"{math.prod(shape):,} element{'s' if math.prod(shape) > 1 else ''}"
            sentences.setdefault(kind, []).append(f"{count:,} of {elements}{first} {text}")
        for category, parts in sentences.items():
            warn(" ".join(parts), category)


def _in_a_row(
    compute: Callable[[Named, int], Named], names: Sequence[str], length: int, *values: Any
) -> tuple[Any, ...]:
    """xarray and Dask pass arrays in a row, and want a row back."""
    return tuple(compute(dict(zip(names, values, strict=True)), length).values())
