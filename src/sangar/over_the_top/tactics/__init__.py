"""How the computer plays Over The Top."""

from collections.abc import Mapping

from sangar.bots import Tactic
from sangar.over_the_top.tactics.recruit import Recruit
from sangar.over_the_top.tactics.regular import Regular
from sangar.over_the_top.tactics.veteran import Veteran

TACTICS: Mapping[str, Tactic] = {
    "recruit": Recruit.tactic,
    "regular": Regular.tactic,
    "veteran": Veteran.tactic,
}
