"""From a tap on the enemy to an attack, with its odds."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from sangar.afrika_korps import notation, options
from sangar.afrika_korps.board.cards import piece_card, proposal
from sangar.afrika_korps.board.questions import AboutHex
from sangar.afrika_korps.rules.assault import Assault
from sangar.afrika_korps.rules.charts import RESULTS
from sangar.afrika_korps.rules.hexes import Hex, name
from sangar.afrika_korps.rules.pieces import Piece
from sangar.afrika_korps.rules.state import State
from sangar.afrika_korps.rules.surrender import demands
from sangar.core import JsonObject, Match, Message, Plan, Refusal
from sangar.protocols.presentation import About, bar, note
from sangar.wording import Wording


class _Attack(AboutHex):
    piece: str | None = None
    """With none, whichever piece can do most."""
    way: str | None = None
    """An order up to its `with`. With none, the likeliest to tell."""
    without: tuple[str, ...] = ()
    shown: str | None = None
    """The enemy piece whose card to show when there is no attack to make."""


def attack(match: Match[State], about: About, words: Wording) -> JsonObject:
    state, asked = match.state, _Attack.model_validate(about)
    hex = asked.hex_in(state)
    piece = notation.piece_named(state, asked.piece) if asked.piece else None
    ways = _ways(match, hex, piece)
    if not ways:
        return _cannot(match, hex, piece, asked.shown, words)
    way = asked.way if asked.way in ways else next(iter(ways))
    if asked.way is None and way.startswith("antitank") and f"antitank {asked.shown}" in ways:
        way = f"antitank {asked.shown}"
    able = ways[way]
    party = [id for id in able if id not in asked.without] or able
    order = _order(way, party)
    plan = match.plan(order)
    notes = list(plan.notes())
    if isinstance(plan, Assault) or not plan.odds().keys().isdisjoint(RESULTS):
        notes.append(Message("ak.chart.key", {}, "results"))
    title = words("ak.card.attack", way=_label(way, words), hex=name(hex))
    return proposal(title, state.to_act or "", notes, [order], words) | {
        "lead": {"figure": words.percent(plan.effect()), "text": _lead(plan, words)},
        "charts": _charts(plan, words),
        "way": way,
        "ways": {other: _label(other, words) for other in ways},
        "able": able,
        "party": party,
    }


def _ways(match: Match[State], hex: Hex, piece: Piece | None) -> dict[str, list[str]]:
    """Each way to attack the hex with its strongest party. A demand is free, so it comes first."""
    best: dict[str, tuple[tuple[bool, bool, Fraction, int], list[str]]] = {}
    for order in _orders(match.state, hex, piece):
        way, _, party = order.partition(" with ")
        verb, names = way.split()[0], party.split()
        # An assault risks the attackers too, so it is not what a first tap proposes.
        merit = verb == "demand", verb != "assault", match.plan(order).effect(), len(names)
        if way not in best or merit > best[way][0]:
            best[way] = merit, names
    return {way: best[way][1] for way in sorted(best, key=lambda way: best[way][0], reverse=True)}


def _orders(state: State, hex: Hex, piece: Piece | None) -> Iterator[str]:
    if any(demand.hex == hex for demand in demands(state)):
        yield f"demand {name(hex)}"
    if hex in options.barrages(state):
        yield f"barrage {name(hex)}"
    if state.phase == "opportunity":
        orders = list(options.shots_at_the_mover(state))
    elif state.phase == "activation":
        attackers = [each for each in options.ready_pieces(state) if piece in (None, each)]
        orders = [order for each in attackers for order in options.attacks(state, each)]
    else:
        return
    aimed_at = {name(hex), *(there.id for there in state.stacks.get(hex, ()))}
    for order in orders:
        _, target, _, *party = order.split()
        if target in aimed_at and (piece is None or piece.id in party):
            yield order


def _lead(plan: Plan[State], words: Wording) -> str:
    if isinstance(plan, Assault):
        return words("ak.card.effect-and-risk", chance=plan.danger())
    return words("ak.card.effect")


def _order(way: str, party: list[str]) -> str:
    return f"{way} with {' '.join(party)}" if party else way


def _label(way: str, words: Wording) -> str:
    verb, target = way.split()
    if verb == "antitank":
        return words("ak.card.anti-tank-at", target=target)
    return words(f"ak.button.{verb}")


def _cannot(
    match: Match[State], hex: Hex, piece: Piece | None, shown: str | None, words: Wording
) -> JsonObject:
    """The enemy's card, with what the rules say to the piece's most natural attack on it."""
    state = match.state
    if shown is None:
        raise Refusal("direct-fire", "ak.refusal.no-enemy", hex=name(hex))
    enemy = notation.piece_named(state, shown)
    card = piece_card(state, enemy, words)
    if piece is None:
        return card
    kind = piece.type
    if kind.anti_tank.range and (not enemy.type.is_soft or not kind.direct.range):
        order = notation.anti_tank(enemy, piece)
    else:
        verb = "bombard" if kind.bombard.range else "fire" if kind.is_unit else "assault"
        order = notation.attack(verb, hex, [piece])
    try:
        match.plan(order)
    except Refusal as refusal:
        return card | {"why": note(refusal.message, words)}
    return card


def _charts(plan: Plan[State], words: Wording) -> list[JsonObject]:
    odds = plan.odds()
    if not isinstance(plan, Assault):
        return [_chart("ak.chart.result", dict(odds), words)]
    dealt: dict[str, Fraction] = dict.fromkeys(RESULTS, Fraction(0))
    taken = dict(dealt)
    for (attack, defence), chance in odds.items():
        dealt[attack] += chance
        taken[defence] += chance
    return [_chart("ak.chart.defenders", dealt, words), _chart("ak.chart.attackers", taken, words)]


def _chart(title: str, odds: dict[Any, Fraction], words: Wording) -> JsonObject:
    bars = [
        bar(key if key in RESULTS else words(f"ak.outcome.{key}"), chance, words)
        for key, chance in odds.items()
        if chance
    ]
    return {"title": words(title), "bars": bars}
