"""The calculator's answers as a position, on which the rules can plan a real order."""

from collections.abc import Iterator

from sangar.core import Dice, JsonObject, Match
from sangar.files.document import Document
from sangar.games.afrika_korps.files import unit_list
from sangar.games.afrika_korps.files.scenario import read_scenario
from sangar.games.afrika_korps.game import GAME_ID
from sangar.games.afrika_korps.rules.hexes import name
from sangar.games.afrika_korps.rules.pieces import NATIONS
from sangar.games.afrika_korps.rules.state import State
from sangar.interfaces.printing import Answers

TARGET = 202
FURTHEST = 12
SLOTS = (1, 2, 3)
ATTACKER, DEFENDER = "a", "d"
"""What the keys of each side's fields, and the ids of its pieces, start with."""


def skirmish(answers: Answers, *, visibility: int = FURTHEST, **more: object) -> Match[State]:
    """The attackers stand `range` hexes south of the target, and it is their segment.

    `more` adds keys to their side.
    """
    own = NATIONS[answers[f"{ATTACKER}1"].partition("/")[0]].side
    other = "axis" if own == "commonwealth" else "commonwealth"
    attackers = [*_pieces(answers, ATTACKER, TARGET + int(answers.get("range", 1)))]
    if answers.get("spotter"):
        attackers.append(_leader("spotter", attackers[0]["nation"], TARGET - 1))
    marked = {"hill": "higher", "wadi": "wadi"}
    markers = {marker: [TARGET] for marker, key in marked.items() if answers.get(key)}
    if answers.get("position") == "entrenched":
        markers["entrenchment"] = [TARGET]
    scenario = {
        "game": GAME_ID,
        "turns": 1,
        "rules": {
            "surrender": True,
            "mixed_command": True,
            "night": bool(answers.get("night")),
            "visibility": visibility,
        },
        "map": {"columns": 3, "rows": FURTHEST + 3, "areas": [{"hexes": [name(TARGET)]}]},
        "markers": {marker: [*map(name, hexes)] for marker, hexes in markers.items()},
        "sides": {
            own: {"pieces": attackers, **more},
            other: {"pieces": [*_pieces(answers, DEFENDER, TARGET)]},
        },
    }
    match = Match.begin(read_scenario(Document("odds", scenario)), Dice.scripted([2, 1]))
    for piece in match.state.army(other):  # the player has judged that they are spotted
        match.state.put(piece._replace(exposed=True))
    return match


def _pieces(answers: Answers, side: str, hex: int) -> Iterator[JsonObject]:
    for id in (f"{side}{slot}" for slot in SLOTS):
        if not answers.get(id):
            continue
        nation, _, type_id = answers[id].partition("/")
        type = unit_list.built_in()[nation, type_id.casefold()].type
        state, _, reduced = answers.get(f"{id}-state", "good").partition("-")
        dug_in = side == DEFENDER and answers.get("position") == "dug-in"
        yield {
            "id": id,
            "nation": nation,
            "type": type.id,
            "at": name(hex),
            "steps": 1 if reduced else type.steps,
            "state": state,
            "morale": int(answers.get(f"{side}-morale", 8)),
            "dug_in": dug_in and type.is_troops,
            "tank_leader": type.is_closed,
        }
    if morale := answers.get(f"{side}-leader"):
        bonuses = {key: int(answers.get(f"{side}-{key}", 0)) for key in ("fire", "rally")}
        nation = answers[f"{side}1"].partition("/")[0]
        yield _leader(f"{side}0", nation, hex) | bonuses | {"morale": int(morale)}


def _leader(id: str, nation: str, hex: int) -> JsonObject:
    return {"id": id, "nation": nation, "type": "lieutenant", "at": name(hex)}
