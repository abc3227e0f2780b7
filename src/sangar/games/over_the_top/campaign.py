"""Over The Top's implementation of `sangar.interfaces.campaigns`.

Experience needs no rule of its own in a battle: each grade is a type, added to the scenario's list.
"""

from collections.abc import Mapping, Sequence

from sangar.core import Event, InvalidFile, JsonObject
from sangar.drawing.svg import centred
from sangar.files.schema import LONGEST_ID, LONGEST_NAME
from sangar.files.user_text import hint, quoted
from sangar.games.over_the_top.drawing.pieces import draw_figure, emblem_role
from sangar.games.over_the_top.game import OverTheTop
from sangar.games.over_the_top.rules.army import Unit, least_strength
from sangar.games.over_the_top.rules.conditions import holder
from sangar.games.over_the_top.rules.measuring import BASE
from sangar.games.over_the_top.rules.state import State
from sangar.i18n import Text, in_each_language
from sangar.interfaces.campaigns import GRADES, Aftermath, Fielded, Place, Profile

STRENGTH = "figures"
REST = 2
REPLACEMENTS = (4, 6, 8)

HARDENED_MOVE = 3
"""In centimetres."""
LONGEST_MOVE = 60


def returning(lost: int) -> int:
    return lost // 2


def kind_name(game: OverTheTop, kind: str) -> Text:
    return game.scenario.types.units[kind].name or kind


def profile(game: OverTheTop, side: str, type: str, nation: str | None) -> Profile:
    known = game.scenario.types.units
    if nation is not None:
        raise InvalidFile.because("", "ott.campaign.no-nation", "nation")
    if type not in known:
        facts = {"word": quoted(type), "hint": hint(type, known)}
        raise InvalidFile.because("", "file.unknown-value", "type", **facts)
    kind = known[type]
    picture = centred(BASE, draw_figure(game.scenario, side, emblem_role(kind)))
    least = least_strength(kind)
    return Profile(type, None, type, kind.size, least, kind.points, kind.name or type, picture)


def places(game: OverTheTop, side: str, core: Sequence[Profile]) -> list[Place]:
    kinds = {unit.kind for unit in core}
    return [
        Place(unit.id, kind.id, kind.id, kind.points * _stand_in_strength(unit) / kind.size)
        for unit in game.scenario.units
        if unit.side == side and (kind := unit.bought.type).id in kinds
    ]


def with_core(game: OverTheTop, filled: Mapping[str, Fielded | None], grade: int) -> JsonObject:
    document, units = game.document, {unit.id: unit for unit in game.scenario.units}
    # The list is public under fog of war, so it does not depend on who was fielded.
    graded = {
        kind: {_graded_id(kind, n): _graded(document["types"][kind], kind, n) for n in grades}
        for kind in dict.fromkeys(units[id].bought.type.id for id in filled)
        if (grades := range(1, grade + 1))
    }

    def written(entry: JsonObject) -> JsonObject:
        if entry["id"] not in filled:
            return entry
        place, unit = units[entry["id"]], filled[entry["id"]]
        if unit is None:
            return _with_strength(entry, place, _stand_in_strength(place))
        own = {"name": unit.name, "type": _graded_id(entry["type"], unit.grade)}
        return _with_strength(entry, place, unit.strength) | own

    def with_grades(condition: JsonObject) -> JsonObject:
        kinds = [id for kind in condition.get("kinds", ()) for id in (kind, *graded.get(kind, ()))]
        return condition | {"kinds": kinds}

    sides = {
        id: {key: value for key, value in side.items() if key not in ("at_least", "at_most")}
        | {"units": [*map(written, side["units"])]}
        for id, side in document["sides"].items()
    }
    added = {id: entry for kinds in graded.values() for id, entry in kinds.items()}
    return document | {
        "sides": sides,
        "types": document["types"] | added,
        "conditions": [*map(with_grades, document["conditions"])],
    }


def _graded_id(kind: str, grade: int) -> str:
    return f"{GRADES[grade]}-{kind}"[:LONGEST_ID] if grade else kind


def _graded(entry: JsonObject, kind: str, grade: int) -> JsonObject:
    names = in_each_language(f"ott.campaign.type.{GRADES[grade]}", type=entry["name"] or kind)
    name = {language: text[:LONGEST_NAME] for language, text in names.items()}
    move = min(entry["move"] + HARDENED_MOVE * (grade - 1), LONGEST_MOVE)
    return entry | {"name": name, "log_name": "", "veteran": True, "move": move}


def _with_strength(entry: JsonObject, place: Unit, strength: int) -> JsonObject:
    bought = place.bought
    size = max(min(strength, bought.size), least_strength(bought.type))
    teams = bought.teams_left(size)
    figures = {"figures": entry["figures"][:size]} if "figures" in entry else {}
    return entry | figures | {"strength": size, "teams": [weapon.id for weapon in teams]}


def _stand_in_strength(place: Unit) -> int:
    return max(-(-2 * place.bought.size // 3), least_strength(place.bought.type))


def aftermath(state: State, piece: str) -> Aftermath:
    was, now = next(unit for unit in state.scenario.units if unit.id == piece), state.units[piece]
    held = (
        objective.name or in_each_language("ott.campaign.objective", number=n)
        for n, objective in enumerate(state.scenario.objectives, 1)
        if holder(state, objective) == now.side
        and any(map(objective.outline.contains, now.figures))
    )
    return Aftermath(was.strength - now.strength, not now.strength, next(held, None))


def conceded_by(events: Sequence[Event]) -> str | None:
    return next((e.params["side"] for e in events if e.code == "ott.event.concedes"), None)
