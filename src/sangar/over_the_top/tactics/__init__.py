"""How the computer plays Over The Top."""

from collections.abc import Mapping

from sangar.bots import Tactic

TACTICS: Mapping[str, Tactic] = {}
