"""The cards of a piece, of a hex, and of an order about to be given."""

from collections.abc import Iterator, Sequence

from sangar.core import JsonObject, Match, Message
from sangar.games.afrika_korps.rules.anti_tank import is_efficient
from sangar.games.afrika_korps.rules.ditch import FILLED
from sangar.games.afrika_korps.rules.hexes import Hex, name
from sangar.games.afrika_korps.rules.morale import morale, morale_modifiers
from sangar.games.afrika_korps.rules.pieces import MOBILITIES, Piece, ids
from sangar.games.afrika_korps.rules.routes import points
from sangar.games.afrika_korps.rules.state import State
from sangar.games.afrika_korps.views.payloads import AboutHex, AboutPiece
from sangar.i18n import Wording
from sangar.interfaces.payloads import note
from sangar.interfaces.views import About

_TRAIT_RULES = {
    "takes-surrender": "surrender",
    "quick-hitch": "transport",
    "doubled-range": "bombardment",
    "engineer": "positions",
}


def piece_only(match: Match[State], about: About, words: Wording) -> JsonObject:
    return piece_card(match.state, AboutPiece.model_validate(about).piece_in(match.state), words)


def piece_card(state: State, piece: Piece, words: Wording) -> JsonObject:
    return {
        "title": words.names["piece"][piece.id],
        "side": piece.side,
        "notes": [note(fact, words) for fact in _facts(state, piece)],
    }


def proposal(
    title: str, side: str, notes: Sequence[Message], orders: Sequence[str], words: Wording
) -> JsonObject:
    """Its button says the first order's verb."""
    return {
        "title": title,
        "side": side,
        "notes": [note(message, words) for message in notes],
        "orders": orders,
        "confirm": words(f"ak.button.{orders[0].split()[0]}"),
    }


def _facts(state: State, piece: Piece) -> Iterator[Message]:
    kind, counter = piece.type, piece.counter
    who = {"nation": piece.nation.id, "steps": piece.steps, "state": piece.state}
    if piece.status == "waiting":
        yield Message("ak.card.arrives", {"turn": counter.arrives, "hex": name(counter.entry)})
    elif not piece.at:
        yield Message("ak.card.gone", {"status": piece.status})
        return
    if kind != state.scenario.pieces[piece.id].type:
        yield Message("ak.card.dismounted", {"type": kind.id}, "dismount")
    yield Message("ak.card.unit" if kind.is_unit else "ak.card.leader", who, "pieces")
    if piece.at:
        yield _morale(state, piece)
    if not kind.is_unit:
        yield Message("ak.card.bonuses", {"fire": counter.fire, "rally": counter.rally}, "command")
    yield from _weapons(piece)
    if kind.armour is not None:
        yield Message("ak.card.armour", {"armour": kind.armour}, "anti-tank")
    if kind.kind != "gun":
        yield Message("ak.card.move", {"move": kind.move, "mobility": kind.mobility}, "terrain")
    yield from _situation(state, piece)
    yield from _special_rules(state, piece)


def _morale(state: State, piece: Piece) -> Message:
    reasons = [modifier.message() for modifier in morale_modifiers(state, piece)]
    code = "ak.card.morale-with" if reasons else "ak.card.morale"
    return Message(code, {"morale": morale(state, piece), "reasons": reasons}, "morale")


def _weapons(piece: Piece) -> Iterator[Message]:
    kind = piece.type
    for rule, fire, reach in (
        ("direct-fire", kind.direct, kind.direct.range),
        ("bombardment", kind.bombard, kind.bombard_range),
        ("anti-tank", kind.anti_tank, kind.anti_tank.range),
    ):
        if strength := piece.strength(fire):
            values = {"fire": rule, "strength": strength, "range": reach}
            yield Message("ak.card.fire", values, rule)


def _situation(state: State, piece: Piece) -> Iterator[Message]:
    if piece.aboard:
        yield Message("ak.card.aboard", {"carrier": piece.aboard}, "transport")
    if passengers := state.passengers(piece):
        yield Message("ak.card.carries", {"pieces": ids(passengers)}, "transport")
    if piece.digging:
        yield Message("ak.card.dug-in" if piece.dug_in else "ak.card.digging", {}, "positions")
    if piece.id in state.group.active and piece.id not in state.group.led:
        yield Message("ak.card.unled", {}, "unled-advance")


def _special_rules(state: State, piece: Piece) -> Iterator[Message]:
    kind, counter, rules = piece.type, piece.counter, state.scenario.rules
    pushes = rules.manhandling and kind.kind != "portee" and {"pusher", "pushable"} & {*kind.traits}
    special = {
        "command": counter.tank_leader,
        "efficiency": is_efficient(state, piece),
        "bush-artillery": counter.captured,
        "portee": kind.kind == "portee",
        "dismount": kind.kind == "motorcycle",
        "manhandling": pushes,
    }
    for rule in (rule for rule, applies in special.items() if applies):
        yield Message(f"ak.special.{rule}", {}, rule)
    for trait in kind.traits:
        if trait in _TRAIT_RULES and (trait != "takes-surrender" or rules.surrender):
            yield Message(f"ak.special.{trait}", {}, _TRAIT_RULES[trait])
    if kind.fills_ditch and state.obstacles.ditches:
        yield Message("ak.special.ditch", {"turns": kind.fills_ditch}, "ditch")


def ground_card(match: Match[State], about: About, words: Wording) -> JsonObject:
    hex = AboutHex.model_validate(about).hex_in(match.state)
    facts = [*_terrain(match.state, hex), *_works(match.state, hex)]
    return {
        "title": words("ak.card.hex", hex=name(hex)),
        "notes": [note(fact, words) for fact in facts],
    }


def _terrain(state: State, hex: Hex) -> Iterator[Message]:
    ground = state.scenario.ground
    if hex in ground.ocean:
        yield Message("ak.ground.ocean", {}, "terrain")
        return
    rows = {
        ground.cover(hex): True,
        "slope": ground.is_slope(hex),
        "wire": hex in state.obstacles.wire,
        "road": any(hex in road for road in ground.roads),
        "track": any(hex in track for track in ground.tracks),
    }
    for row in (row for row, applies in rows.items() if applies):
        costs: dict[str, str] = {
            mobility: str(points(ground.costs[row][mobility])) for mobility in MOBILITIES
        }
        yield Message(
            "ak.ground.costs", {"row": row, **costs}, "wire" if row == "wire" else "terrain"
        )
    if level := ground.level(hex):
        yield Message("ak.ground.hill", {"level": level}, "sight")
    if hex in ground.wadi:
        yield Message("ak.ground.wadi", {}, "direct-fire")
    if hex in ground.marsh:
        partial = hex in ground.partial_marsh
        yield Message("ak.ground.partial-marsh" if partial else "ak.ground.marsh", {}, "salt-marsh")


def _works(state: State, hex: Hex) -> Iterator[Message]:
    works, scenario = state.obstacles, state.scenario
    if hex in works.ditches:
        yield Message("ak.ground.ditch", {"done": works.ditches[hex], "whole": FILLED}, "ditch")
    if hex in works.minefields:
        yield Message("ak.ground.mines", {"strength": works.minefields[hex]}, "positions")
    if hex in scenario.ground.entrenchments:
        yield Message("ak.ground.entrenchment", {}, "positions")
    for objective in scenario.objectives:
        if objective.hex == hex:
            yield Message("ak.ground.objective", {"points": objective.points}, "victory")
    if hex in scenario.scoring_hexes and (side := state.control.get(hex)):
        yield Message("ak.ground.held", {"side": side}, "victory")
