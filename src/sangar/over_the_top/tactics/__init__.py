"""How the computer plays Over The Top."""

from collections.abc import Mapping

from sangar.bots import Tactic
from sangar.over_the_top.tactics.recruit import recruit

TACTICS: Mapping[str, Tactic] = {"recruit": recruit}
