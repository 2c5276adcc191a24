"""What the rope's calls return."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from pykine._boundary.kernel import Kernel
from pykine._boundary.options import choose
from pykine._boundary.unit_names import FieldUnits
from pykine._flights.launch import STATE_UNITS
from pykine._result import Result

if TYPE_CHECKING:
    from matplotlib.animation import FuncAnimation
    from matplotlib.axes import Axes

    from pykine._types import Values
    from pykine.pendulum._arguments import Recipe

_ANGLE = Kernel("rope_angle", cost=3e-8)


@dataclass(frozen=True, repr=False, eq=False)
class RawState(Result):
    """The integers that a fixed-point loop holds after each frame, for use as test vectors.

    Where the swing's own samples are NaN, these are -1.

    Attributes
    ----------
    x, y : array of int
        The position, times ``2**frac_bits``.
    vx, vy : array of int
        The velocity per frame, times ``2**frac_bits``.
    frac_bits : int or array of int

    Examples
    --------
    >>> raw = pk.pendulum.swing(48, np.pi / 3, 100, gravity=0.125, dt=1, arithmetic="fixed").raw
    >>> int(raw.x[100]), int(raw.y[100])
    (884, -12257)
    """

    x: Values
    y: Values
    vx: Values
    vy: Values
    frac_bits: Values

    _series_axis = "frame"


@dataclass(frozen=True, repr=False, eq=False)
class Swing(Result):
    """The frames of a swing, along the last axis. Sample 0 is the release.

    Attributes
    ----------
    t : array
        In s.
    x, y, vx, vy : array
        The position from the pivot in m, and the velocity in m/s.
    energy : array
        In J/kg, above that of hanging at rest. A frame's velocity is its mean over the step, so
        the height and a spring's stretch are taken in the middle of the step.
    taut : array of bool
        Whether the rope pulled in that frame. If not, it hung loose.
    crossed : array of bool
        Whether the bob crossed the bottom in that frame, so ``t[crossed]`` are the times.
    pulls : array of int
        With ``scheme="pullback"``, the small steps taken in that frame; otherwise 0.
    crossings : int or array of int
        How often the bob crossed the bottom.
    raw : RawState or None
        In fixed point, the integers themselves.

    Examples
    --------
    >>> path = pk.pendulum.swing(1, 0.2, 120)
    >>> path.t[path.crossed].round(2)
    array([0.5, 1.5])
    """

    t: Values
    x: Values
    y: Values
    vx: Values
    vy: Values
    energy: Values
    taut: Values
    crossed: Values
    pulls: Values
    crossings: Values
    raw: RawState | None = field(repr=False)
    _recipe: Recipe = field(repr=False)

    _series_axis = "frame"
    _si_units = STATE_UNITS | {"energy": "m^2/s^2"}

    @property
    def angle(self) -> Values:
        """The angle from straight down in each frame, in the call's unit, within half a turn.

        Examples
        --------
        >>> pk.pendulum.swing(1, 30, 60, degrees=True).angle[::60].round()
        array([ 30., -30.])
        """
        return _ANGLE({"x": self.x, "y": self.y, "degrees": self._recipe.degrees})["angle"]

    def _columns(self) -> dict[str, Any]:
        return {name: value for name, value in self._shown().items() if name != "crossings"}

    def plot(
        self,
        ax: Axes | None = None,
        *,
        kind: Literal["path", "angle", "energy", "pulls"] = "path",
        label: str | None = None,
        unit: str | None = "m",
        time_unit: str | None = "s",
    ) -> Axes:
        """Draw the bob's path, or one quantity against time.

        Parameters
        ----------
        ax : matplotlib.axes.Axes, optional
            Pass the Axes of another swing to overlay the two.
        kind : {"path", "angle", "energy", "pulls"}
        label : str, optional
            For the legend. The default names the scheme and the arithmetic.
        unit, time_unit : str, optional
            The units of length and of time. Each acts as ``unit`` in `pykine.Trajectory.plot`.

        Returns
        -------
        matplotlib.axes.Axes

        Examples
        --------
        >>> ax = pk.pendulum.swing(1, 1, 600, scheme="project").plot(kind="energy")
        >>> ax = pk.pendulum.swing(1, 1, 600, scheme="shake").plot(ax, kind="energy")
        """
        from pykine.pendulum._plot_swing import plot_path, plot_series

        choose("kind", kind, ("path", "angle", "energy", "pulls"))
        scale, swing = self._scale(unit, time_unit), self._computed()
        if kind == "path":
            return plot_path(swing, self._recipe, ax, label, scale)
        return plot_series(swing, self._recipe, kind, getattr(swing, kind), ax, label, scale)

    def animate(self, ax: Axes | None = None, *, unit: str | None = "m") -> FuncAnimation:
        """Play the swing. It shows in Jupyter, and ``save("swing.gif")`` writes it to a file.

        Parameters
        ----------
        ax : matplotlib.axes.Axes, optional
        unit : str, optional
            As in `plot`.

        Returns
        -------
        matplotlib.animation.FuncAnimation

        Examples
        --------
        >>> movie = pk.pendulum.swing(1, 2.5, 240).animate()
        """
        from pykine.pendulum._plot_swing import animate_swing

        return animate_swing(self._computed(), self._recipe, ax, self._scale(unit))


@dataclass(frozen=True, repr=False, eq=False)
class Damping(Result):
    """How a swing gets smaller.

    Attributes
    ----------
    amplitude : array
        Along the last axis, the widest angle on the release side after each full cycle, as a
        positive number. It is 0 once the bob no longer crosses the bottom, and half a turn if it
        went over the top.
    half_life : float or array
        The cycles until the amplitude is half of `initial_amplitude`. If the run ends first, it
        is extrapolated at the run's mean rate, and is infinite if the amplitude has not fallen.
        For a bob that starts with the energy to go over the top it is then NaN.
    period : float or array
        In s: the mean over the cycles that swung out and back, or NaN if there were none.
    initial_amplitude : float or array
        The size of the release angle or, with a velocity, the angle that its energy would reach.
    frac_bits : int, array of int or None
        In fixed point, each element's format.

    Examples
    --------
    >>> round(pk.pendulum.damping(1, 1, scheme="project").half_life)
    3
    """

    amplitude: Values
    half_life: Values
    period: Values
    initial_amplitude: Values
    frac_bits: Values | None
    _recipe: Recipe = field(repr=False)

    _si_units = FieldUnits(amplitude="rad", period="s", initial_amplitude="rad")

    def _columns(self) -> dict[str, Any]:
        shape = self.amplitude.shape
        counted = np.broadcast_to(np.arange(1, shape[-1] + 1), shape)
        return {"amplitude": self.amplitude, "after_cycles": counted} | self._shown()

    def plot(
        self,
        ax: Axes | None = None,
        *,
        kind: Literal["cycles", "frac_bits"] = "cycles",
        label: str | None = None,
    ) -> Axes:
        """Draw the amplitude against the cycle, or the last amplitude against ``frac_bits``.

        Parameters
        ----------
        ax : matplotlib.axes.Axes, optional
            Pass the Axes of another result to overlay the two.
        kind : {"cycles", "frac_bits"}
            Against ``frac_bits``, a floating-point result is a level line.
        label : str, optional
            For the legend. The default names the scheme and the arithmetic.

        Returns
        -------
        matplotlib.axes.Axes

        Examples
        --------
        >>> rope = dict(gravity=0.125, dt=1, scheme="pullback", degrees=True)
        >>> ax = pk.pendulum.damping(48, 60, **rope).plot()
        >>> ax = pk.pendulum.damping(48, 60, arithmetic="fixed", **rope).plot(ax)
        """
        from pykine.pendulum._plot_decay import plot_damping

        return plot_damping(self._computed(), self._recipe, ax, kind, label)


@dataclass(frozen=True, repr=False, eq=False)
class Budget(Result):
    """Where a swing's energy went, as fractions of its energy at release. A gain is negative.

    A bob that starts with no energy has no such fractions: they are NaN.

    Attributes
    ----------
    scheme : float or array
        What the same loop loses in float64, minus what any kicks add.
    rounding : float or array
        What this arithmetic loses beyond that.
    total : float or array
        Their sum.
    frac_bits : int, array of int or None
        In fixed point, each element's format.

    Examples
    --------
    >>> abs(pk.pendulum.budget(1, 1, scheme="shake").total) < 0.001
    True
    """

    scheme: Values
    rounding: Values
    total: Values
    frac_bits: Values | None
    _recipe: Recipe = field(repr=False)

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw the losses as bars.

        Parameters
        ----------
        ax : matplotlib.axes.Axes, optional

        Returns
        -------
        matplotlib.axes.Axes

        Examples
        --------
        >>> ax = pk.pendulum.budget(1, 1, scheme="project", arithmetic="float32").plot()
        """
        from pykine.pendulum._plot_decay import plot_budget

        return plot_budget(self._computed(), self._recipe, ax)
