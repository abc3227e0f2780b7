"""Setting a table and playing on it with scripted dice. Lengths are centimetres, as in orders."""

import json

from sangar import catalog
from sangar.core import Dice, Match
from sangar.files.document import Document
from tests.scripted import Scripted, faces

PHASES = ("movement", "shooting", "combat")


def row(x, y, count):
    """Figures 4 cm apart, running east."""
    return [(round(x + 4 * n, 1), y) for n in range(count)]


def unit(id, *figures, type="light", **entry):
    """With no figures, it is still to be deployed."""
    return {"id": id, "type": type, **entry} | ({"figures": figures} if figures else {})


def box(west, north, east, south):
    return [(west, north), (east, north), (east, south), (west, south)]


def area(kind, *bounds, **entry):
    return {"kind": kind, "outline": box(*bounds), **entry}


def line(kind, *points, **entry):
    return {"kind": kind, "line": points, **entry}


def scenario(*, sides=None, **entries):
    """`north` and `south` list the units. A side left out has one man in a far corner."""
    armies = {
        "north": entries.pop("north", [unit("far-north", (175, 5))]),
        "south": entries.pop("south", [unit("far", (175, 115))]),
    }
    sides = {s: {"edge": s, "units": armies[s]} | (sides or {}).get(s, {}) for s in armies}
    sides = {s: {k: v for k, v in side.items() if v is not None} for s, side in sides.items()}
    data = {"game": "over-the-top", "title": "A test", "points": 900, "sides": sides} | entries
    return catalog.read_scenario(Document("test", json.loads(json.dumps(data))))


def setting_up(dice="", **entries):
    return Battle(Match.begin(scenario(**entries), Dice.scripted(faces(dice))))


def battle(phase="movement", **entries):
    """North's first sequence, at that phase."""
    game = setting_up("61", **entries)
    game.order("first")
    game.skip(PHASES.index(phase))
    return game


class Battle(Scripted):
    def unit(self, id):
        return self["units"][id]

    def figures(self, id):
        return [tuple(figure) for figure in self.unit(id)["figures"]]

    def skip(self, phases):
        for _ in range(phases):
            self.order("next")

    def end_sequence(self, dice=""):
        """Skip to the end of combat. The dice are for morale, and then for any new turn."""
        self.skip(PHASES[::-1].index(self["phase"]))
        return self.order("next", dice)

    def pool(self, text):
        """How many dice each weapon would roll in a volley."""
        return {weapon.id: dice for weapon, dice in self.match.plan(text).pool}


def codes(events):
    return [event.code.removeprefix("ott.event.") for event in events]


def rolls(events):
    """Each roll as its purpose, its dice and the least face that succeeds."""
    return [
        (roll.purpose.removeprefix("ott.roll."), "".join(map(str, roll.faces)), roll.need)
        for event in events
        for roll in event.rolls
    ]


def around(limit):
    """Offsets whose length is just under, at and just over the limit, straight and diagonally.

    Each comes with -1, 0 or 1 for which it is. The limit must be a multiple of 0.5 cm.
    """
    for step in (-1, 0, 1):
        yield (0, round(limit + step / 10, 1)), step
        yield (round(limit + step / 10, 1), 0), step
        yield (round(limit * 0.6, 1), round(limit * 0.8 + step / 10, 1)), step


def up_to(limit):
    """The offsets of `around`, each with whether it is within the limit."""
    return [(offset, step <= 0) for offset, step in around(limit)]


def at_least(limit):
    return [(offset, step >= 0) for offset, step in around(limit)]


def plus(point, offset):
    return round(point[0] + offset[0], 1), round(point[1] + offset[1], 1)


def written(*points):
    return " ".join(f"{x},{y}" for x, y in points)
