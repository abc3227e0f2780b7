"""How the computer plays Afrika Korps."""

from collections.abc import Mapping

from sangar.bots import Policy
from sangar.games.afrika_korps.bots import recruit, regular, veteran

BOTS: Mapping[str, Policy] = {
    "recruit": recruit.recruit,
    "regular": regular.regular,
    "veteran": veteran.veteran,
}
