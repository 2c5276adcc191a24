"""How a race ended, and the way there."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from pykine._boundary.containers import plain
from pykine._boundary.kernel import Kernel
from pykine._boundary.unit_names import FieldUnits
from pykine._flights.launch import STATE_UNITS
from pykine._result import Result
from pykine.hurdles._run import Run
from pykine.hurdles._setup import Jumps, RaceSetup
from pykine.hurdles._sweep import sweeps

if TYPE_CHECKING:
    from matplotlib.animation import FuncAnimation
    from matplotlib.axes import Axes

    from pykine._types import Values
    from pykine.hurdles._course import Course

_PATH = Kernel("hurdle_race_path", cost=2e-5, axis="frame")


@dataclass(frozen=True, repr=False, eq=False)
class RacePath(Result):
    """The runner at the start and after each frame.

    Attributes
    ----------
    t, x, y, vx, vy : ndarray
        Time in s, the centre and the feet in m, and the velocity in m/s.

    Examples
    --------
    >>> race = pk.hurdles.race()
    >>> len(race.path.x) == race.frames + 1
    True
    """

    _series_axis = "frame"
    _si_units = STATE_UNITS

    t: np.ndarray
    x: np.ndarray
    y: np.ndarray
    vx: np.ndarray
    vy: np.ndarray


@dataclass(frozen=True, repr=False, eq=False)
class Race(Result):
    """How a race ended.

    Attributes
    ----------
    finished
        Whether the runner reached the finish without a hit.
    cleared
        The hurdles whose far face the runner's centre had passed, before any frame with a hit.
    hit_index
        The hurdle that ended the race, counted from 0, or -1.
    frames, time, x
        The frames run, their time in s, and the runner's centre after the last of them, in m.

    Examples
    --------
    >>> race = pk.hurdles.race(max_speed=10)
    >>> race.finished, race.hit_index
    (False, 3)
    """

    finished: Values
    cleared: Values
    hit_index: Values
    frames: Values
    time: Values
    x: Values
    _setup: RaceSetup = field(repr=False, compare=False, kw_only=True)

    _si_units = FieldUnits(time="s", x="m")

    @property
    def course(self) -> Course:
        """The `Course` that was run."""
        return self._setup.course

    @cached_property
    def path(self) -> RacePath:
        """For one race, the runner in every frame, as a `RacePath`."""
        setup, samples = self._setup.single("path"), int(plain(self.frames)) + 1
        return RacePath(**_PATH(setup.arguments(), length=samples))._keep(_known=self._known)

    @cached_property
    def jumps(self) -> Jumps:
        """For one race, each ``(frame, jump_speed)`` taken. As a policy, they repeat the race."""
        return tuple(Run(self._setup.single("jumps")).advance(int(plain(self.frames))).jumps)

    def plot(self, ax: Axes | None = None, *, unit: str = "m") -> Axes:
        """Draw one race from the side, with any hit marked, or how far each of many races got.

        Parameters
        ----------
        ax : matplotlib.axes.Axes, optional
        unit : str
            The unit of length, as in `pykine.Trajectory.plot`.

        Examples
        --------
        >>> ax = pk.hurdles.race(max_speed=10).plot()
        >>> ax = pk.hurdles.race(max_speed=np.linspace(5, 11, 200)).plot()
        """
        from pykine.hurdles._plot_races import plot_race, plot_races

        scale, race = self._scale(unit), self._computed()
        if axes := sweeps(race.x, self._setup.entrant, scale):
            return plot_races(race, axes, ax, scale)
        return plot_race(race, race.path, ax, scale)

    def animate(self, ax: Axes | None = None, *, unit: str = "m") -> FuncAnimation:
        """Play one race, with a camera that follows the runner.

        Parameters
        ----------
        ax, unit
            As in `plot`.

        Returns
        -------
        matplotlib.animation.FuncAnimation
            It plays in Jupyter, and ``save("race.gif")`` writes it to a file.

        Examples
        --------
        >>> animation = pk.hurdles.race(max_speed=10).animate()
        """
        from pykine.hurdles._plot_races import animate_race

        body_width = self._setup.single("animate()").entrant["body_width"]
        race = self._computed()
        return animate_race(race, race.path, body_width, ax, self._scale(unit))
