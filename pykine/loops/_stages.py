"""The stages from which a Loop is made. In each, h is the length of a sub-step."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from types import FunctionType
from typing import Any, Literal, TypeAlias, get_args

from pykine._boundary.messages import brief
from pykine._boundary.options import choose
from pykine._boundary.parameter import Parameter
from pykine.loops._conditions import Condition, read_condition

MOST_STAGES, DEEPEST_NESTING = 100, 8
DragForm: TypeAlias = Literal["subtract", "divide", "exponential"]
DRAG_FORMS = get_args(DragForm)


@dataclass(frozen=True, repr=False)
class Stage:
    """One line of a frame, as the function of that name made it."""

    name: str
    arguments: tuple[tuple[str, Any], ...] = ()  # those that do something
    when: Condition | None = None
    choices: tuple[Stage, ...] = ()  # of `first`

    def __repr__(self) -> str:
        parts = [*map(repr, self.choices)]
        for name, value in self.arguments:
            parts.append(f"{name}={written(value)}" if name in ("vx", "vy") else written(value))
        if self.when:
            parts.append(f"when={self.when.text!r}")
        return f"{self.name}({', '.join(parts)})"


def written(value: float | str) -> str:
    """Write a number with all its digits, and none to spare."""
    return repr(value).removesuffix(".0")


def each_stage(stages: Sequence[Stage], depth: int = 0) -> Iterator[tuple[Stage, int]]:
    """Yield the stages, those inside `first` too, each with how many enclose it."""
    for stage in stages:
        yield stage, depth
        yield from each_stage(stage.choices, depth + 1)


def check_stages(owner: str, stages: Sequence[object], depth: int = 0) -> tuple[Stage, ...]:
    checked = []
    for stage in stages:
        if not isinstance(stage, Stage):
            cure = ""
            if isinstance(stage, FunctionType) and stage.__module__ == __name__:
                cure = f" Call it: {stage.__name__}()."
            elif isinstance(stage, list | tuple):
                cure = f" Unpack a list of them: {owner}(*stages)."
            raise TypeError(f"{owner} takes stages, such as move(), not {brief(stage)}.{cure}")
        checked.append(stage)
    for count, (_, inside) in enumerate(each_stage(checked, depth), 1):
        if count > MOST_STAGES:
            raise ValueError(
                f"A Loop may have at most {MOST_STAGES} stages, counting those inside first(). "
                "Merge some, or use substeps= to repeat them."
            )
        if inside > DEEPEST_NESTING:
            raise ValueError(
                f"first() may be nested at most {DEEPEST_NESTING} deep. Join the conditions "
                "with 'and', and list the cases in one first()."
            )
    return tuple(checked)


def _stage(name: str, when: object, idle: float | None = None, /, **given: Any) -> Stage:
    """Check a stage's numbers, and leave out those that equal ``idle``."""
    numbers = [(key, Parameter(key, "").scalar(value) + 0.0) for key, value in given.items()]
    return Stage(name, tuple(pair for pair in numbers if pair[1] != idle), read_condition(when))


def move(*, when: str | None = None) -> Stage:
    """Move by the velocity: ``x += vx*h; y += vy*h``, where h is ``dt/substeps``.

    With sub-steps, the moves are summed, and added to the position once a frame.

    Parameters
    ----------
    when : str, optional
        A condition, as `Loop` describes.

    Examples
    --------
    >>> pk.loops.move(when="frame >= 2")
    move(when='frame >= 2')
    """
    return _stage("move", when)


def fall(scale: float = 1, *, when: str | None = None) -> Stage:
    """Apply the call's gravity: ``vy -= (gravity*scale)*h``, where h is ``dt/substeps``.

    Parameters
    ----------
    scale : float
        The factor on gravity.
    when : str, optional
        A condition, as `Loop` describes.

    Examples
    --------
    >>> pk.loops.fall(2.5, when="vy < 0")
    fall(2.5, when='vy < 0')
    """
    return _stage("fall", when, 1, scale=scale)


def push(ax: float, *, when: str | None = None) -> Stage:
    """Accelerate along x: ``vx += ax*h``, where h is ``dt/substeps``.

    Parameters
    ----------
    ax : float
        The acceleration, in the call's units.
    when : str, optional
        A condition, as `Loop` describes.

    Examples
    --------
    >>> pk.loops.push(-260, when="vx > 90")
    push(-260, when='vx > 90')
    """
    return _stage("push", when, ax=ax)


def drag(form: DragForm, *, when: str | None = None) -> Stage:
    """Multiply the velocity by a factor made from the call's ``linear_drag``, c.

    Parameters
    ----------
    form : {"subtract", "divide", "exponential"}
        The factor is ``max(0, 1 - c*h)``, ``1/(1 + c*h)`` or ``exp(-c*h)``, where h is
        ``dt/substeps``.
    when : str, optional
        A condition, as `Loop` describes.

    Examples
    --------
    >>> pk.loops.drag("divide")
    drag('divide')
    """
    known = DRAG_FORMS[int(choose("form", form, DRAG_FORMS))]
    return Stage("drag", (("form", known),), read_condition(when))


def damp(*, vx: float = 1, vy: float = 1, when: str | None = None) -> Stage:
    """Multiply each component of the velocity by its factor, however long the step is.

    Parameters
    ----------
    vx, vy : float
        The factors. In fixed point, a factor k acts as ``v -= floor(v*(1 - k))``.
    when : str, optional
        A condition, as `Loop` describes.

    Examples
    --------
    >>> pk.loops.damp(vx=0.91, vy=0.98)
    damp(vx=0.91, vy=0.98)
    """
    return _stage("damp", when, 1, vx=vx, vy=vy)


def assign(*, vx: float | None = None, vy: float | None = None, when: str | None = None) -> Stage:
    """Set one component of the velocity, or both.

    Parameters
    ----------
    vx, vy : float, optional
        The new values, in the call's units. None leaves a component alone.
    when : str, optional
        A condition, as `Loop` describes.

    Examples
    --------
    A limit on the speed of a fall:

    >>> pk.loops.assign(vy=-160, when="vy < -160")
    assign(vy=-160, when='vy < -160')
    """
    given = {name: value for name, value in (("vx", vx), ("vy", vy)) if value is not None}
    if not given:
        raise TypeError("assign needs a value to set: pass vx=, vy= or both.")
    return _stage("assign", when, **given)


def snap(*, when: str | None = None) -> Stage:
    """Round the velocity to whole units, with halves going to the even number.

    In fixed point the unit of time is the sub-step, so these are whole lengths per sub-step.

    Parameters
    ----------
    when : str, optional
        A condition, as `Loop` describes.

    Examples
    --------
    >>> pk.loops.snap()
    snap()
    """
    return _stage("snap", when)


def first(*stages: Stage, when: str | None = None) -> Stage:
    """Run the first of these stages whose condition holds, as ``if``, ``elif`` and ``else`` do.

    Parameters
    ----------
    *stages
        The choices, in order. One with no condition always holds.
    when : str, optional
        A condition for them all, as `Loop` describes.

    Examples
    --------
    >>> from pykine.loops import fall, first
    >>> first(fall(0.5, when="held"), fall())
    first(fall(0.5, when='held'), fall())
    """
    if not stages:
        raise TypeError("first needs stages to choose from, as in first(fall(when=...), snap()).")
    return Stage("first", (), read_condition(when), check_stages("first", stages, depth=1))
