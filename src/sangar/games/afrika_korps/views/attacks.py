"""From a tap on the enemy to an attack, with its odds."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import chain
from typing import Any, NamedTuple

from pydantic import PositiveInt

from sangar.core import JsonObject, Match, Message, Plan, Refusal
from sangar.games.afrika_korps import legal_orders, notation
from sangar.games.afrika_korps.rules.assault import Assault
from sangar.games.afrika_korps.rules.bombardment import MOST_BATTERIES, batteries_left
from sangar.games.afrika_korps.rules.charts import RESULTS
from sangar.games.afrika_korps.rules.fire import ChartFire
from sangar.games.afrika_korps.rules.hexes import Hex, name
from sangar.games.afrika_korps.rules.orders import (
    ActivateOrder,
    AntiTankOrder,
    AttackOrder,
    AttackVerb,
)
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.state import State
from sangar.games.afrika_korps.rules.surrender import demands, is_spared_by_scenario
from sangar.games.afrika_korps.views.activating import Supposing, commanders
from sangar.games.afrika_korps.views.cards import piece_card, proposal
from sangar.games.afrika_korps.views.payloads import AboutHex
from sangar.i18n import Wording
from sangar.interfaces.payloads import bar, note
from sangar.interfaces.views import About

_SPARED = Message("ak.card.spared", {}, "surrender")


class _Attack(AboutHex, Supposing):
    piece: str | None = None
    """With none, or one that cannot attack the hex, whichever piece can do most."""
    way: str | None = None
    """An order up to its `with`. With none, the likeliest to tell."""
    without: tuple[str, ...] = ()
    batteries: PositiveInt | None = None
    """How many fire in a barrage. With none, all that may."""
    armed: bool = False
    """With no `way`, the best of those that pieces make comes before a demand."""
    shown: str | None = None
    """The enemy piece whose card to show when there is no attack to make."""


class _Merit(NamedTuple):
    """What makes one attack a better first proposal than another, the weightiest first."""

    tells: bool
    safe: bool
    """An assault risks the attackers too."""
    effect: Fraction
    size: int


def attack(match: Match[State], about: About, words: Wording) -> JsonObject:
    asked = _Attack.model_validate(about)
    hex, supposed = asked.hex_in(match.state), asked.applied_to(match)
    piece = notation.piece_named(supposed.state, asked.piece) if asked.piece else None
    own = _ways(supposed, hex, piece) if piece and piece.type.is_unit else {}
    by_pieces = own or _ways(supposed, hex, None)
    ways = _with_free_ways(match, supposed, hex, by_pieces)
    spared = [_SPARED] if is_spared_by_scenario(match.state, hex) else []
    if not ways:
        card = _cannot(supposed, hex, piece, asked.shown, words)
        return card | {"notes": [*(note(each, words) for each in spared), *card["notes"]]}
    way = asked.way if asked.way in ways else next(iter((asked.armed and by_pieces) or ways))
    if asked.way is None and way.startswith("antitank") and f"antitank {asked.shown}" in ways:
        way = f"antitank {asked.shown}"
    choices = {"way": way, "ways": {other: _label(other, words) for other in ways}}
    if way not in by_pieces:
        card = _free_card(match, hex, way, asked.batteries, spared, words)
        attackers = [] if by_pieces else _attackers(match, hex)
        return card | choices | {"able": [], "party": [], "attackers": attackers}
    able = ways[way]
    party = [id for id in able if id not in asked.without] or able
    notes = list(spared)
    if piece and piece.type.is_unit and not own:
        notes.append(Message("ak.card.others-attack", {"piece": piece.id}))
    if able[1:]:
        notes.append(Message("ak.card.taking-part", {"some": len(party), "all": len(able)}))
    card = _card(supposed, hex, way, _order(way, party), notes, words)
    return asked.put_first(card, supposed.state, words) | choices | {"able": able, "party": party}


def _card(
    match: Match[State], hex: Hex, way: str, order: str, first: list[Message], words: Wording
) -> JsonObject:
    plan = match.plan(order)
    notes = [*first, *_cautions(plan), *plan.notes()]
    if isinstance(plan, Assault) or not plan.odds().keys().isdisjoint(RESULTS):
        notes.append(Message("ak.chart.key", {}, "results"))
    title = words("ak.card.attack", way=_label(way, words), hex=name(hex))
    return proposal(title, match.state.to_act or "", notes, [order], words) | {
        "lead": {"figure": words.percent(plan.effect()), "text": _lead(plan, words)},
        "charts": _charts(plan, words),
    }


def _free_card(
    match: Match[State], hex: Hex, way: str, count: int | None, notes: list[Message], words: Wording
) -> JsonObject:
    """A demand or a barrage. Neither needs a piece, so neither activates one."""
    if not way.startswith("barrage"):
        return _card(match, hex, way, way, notes, words)
    ready = batteries_left(match.state, match.state.side)[:MOST_BATTERIES]
    count = count if count and count < len(ready) else len(ready)
    order = way if count == len(ready) else f"{way} {count}"
    labels = [
        words("ak.card.batteries", count=n, strength=sum(ready[:n]))
        for n in range(1, len(ready) + 1)
    ]
    return _card(match, hex, way, order, notes, words) | {"batteries": count, "salvos": labels}


def _with_free_ways(
    match: Match[State], supposed: Match[State], hex: Hex, by_pieces: dict[str, list[str]]
) -> dict[str, list[str]]:
    """A demand comes first, as it costs nothing. A barrage comes after fire that can tell."""
    demand: dict[str, list[str]] = {}
    if any(each.hex == hex for each in demands(match.state)):
        demand = {f"demand {name(hex)}": []}
    if hex not in legal_orders.barrages(match.state):
        return demand | by_pieces
    barrage: dict[str, list[str]] = {f"barrage {name(hex)}": []}
    tells = any(supposed.plan(_order(*way)).effect() for way in by_pieces.items())
    return demand | (by_pieces | barrage if tells else barrage | by_pieces)


def _attackers(match: Match[State], hex: Hex) -> list[str]:
    """The pieces whose activation would allow an attack on the hex, one for each group."""
    if match.state.phase != "segment":
        return []
    found = []
    for piece in commanders(match.state, legal_orders.ready_pieces(match.state)):
        trial = match.copy()
        trial.order(notation.write(ActivateOrder(piece.id)))
        if any(_orders(trial.state, hex, None)):
            found.append(piece.id)
    return found


def targets(match: Match[State], piece: Piece) -> dict[str, Fraction]:
    """The chance of the attack that a tap on each hex would propose, where there is any.

    A piece with no attack of its own, such as a leader, shows those of its group.
    """
    state = match.state
    own = (
        list(map(notation.write, legal_orders.attacks(state, piece))) if piece.type.is_unit else []
    )
    best: dict[str, _Merit] = {}
    for order in own or _attacks_of_all(state):
        verb, target = order.split()[:2]
        hex = name(state.pieces[target].at) if verb == "antitank" else target
        merit = _merit(match, order)
        best[hex] = max(best.get(hex, merit), merit)
    return {hex: merit.effect for hex, merit in best.items() if merit.effect}


def _merit(match: Match[State], order: str) -> _Merit:
    verb, effect = order.split()[0], match.plan(order).effect()
    return _Merit(effect > 0, verb != "assault", effect, len(order.split()))


def _ways(match: Match[State], hex: Hex, piece: Piece | None) -> dict[str, list[str]]:
    """Each way to attack the hex with its strongest party, the best first."""
    ways: dict[str, list[str]] = {}
    orders = dict.fromkeys(_orders(match.state, hex, piece))
    for order in sorted(orders, key=lambda order: _merit(match, order), reverse=True):
        way, _, party = order.partition(" with ")
        ways.setdefault(way, party.split())
    return ways


def _attacks_of_all(state: State) -> list[str]:
    attacks = (legal_orders.attacks(state, piece) for piece in legal_orders.ready_pieces(state))
    return list(dict.fromkeys(map(notation.write, chain.from_iterable(attacks))))


def _orders(state: State, hex: Hex, piece: Piece | None) -> Iterator[str]:
    if state.phase == "opportunity":
        orders = list(map(notation.write, legal_orders.shots_at_the_mover(state)))
    elif state.phase == "activation":
        orders = (
            list(map(notation.write, legal_orders.attacks(state, piece)))
            if piece
            else _attacks_of_all(state)
        )
    else:
        return
    aimed_at = {name(hex), *(there.id for there in state.stacks.get(hex, ()))}
    for order in orders:
        _, target, _, *party = order.split()
        if target in aimed_at and (piece is None or piece.id in party):
            yield order


def _cautions(plan: Plan[State]) -> list[Message]:
    """Why the chance of an effect is so much less than the chart suggests."""
    if not isinstance(plan, ChartFire):
        return []
    if not plan.effect():
        return [Message("ak.card.harmless", {}, "results")]
    closed = any(victim.type.is_closed for victim in plan.victims)
    return [Message("ak.card.closed", {}, "results")] if closed else []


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
        order = notation.write(AntiTankOrder(enemy.id, piece.id))
    else:
        verb: AttackVerb = (
            "bombard" if kind.bombard.range else "fire" if kind.is_unit else "assault"
        )
        order = notation.write(AttackOrder.of(verb, hex, [piece]))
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
    bars = [bar(_outcome(key, words), chance, words) for key, chance in odds.items() if chance]
    return {"title": words(title), "bars": bars}


def _outcome(key: str, words: Wording) -> str:
    if key == "-":
        return words("ak.chart.nothing")
    return key if key in RESULTS else words(f"ak.outcome.{key}")
