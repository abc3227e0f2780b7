"""Setting up a position from one-line pieces, and playing on it with scripted dice.

    game = desert(commonwealth=["t british A13 0504 steps=1"], markers={"wire": ["0505"]})
    game.order("activate t")
    game.order("fire 0507 with t", "33")

A piece is `id nation type hex key=value...`, where `~` is a space. The map is 24 by 24.
"""

import json
import tomllib
from importlib.resources import files

from sangar import catalog
from sangar.core import Dice, Match
from sangar.files.document import Document
from tests.scripted import Scripted, faces

SIDES = {
    "commonwealth": {"morale": [8, 7], "pieces": ["tommy british INF 2401"]},
    "axis": {"morale": [7, 6], "pieces": ["far italian INF 2424"]},
}
AREAS = {"1": "hill", "2": "hill", "3": "hill", "v": "wadi", "~": "ocean", "m": "salt_marsh"}
MARKERS = {"x": "wire", "#": "ditch", "u": "entrenchment"}


def piece(line):
    id, nation, type, *rest = (word.replace("~", " ") for word in line.split())
    entry = {"id": id, "nation": nation, "type": type}
    for word in rest:
        key, _, value = word.partition("=") if "=" in word else ("at", "", f'"{word}"')
        bare = value[0].isalpha() and value not in ("true", "false")
        entry[key] = value if bare else tomllib.loads(f"value = {value}")["value"]
    return entry


def drawn(picture):
    """The areas and markers of a map drawn from 0101, with a word for each hex.

    `.` clear, `1` to `3` a hill's level, `v` wadi, `~` ocean, `m` marsh, `x` wire, `#` ditch,
    `u` entrenchment. A word may hold several signs. Odd columns really sit half a hex lower.
    """
    words = {
        f"{column:02d}{row:02d}": word + "21" * ("3" in word) + "1" * ("2" in word)
        for row, line in enumerate(picture.strip().splitlines(), 1)
        for column, word in enumerate(line.split(), 1)
    }
    areas, markers = [], {}
    for sign, kind in (AREAS | MARKERS).items():
        hexes = [hex for hex, word in words.items() if sign in word]
        markers[kind] = markers.get(kind, []) + hexes
        if hexes and sign in AREAS:
            areas.append({"hexes": hexes})
    return areas, markers


def document(picture="", *, sides=None, map=None, markers=None, **entries):
    """`commonwealth` and `axis` list the pieces. A side left out has one unit in a far corner."""
    areas, marked = drawn(picture)
    forces = {
        id: side
        | {"pieces": [piece(line) for line in entries.pop(id, side["pieces"])]}
        | (sides or {}).get(id, {})
        for id, side in SIDES.items()
    }
    return {
        "game": "afrika-korps",
        "turns": 9,
        "map": {"columns": 24, "rows": 24, "areas": areas} | (map or {}),
        "markers": marked | (markers or {}),
        "sides": forces,
    } | entries


def scenario(picture="", **entries):
    data = json.loads(json.dumps(document(picture, **entries)))
    return catalog.read_scenario(Document("test", data))


def desert(picture="", *, start="21", **entries):
    """`start` is the initiative: "21" gives the Commonwealth a segment, "12" the Axis, "41" two."""
    return Desert(Match.begin(scenario(picture, **entries), Dice.scripted(faces(start))))


def active(id, picture="", **entries):
    """The first segment, once that piece has been activated."""
    axis = any(line.split()[0] == id.split()[0] for line in entries.get("axis", ()))
    game = desert(picture, **{"start": "12" if axis else "21"} | entries)
    game.order(f"activate {id}")
    return game


def always(result, assault=None):
    """Charts that give one result, whatever the strength and the roll."""
    two_dice = [{"roll": roll, "1": result} for roll in range(2, 13)]
    one_die = [{"roll": roll, "1": assault or result} for roll in range(1, 7)]
    return {"direct-fire": two_dice, "bombardment": two_dice, "assault": one_die}


def codes(events):
    return [event.code.removeprefix("ak.event.") for event in events]


def rolls(events):
    """Each roll, as its purpose and the piece that its event is about, if any."""
    return [
        f"{roll.purpose.removeprefix('ak.roll.')} {event.params.get('piece', '')}".strip()
        for event in events
        for roll in event.rolls
    ]


def amounts(modifiers):
    return {reason.removeprefix("ak.modifier."): amount for reason, amount in modifiers}


def written_codes(catalogue, *tables):
    """The codes in some tables of one of this game's catalogues."""
    path = files("sangar.games.afrika_korps") / "locales" / f"{catalogue}.toml"
    entries = tomllib.loads(path.read_text("utf-8"))["ak"]
    return {f"ak.{table}.{key}" for table in tables for key in entries[table]}


class Desert(Scripted):
    def piece(self, id):
        return self["pieces"][id]

    def each(self, key, ids):
        """One value of each of some pieces, whose ids are written with spaces between."""
        pieces = self["pieces"]
        return [pieces[id][key] for id in ids.split()]

    def plan(self, text):
        self.preview(text)
        return self.match.plan(text)

    def next_turn(self, dice="21"):
        """End and pass until the turn is over. The dice are for recoveries, then initiative."""
        turn, rolled, events = self["turn"], self["dice_rolled"], []
        self.match.add_dice(faces(dice))
        while self["turn"] == turn and self.match.to_act:
            events += self.match.order("end" if self["phase"] == "activation" else "pass")
        assert self["dice_rolled"] == rolled + len(faces(dice))
        return events

    def play(self, *orders):
        """Orders such as "fire 0507 with t @ 33". Returns all their events."""
        return [event for order in orders for event in self.order(*order.split(" @ "))]
