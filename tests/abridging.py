"""Built-in scenarios cut short, for tests that play every one."""

from copy import deepcopy

from sangar import catalog
from sangar.core import Dice, Match
from sangar.files.document import Document


def abridged(id, *, turns, seed):
    """A match of so many turns, in which all reinforcements still arrive."""
    data = deepcopy(catalog.find_scenario(id).data) | {"turns": turns}
    for side in data["sides"].values():
        for piece in side.get("pieces", ()):
            if "arrives" in piece:
                piece["arrives"] = min(piece["arrives"], turns)
    return Match.begin(catalog.read_scenario(Document(id, data)), Dice.seeded(seed))
