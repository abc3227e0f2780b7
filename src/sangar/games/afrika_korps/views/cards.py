"""The cards of a piece, of a hex, and of an order about to be given."""

from collections.abc import Iterator, Sequence

from sangar.core import Match, Message, Order
from sangar.games.afrika_korps import notation
from sangar.games.afrika_korps.rules.anti_tank import is_efficient
from sangar.games.afrika_korps.rules.ditch import FILLED
from sangar.games.afrika_korps.rules.hexes import Hex, name
from sangar.games.afrika_korps.rules.morale import morale, morale_modifiers
from sangar.games.afrika_korps.rules.pieces import MOBILITIES, Piece, ids
from sangar.games.afrika_korps.rules.routes import points
from sangar.games.afrika_korps.rules.state import State
from sangar.games.afrika_korps.views.conditions import conditions_at
from sangar.games.afrika_korps.views.formations import arrival, enters_by_choice
from sangar.games.afrika_korps.views.overlays import is_in_enemy_view, is_spotted
from sangar.games.afrika_korps.views.payloads import HexQuery, PieceQuery
from sangar.i18n import Wording
from sangar.interfaces.payloads import Card, note

_TRAIT_RULES = {
    "takes-surrender": "surrender",
    "quick-hitch": "transport",
    "doubled-range": "bombardment",
    "engineer": "positions",
    "anti-aircraft": "anti-aircraft",
}


def piece(match: Match[State], about: PieceQuery, words: Wording) -> Card:
    return piece_card(match.state, notation.piece_named(match.state, about.piece), words)


def piece_card(state: State, piece: Piece, words: Wording) -> Card:
    return {
        "title": words.names["piece"][piece.id],
        "side": piece.side,
        "piece": piece.id,
        "notes": [note(fact, words) for fact in _facts(state, piece)],
    }


def proposal(
    title: str, side: str, notes: Sequence[Message], orders: Sequence[Order[State]], words: Wording
) -> Card:
    """A card whose button gives the orders, and is labelled with the first one's verb."""
    return {
        "title": title,
        "side": side,
        "notes": [note(message, words) for message in notes],
        "orders": [*map(notation.write, orders)],
        "confirm": words(f"ak.button.{orders[0].verb}"),
    }


def _facts(state: State, piece: Piece) -> Iterator[Message]:
    kind, counter = piece.type, piece.counter
    who = {"nation": piece.nation.id, "steps": piece.steps, "state": piece.state}
    if piece.status == "waiting" and enters_by_choice(state.scenario, piece):
        yield Message("ak.card.waiting", {"when": arrival(state.scenario, piece)}, "reinforcements")
    elif piece.status == "waiting":
        yield Message("ak.card.arrives", {"turn": counter.arrives, "hex": name(counter.entry)})
    elif mark := state.fog.marks.last_seen.get(piece.id):
        yield _last_seen(state, *mark)
    elif not piece.at:
        yield Message("ak.card.gone", {"status": piece.status})
        return
    if kind.id != state.scenario.pieces[piece.id].type.id:
        yield Message("ak.card.dismounted", {"type": kind.id}, "dismount")
    yield Message("ak.card.unit" if kind.is_unit else "ak.card.leader", who, "pieces")
    yield from _formation(state, piece)
    if piece.at:
        yield from _visibility(state, piece)
        yield _morale(state, piece)
    if not kind.is_unit:
        yield Message("ak.card.bonuses", {"fire": counter.fire, "rally": counter.rally}, "command")
    yield from _weapons(piece)
    if kind.armour is not None:
        yield Message("ak.card.armour", {"armour": kind.armour}, "anti-tank")
    if kind.kind != "gun":
        yield Message("ak.card.move", {"move": kind.move, "mobility": kind.mobility}, "terrain")
    yield from _reduced_side(piece)
    yield from _situation(state, piece)
    yield from _special_rules(state, piece)


def _formation(state: State, piece: Piece) -> Iterator[Message]:
    if formation := state.scenario.formations.get(piece.counter.formation or ""):
        yield Message("ak.card.formation", {"formation": formation.name}, "zones")


def _last_seen(state: State, hex: Hex, turn: int) -> Message:
    code = "ak.card.last-seen" if turn < state.turn else "ak.card.last-seen-this-turn"
    return Message(code, {"hex": name(hex), "turn": turn, "ago": state.turn - turn}, "fog-of-war")


def _visibility(state: State, piece: Piece) -> Iterator[Message]:
    """Under fog of war, whether the viewer's own piece is in sight of an enemy known to them."""
    if piece.side == _fogged_side(state) and state.phase != "setup" and not piece.aboard:
        seen = is_in_enemy_view(state, piece)
        yield Message("ak.card.in-view" if seen else "ak.card.out-of-view", {}, "fog-of-war")


