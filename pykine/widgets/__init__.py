"""Explorers and games for JupyterLab. Make one the last line of a cell, and it appears.

They need the ``notebook`` extra. The engine computes every motion; the browser only draws it.

An explorer is an ipywidgets box. ``controls`` maps each control's name to its widget, and
``save("name.svg")`` writes the picture for a slide. Its numbers are in the units that the controls
show, so angles are in degrees, and the browser rounds each to its slider's step.

>>> explorer = pk.widgets.projectile(ball="baseball")
>>> explorer.controls["angle"].value = 30
"""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING

from pykine.longjump import Game, Rules

if TYPE_CHECKING:
    from pykine.hurdles import Course
    from pykine.widgets._explorer import Explorer
    from pykine.widgets._hurdle_race import HurdleRace
    from pykine.widgets._long_jump import LongJump

__all__ = ["hurdle_race", "hurdles", "integrators", "long_jump", "pendulum", "projectile"]

_DEFAULT_RULES = Rules()


def _require(*packages: str) -> None:
    for package in packages:
        try:
            importlib.import_module(package)
        except ImportError as error:
            raise ImportError(
                f"This widget needs {package}, which comes with pykine's notebook extra. In "
                'pykine\'s checkout, run: pip install ".[notebook]". Then restart JupyterLab.',
                name=package,
            ) from error


def projectile(**start: float | str) -> Explorer:
    """Explore a throw: its arrows, a target, earlier shots, and a frame loop over the true path.

    Parameters
    ----------
    **start
        Starting values of the controls: ``speed`` and ``wind`` in m/s, ``angle`` in degrees,
        ``height``, ``target_x`` and ``target_y`` in m, ``gravity`` in m/s², ``ball`` (a name from
        `pykine.BALLS`), ``quadratic_drag`` in 1/m, ``method`` (a name from `pykine.METHODS`),
        ``fps``, ``moment`` in per cent of the flight, and the switches ``show_velocity``,
        ``show_acceleration`` and ``show_target``.

    Returns
    -------
    ipywidgets.VBox
        With ``controls`` and ``save(path)``.

    Examples
    --------
    >>> on_the_moon = pk.widgets.projectile(gravity=1.62, method="explicit_euler", fps=2)
    """
    _require("ipywidgets")
    from pykine.widgets._projectile import ProjectileExplorer

    return ProjectileExplorer(start)


def integrators(**start: float | str) -> Explorer:
    """Explore the built-in methods on one problem: motion, energy, and error against step size.

    Parameters
    ----------
    **start
        Starting values of the controls: ``problem`` (a name, as in `pykine.convergence`), ``dt``
        in s, ``view`` (``"motion"``, ``"phase"`` or ``"energy"``), and a switch for each name in
        `pykine.METHODS`.

    Returns
    -------
    ipywidgets.VBox
        With ``controls`` and ``save(path)``.

    Examples
    --------
    >>> explorer = pk.widgets.integrators(problem="pendulum", view="energy", midpoint=True)
    """
    _require("ipywidgets")
    from pykine.widgets._integrators import IntegratorExplorer

    return IntegratorExplorer(start)


def pendulum(**start: float | str) -> Explorer:
    """Explore a game's rope, in pixels and frames: what the scheme loses, and what rounding does.

    Parameters
    ----------
    **start
        Starting values of the controls: ``length`` in px, ``angle`` in degrees, ``gravity`` in
        px/frame², ``kick`` in px/frame, ``stiffness`` in 1/frame², ``frames``, ``moment`` in per
        cent of them, and ``scheme``, ``arithmetic``, ``frac_bits`` and ``rounding`` as in
        `pykine.pendulum.swing`.

    Returns
    -------
    ipywidgets.VBox
        With ``controls`` and ``save(path)``.

    Examples
    --------
    >>> explorer = pk.widgets.pendulum(scheme="shake", frac_bits=5)
    """
    _require("ipywidgets")
    from pykine.widgets._pendulum import PendulumExplorer

    return PendulumExplorer(start)


def hurdles(**start: float | str) -> Explorer:
    """Explore one jump over one hurdle, and the window of take-offs that clear it.

    Parameters
    ----------
    **start
        Starting values of the controls: ``speed``, ``jump_speed`` and ``wind`` in m/s,
        ``takeoff`` (the distance before the hurdle) and ``hurdle_height`` in m, ``quadratic_drag``
        in 1/m, ``fps``, and ``method`` and ``collision`` as in `pykine.hurdles.window`.

    Returns
    -------
    ipywidgets.VBox
        With ``controls`` and ``save(path)``.

    Examples
    --------
    >>> explorer = pk.widgets.hurdles(speed=10, hurdle_height=0.838)
    """
    _require("ipywidgets")
    from pykine.widgets._hurdles import HurdleExplorer

    return HurdleExplorer(start)


def long_jump(seed: int | None = None, rules: Rules = _DEFAULT_RULES) -> LongJump:
    """Play the long jump. Tap ← or → to run, hold Space on the board, and let go to jump.

    Click the game to give it the keyboard. It pauses when you click elsewhere or press Escape.

    Parameters
    ----------
    seed, rules
        As in `pykine.longjump.Game`.

    Returns
    -------
    anywidget.AnyWidget
        Its ``game`` is the `pykine.longjump.Game` that is being played.

    Examples
    --------
    >>> pk.widgets.long_jump(seed=1).game.phase
    'run_up'
    """
    _require("ipywidgets", "anywidget")
    from pykine.widgets._long_jump import LongJump

    return LongJump(Game(seed, rules))


def hurdle_race(
    course: Course | str = "110m", *, max_speed: float = 8.5, jump_speed: float = 5
) -> HurdleRace:
    """Run a hurdle race. Press Space in the green take-off window, or A to watch the auto-player.

    Click the game to give it the keyboard. It pauses when you click elsewhere or press Escape.

    Parameters
    ----------
    course : Course or str
        As in `pykine.hurdles.race`.
    max_speed : float
        The runner's top speed, in m/s.
    jump_speed : float
        The upward speed of a jump by hand, in m/s. The auto-player is the ``"apex"`` policy, which
        chooses its own.

    Returns
    -------
    anywidget.AnyWidget
        Its ``race`` is the `pykine.hurdles.LiveRace` that is being run.

    Examples
    --------
    >>> pk.widgets.hurdle_race("60m_women", max_speed=7, jump_speed=4.6).race.state.frame
    0
    """
    _require("ipywidgets", "anywidget")
    from pykine.widgets._hurdle_race import HurdleRace

    return HurdleRace(course, max_speed, jump_speed)
