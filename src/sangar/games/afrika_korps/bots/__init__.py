"""How the computer plays Afrika Korps."""

from collections.abc import Mapping

from sangar.bots import Policy
from sangar.games.afrika_korps.bots import veteran
from sangar.games.afrika_korps.bots.recruit import recruit
from sangar.games.afrika_korps.bots.regular import regular

BOTS: Mapping[str, Policy] = {"recruit": recruit, "regular": regular, "veteran": veteran.veteran}
