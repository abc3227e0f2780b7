"""How the computer plays Afrika Korps."""

from collections.abc import Mapping

from sangar.bots import Advice, Policy
from sangar.games.afrika_korps.bots import recruit, regular, veteran

BOTS: Mapping[str, Policy] = {
    "recruit": lambda match, random, _: Advice(recruit.recruit(match, random)),
    "regular": lambda match, random, _: Advice(regular.regular(match, random)),
    "veteran": lambda match, random, _: Advice(veteran.veteran(match, random)),
}
