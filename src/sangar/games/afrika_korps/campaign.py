"""Afrika Korps's implementation of `sangar.interfaces.campaigns`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from sangar.core import Event, InvalidFile, JsonObject
from sangar.files.document import Document
from sangar.files.user_text import hint, quoted
from sangar.games.afrika_korps.drawing.pieces import faces_of
from sangar.games.afrika_korps.files.scenario import read_leniently
from sangar.games.afrika_korps.files.schema import PieceEntry
from sangar.games.afrika_korps.game import AfrikaKorps
from sangar.games.afrika_korps.generator.prices import price
from sangar.games.afrika_korps.printing.counters import face_picture
from sangar.games.afrika_korps.rules.hexes import name
from sangar.games.afrika_korps.rules.pieces import Piece, UnitType
from sangar.games.afrika_korps.rules.state import State
from sangar.games.afrika_korps.views.text import type_name
from sangar.i18n import LANGUAGES, Text, Wording, in_each_language
from sangar.interfaces.campaigns import Aftermath, Fielded, Place, Profile

STRENGTH = "steps"
REST = 1
REPLACEMENTS = (2, 3, 4)

KINDS = ("foot", "motorcycle", "gun", "artillery", "armoured-car", "tank", "leader")
STAND_IN_MORALE = -1
STAND_IN_WORTH = 0.85
"""What is left of a step's worth without that point of morale."""
LEADER_WORTH = 10

_LOST = ("eliminated", "surrendered", "burst")


def returning(lost: int) -> int:
    return 0


def kind_name(game: AfrikaKorps, kind: str) -> Text:
    return in_each_language(f"ak.campaign.kind.{kind}")


def profile(game: AfrikaKorps, side: str, type: str, nation: str | None) -> Profile:
    if nation is None:
        raise InvalidFile.because("", "file.missing", "nation")
    piece = _sample(game, side, type, nation)
    kind = _kind(piece.type)
    if kind not in KINDS:
        raise InvalidFile.because("", "ak.campaign.transport", "type", word=quoted(type))
    names = {language: type_name(piece.type, Wording(language)) for language in LANGUAGES}
    picture = face_picture(next(faces_of(piece)))
    return Profile(piece.type.id, nation, kind, piece.steps, 1, _worth(piece), names, picture)


def _sample(game: AfrikaKorps, side: str, type: str, nation: str) -> Piece:
    """A piece of that type, made from the scenario's own unit list and nations."""
    if nation not in (known := game.scenario.nations):
        facts = {"word": quoted(nation), "hint": hint(nation, known)}
        raise InvalidFile.because("", "file.unknown-value", "nation", **facts)
    parsed = read_leniently(Document("", game.document))
    item = next(item for item in parsed.items if item.side == side)
    item = item._replace(place="", entry=PieceEntry(nation=nation, type=type, morale=8))
    piece = parsed.factory.piece(item, 0, parsed.file.sides[item.side])
    if piece is None:
        raise InvalidFile("", [f._replace(place="type") for f in parsed.factory.faults.found])
    return piece


def places(game: AfrikaKorps, side: str, core: Sequence[Profile]) -> list[Place]:
    """Only pieces under the core's own command, or its units would find no leader there."""
    scenario = game.scenario
    nations = [(unit.kind, scenario.nations.get(unit.nation or "")) for unit in core]
    commands = {(kind, nation.command) for kind, nation in nations if nation}
    pieces = [
        piece
        for piece in map(scenario.pieces.__getitem__, scenario.rosters[side])
        if (_kind(piece.type), piece.nation.command) in commands and piece.counter.draw is None
    ]
    return [
        Place(piece.id, _kind(piece.type), piece.type.id, _stand_in_worth(piece))
        for piece in pieces
    ]


def with_core(game: AfrikaKorps, filled: Mapping[str, Fielded | None], grade: int) -> JsonObject:
    def written(entry: JsonObject) -> JsonObject:
        if entry["id"] not in filled:
            return entry
        piece, unit = game.scenario.pieces[entry["id"]], filled[entry["id"]]
        if unit is None:
            return entry | {"steps": 1, "morale": _morale(piece, STAND_IN_MORALE)}
        mounted = entry.get("portee") and unit.profile.type == piece.type.id
        return entry | {
            "name": unit.name,
            "nation": unit.profile.nation,
            "type": unit.profile.type,
            "portee": bool(mounted),
            "steps": 1 if piece.reduced or mounted else unit.strength,
            "morale": _morale(piece, unit.grade),
        }

    sides = game.document["sides"]
    changed = {id: side | {"pieces": [*map(written, side["pieces"])]} for id, side in sides.items()}
    return game.document | {"sides": changed}


def aftermath(state: State, piece: str) -> Aftermath:
    was, now = state.scenario.pieces[piece], state.pieces[piece]
    if now.status in _LOST:
        return Aftermath(was.steps, True, None)
    near = (
        objective.name or name(objective.hex)
        for objective in state.scenario.objectives
        if now.status == "on-map"
        and state.control.get(objective.hex) == now.side
        and state.scenario.ground.grid.distance(objective.hex, now.at) <= 1
    )
    return Aftermath(was.steps - now.steps, False, next(near, None))


def conceded_by(events: Sequence[Event]) -> str | None:
    return next((e.params["side"] for e in events if e.code == "ak.event.concedes"), None)


def _kind(type: UnitType) -> str:
    if type.kind in ("gun", "portee"):
        return "artillery" if type.bombard.full else "gun"
    return type.kind


def _worth(piece: Piece) -> int:
    return price(piece.type, piece.nation) if piece.type.is_unit else LEADER_WORTH


def _stand_in_worth(piece: Piece) -> float:
    if piece.type.kind == "portee":  # a core gun would get the truck too
        piece = piece._replace(type=replace(piece.type, move=0))
    return STAND_IN_WORTH * _worth(piece) / piece.type.steps


def _morale(piece: Piece, change: int) -> list[int]:
    return [min(max(morale + change, 2), 12) for morale in piece.counter.morale]
