"""A Loop: the stages of a frame, and the arithmetic in which they are done."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from pykine._boundary.arithmetic import ARITHMETICS, DEFAULT_FRAC_BITS, MOST_FRAC_BITS
from pykine._boundary.options import choose, refuse_unused, whole_number
from pykine.loops._program import Line, lines_of, table_of
from pykine.loops._pseudocode import frame_lines, indented
from pykine.loops._stages import Stage, check_stages, each_stage

if TYPE_CHECKING:
    from pykine._boundary.arithmetic import ArithmeticName

MOST_SUBSTEPS, MOST_TERMS = 1000, 200


@dataclass(frozen=True, init=False, repr=False)
class Loop:
    """The lines that a game runs in each frame, to pass as ``method=``.

    It can be compared, hashed and pickled. It prints as the pseudo-code of its frame.

    Any stage takes ``when=``, a condition that is tested when the stage is reached. It is text:
    terms joined by ``and``. A term is ``held``, ``not held``, or a comparison of ``vx``, ``vy``,
    ``abs(vx)``, ``abs(vy)`` or ``frame`` with numbers, such as ``0 < vy <= 4``. Frames count from
    0, and ``held`` is ``frame < hold_frames``.

    Parameters
    ----------
    *stages
        What `move`, `fall`, `push`, `drag`, `damp`, `assign`, `snap` and `first` return, in the
        game's order. At most 100, with 200 terms in all their conditions. One must be a `move`.
    substeps : int
        How many times a frame runs the stages, each time for ``h = dt/substeps``. At most 1,000.
    arithmetic : {"float64", "float32", "fixed"}
        Float32 rounds every input, constant and operation. Fixed point holds 32-bit integers, with
        the sub-step as its unit of time.
    frac_bits : int, optional
        In fixed point, the bits after the binary point: 0 to 60. The default is 8.

    Examples
    --------
    >>> from pykine.loops import Loop, fall, first, move
    >>> Loop(first(fall(2, when="vy < 0"), fall()), move(), arithmetic="float32")
    Loop in float32, with h = dt:
        if vy < 0:
            vy -= (gravity*2)*h
        else:
            vy -= gravity*h
        x += vx*h; y += vy*h
    """

    stages: tuple[Stage, ...]
    substeps: int
    arithmetic: ArithmeticName
    frac_bits: int | None

    def __init__(
        self,
        *stages: Stage,
        substeps: int = 1,
        arithmetic: ArithmeticName = "float64",
        frac_bits: int | None = None,
    ) -> None:
        kind = ARITHMETICS[int(choose("arithmetic", arithmetic, ARITHMETICS))]
        if kind == "fixed":
            bits = DEFAULT_FRAC_BITS if frac_bits is None else frac_bits
            frac_bits = whole_number("frac_bits", bits, most=MOST_FRAC_BITS)
        else:
            refuse_unused(f"in {kind}. Pass arithmetic='fixed'", frac_bits=frac_bits)
        vars(self).update(
            stages=check_stages("Loop", stages),
            substeps=whole_number("substeps", substeps, least=1, most=MOST_SUBSTEPS),
            arithmetic=kind,
            frac_bits=frac_bits,
        )
        if "move" not in self._uses:
            raise ValueError("This Loop has no move stage, so nothing would move. Add move().")
        if sum(bool(line.comparison) for line in self._lines) > MOST_TERMS:
            raise ValueError(
                f"A Loop's conditions may have at most {MOST_TERMS} terms in all. Give the stages "
                "that share a condition to one first(), or leave some out."
            )

    def __repr__(self) -> str:
        numbers = self.arithmetic if self.frac_bits is None else f"{self._format} fixed point"
        step = "dt" if self.substeps == 1 else f"dt/{self.substeps}"
        lines = indented(frame_lines(self.stages, self.substeps))
        return "\n".join([f"Loop in {numbers}, with h = {step}:", *lines])

    def __getstate__(self) -> dict[str, Any]:
        """Leave out what is cached, so that a pickle does not depend on the engine's table."""
        return {name: value for name, value in vars(self).items() if not name.startswith("_")}

    @property
    def _format(self) -> str:
        bits = self.frac_bits or 0
        return f"{32 - bits}.{bits}" if bits < 32 else f"{bits}-fractional-bit"

    @cached_property
    def _lines(self) -> tuple[Line, ...]:
        return tuple(lines_of(self.stages))

    @cached_property
    def _uses(self) -> frozenset[str]:
        """The names of its stages, and the words that its conditions test."""
        stages = [stage for stage, _ in each_stage(self.stages)]
        words = [term.subject for stage in stages if stage.when for term in stage.when.terms]
        return frozenset([*(stage.name for stage in stages), *words])

    @cached_property
    def _operands(self) -> dict[str, Any]:
        """It as the engine takes it."""
        return {
            "lines": table_of(self._lines),
            "substeps": float(self.substeps),
            "arithmetic": float(ARITHMETICS.index(self.arithmetic)),
            "frac_bits": float(self.frac_bits or 0),
        }
