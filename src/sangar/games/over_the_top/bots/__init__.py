"""How the computer plays Over The Top."""

from collections.abc import Mapping

from sangar.bots import Policy
from sangar.games.over_the_top.bots.regular import Recruit, Regular
from sangar.games.over_the_top.bots.veteran import Veteran

BOTS: Mapping[str, Policy] = {
    "recruit": Recruit.policy,
    "regular": Regular.policy,
    "veteran": Veteran.policy,
}
