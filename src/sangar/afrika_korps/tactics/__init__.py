"""How the computer plays Afrika Korps."""

from collections.abc import Mapping

from sangar.afrika_korps.tactics import veteran
from sangar.afrika_korps.tactics.recruit import recruit
from sangar.afrika_korps.tactics.regular import regular
from sangar.bots import Tactic

TACTICS: Mapping[str, Tactic] = {"recruit": recruit, "regular": regular, "veteran": veteran.veteran}
