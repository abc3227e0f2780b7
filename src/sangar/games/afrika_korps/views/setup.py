"""Set-up on a screen: the zones, placing several pieces at once, and laying defences."""

from collections import Counter
from collections.abc import Iterator, Sequence

from sangar.core import Match, Message
from sangar.games.afrika_korps import notation
from sangar.games.afrika_korps.legal_orders import is_legal
from sangar.games.afrika_korps.rules.defences import described, left_to_lay, plan_lay
from sangar.games.afrika_korps.rules.hexes import Hex, name
from sangar.games.afrika_korps.rules.orders import DefenceOrder, PlaceOrder
from sangar.games.afrika_korps.rules.pieces import Piece, ids
from sangar.games.afrika_korps.rules.scenario import Scenario
from sangar.games.afrika_korps.rules.setup import plan_place
from sangar.games.afrika_korps.rules.state import Defence, State
from sangar.games.afrika_korps.views.payloads import DefenceQuery, DefencesToLay, Zone
from sangar.i18n import Wording
from sangar.interfaces.payloads import Card
from sangar.interfaces.views import RuleInForce


def movable(state: State, side: str) -> list[Piece]:
    return [p for p in state.army(side) if not p.aboard and state.scenario.zone_of(p)]


def zones(state: State, words: Wording) -> list[Zone]:
    """The zone of each formation that has pieces to set up."""
    pieces, found = movable(state, state.side), list[Zone]()
    for id, formation in state.scenario.formations.items():
        if members := [piece for piece in pieces if piece.counter.formation == id]:
            hexes = [*map(name, state.scenario.zone_of(members[0]))]
            found.append(Zone(name=words.text(formation.name), hexes=hexes, pieces=ids(members)))
    return found


def defences_to_lay(state: State, words: Wording) -> DefencesToLay | None:
    if not (zone := state.scenario.defence_zones[state.side]):
        return None
    labels = {
        str(kind): words(f"ak.lay.{kind}", count=count)
        for kind, count in left_to_lay(state, state.side).items()
    }
    return {"zone": [*map(name, zone)], "labels": labels}


def defence(match: Match[State], about: DefenceQuery, words: Wording) -> Card:
    """A tap on a hex lays one more if it can, and otherwise takes back all of that kind."""
    state, kind = match.state, about.kind
    hex = notation.hex_named(state, about.hex)
    there = state.laid.count(Defence(state.side, kind, hex))
    orders = [DefenceOrder("lift", kind, hex)] * there
    if not there or is_legal(plan_lay, state, kind, hex):
        orders = [DefenceOrder("lay", kind, hex)]
    match.plan(orders[0])
    return {"title": name(hex), "orders": [*map(notation.write, orders)]}


def gathered(state: State, pieces: Sequence[Piece], centre: Hex) -> Iterator[PlaceOrder]:
    """Orders that put the pieces round a hex: two units in each hex, and one leader."""
    trial, distance = state.draft(), state.scenario.grid.distance
    taken = Counter[tuple[Hex, bool, bool]]()
    for piece in pieces:
        kind = piece.type.is_unit, piece.type.is_combat
        room, zone = 2 if piece.type.is_unit else 1, state.scenario.zone_of(piece)
        ranked = sorted((taken[h, *kind] >= room, distance(centre, h), h) for h in zone)
        for _, _, hex in ranked:
            if hex == piece.at or is_legal(plan_place, trial, piece, hex):
                taken[hex, *kind] += 1
                if hex != piece.at:
                    trial.shift(piece, hex)
                    yield PlaceOrder(piece.id, hex)
                break


def rules_of_setup(scenario: Scenario, words: Wording) -> list[RuleInForce]:
    """Who sets up first, the defences to lay, and whether leaders are drawn."""
    return [RuleInForce(words.say(term), term.rule or "", "scenario") for term in _terms(scenario)]


def _terms(scenario: Scenario) -> Iterator[Message]:
    sides = [side for side in scenario.sides if scenario.sets_up(side)]
    if sides[1:] and not scenario.rules.fog_of_war:
        yield Message("ak.setup.first", {"side": sides[0]}, "victory")
    for id, side in scenario.sides.items():
        if counts := described(side.defences.counts):
            yield Message("ak.setup.defences", {"side": id, "defences": counts}, "defences")
    if any(p.counter.draw is not None and p.status != "unseen" for p in scenario.pieces.values()):
        yield Message("ak.setup.drawn", {}, "drawn-leaders")