def _fogged_side(state: State) -> str | None:
    """The side whose knowledge under fog the state is. None for the truth, or a spectator."""
    known = [id for id, side in state.scenario.sides.items() if not side.unseen]
    return known[0] if len(known) == 1 else None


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


def _reduced_side(piece: Piece) -> Iterator[Message]:
    """The armour and ranges that a lost step would change."""
    front = piece.type
    if back := front.reduced_side:
        changes = [
            Message("ak.reduced.range", {"fire": rule, "range": after})
            for rule, before, after in (
                ("direct-fire", front.direct.range, back.direct.range),
                ("bombardment", front.bombard_range, back.bombard_range),
                ("anti-tank", front.anti_tank.range, back.anti_tank.range),
            )
            if after != before
        ]
        if back.armour != front.armour:
            changes.insert(0, Message("ak.text.armour", {"armour": back.armour}))
        yield Message("ak.reduced.card", {"changes": changes}, "pieces")


def _situation(state: State, piece: Piece) -> Iterator[Message]:
    if piece.id in state.frozen():
        yield Message("ak.card.frozen", {}, "frozen")
    if piece.aboard:
        yield Message("ak.card.aboard", {"carrier": piece.aboard}, "transport")
    if passengers := state.passengers(piece):
        yield Message("ak.card.carries", {"pieces": ids(passengers)}, "transport")
    standing = state.standing(piece.at, piece.side) if piece.at else []
    if others := [other.id for other in standing if other.id not in (piece.id, piece.aboard)]:
        yield Message("ak.card.stacked", {"pieces": others}, "stacking")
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


def ground(match: Match[State], about: HexQuery, words: Wording) -> Card:
    state = match.state
    hex = notation.hex_named(state, about.hex)
    facts = [*_fog(state, hex), *_weather(state, hex), *_terrain(state, hex), *_markers(state, hex)]
    return {
        "title": words("ak.card.hex", hex=name(hex)),
        "notes": [note(fact, words) for fact in facts],
    }


def _fog(state: State, hex: Hex) -> Iterator[Message]:
    for id, (at, turn) in state.fog.marks.last_seen.items():
        if at == hex:
            yield Message("ak.ground.last-seen", {"piece": id, "turn": turn}, "fog-of-war")
    side = _fogged_side(state)
    if side and not is_spotted(state, {piece.at for piece in state.army(side)}, hex):
        yield Message("ak.ground.unspotted", {}, "fog-of-war")


def _weather(state: State, hex: Hex) -> Iterator[Message]:
    if state.weather.sandstorm:
        yield Message("ak.ground.sandstorm", {"visibility": state.weather.visibility}, "sandstorms")
    if hex in state.support.smoke:
        yield Message("ak.ground.smoke", {"turn": state.support.smoke[hex]}, "smoke")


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
    if hex in ground.forts:
        yield Message("ak.ground.fort", {}, "towns")
    if hex in ground.towns:
        yield Message("ak.ground.town", {}, "towns")
    elif hex in ground.wadi:
        yield Message("ak.ground.wadi", {}, "direct-fire")
    if hex in ground.marsh:
        partial = hex in ground.partial_marsh
        yield Message("ak.ground.partial-marsh" if partial else "ak.ground.marsh", {}, "salt-marsh")


def _markers(state: State, hex: Hex) -> Iterator[Message]:
    obstacles, scenario = state.obstacles, state.scenario
    if hex in obstacles.ditches:
        yield Message("ak.ground.ditch", {"done": obstacles.ditches[hex], "whole": FILLED}, "ditch")
    if hex in state.fog.marks.unknown_mines:
        yield Message("ak.ground.unknown-mines", {}, "fog-of-war")
    elif obstacles.minefields.get(hex) == 0:
        yield Message("ak.ground.dummy-mines", {}, "fog-of-war")
    elif hex in obstacles.minefields:
        yield Message("ak.ground.mines", {"strength": obstacles.minefields[hex]}, "positions")
    if hex in state.entrenchments - scenario.ground.forts:
        yield Message("ak.ground.entrenchment", {}, "positions")
    for objective in scenario.objectives:
        if objective.hex == hex:
            yield Message("ak.ground.objective", {"points": objective.points}, "victory")
    yield from conditions_at(scenario, hex)
    if hex in scenario.scoring_hexes and (side := state.control.get(hex)):
        yield Message("ak.ground.held", {"side": side}, "victory")
