"""The long jump of the post "Spielwerk 06: Olympische Sprünge", with no clock and no screen.

>>> game = pk.longjump.Game(seed=1)
>>> game.phase
'run_up'
"""

from pykine.longjump._game import Attempt, Game
from pykine.longjump._rules import Rules

__all__ = ["Attempt", "Game", "Rules"]
