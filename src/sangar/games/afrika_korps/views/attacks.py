"""The attack to propose for a tap on a hex, with its odds and its alternatives; and smoke."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple, TypeAlias, cast

from sangar.core import Match, Message, Plan, Refusal
from sangar.games.afrika_korps import legal_orders, notation
from sangar.games.afrika_korps.legal_orders import PieceAttack
from sangar.games.afrika_korps.rules.anti_tank import is_efficient
from sangar.games.afrika_korps.rules.assault import Assault
from sangar.games.afrika_korps.rules.bombardment import MOST_BATTERIES, batteries_left
from sangar.games.afrika_korps.rules.charts import RESULTS
from sangar.games.afrika_korps.rules.fire import ChartFire
from sangar.games.afrika_korps.rules.hexes import Hex, name
from sangar.games.afrika_korps.rules.orders import (
    ActivateOrder,
    AirStrikeOrder,
    AntiTankOrder,
    AttackOrder,
    AttackVerb,
    BarrageOrder,
    DemandOrder,
    SmokeOrder,
)
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.smoke import plan_smoke
from sangar.games.afrika_korps.rules.state import State
from sangar.games.afrika_korps.rules.surrender import demands, is_spared_by_scenario
from sangar.games.afrika_korps.views.activation import after_activation, commanders, with_activation
from sangar.games.afrika_korps.views.cards import piece_card, proposal
from sangar.games.afrika_korps.views.payloads import (
    AttackCard,
    AttackQuery,
    Sight,
    SmokeQuery,
    SmokeSource,
)
from sangar.i18n import Wording
from sangar.interfaces.payloads import Card, Chart, bar, note

_WithoutPieces: TypeAlias = BarrageOrder | AirStrikeOrder | DemandOrder
_Attack: TypeAlias = PieceAttack | _WithoutPieces

_SPARED = Message("ak.card.spared", {}, "surrender")


class _Rank(NamedTuple):
    """Sorts attacks: the greatest is proposed first."""

    can_harm: bool
    safe: bool
    """An assault risks the attackers too."""
    effect: Fraction
    size: int


def attack(match: Match[State], about: AttackQuery, words: Wording) -> AttackCard:
    hex, activated = notation.hex_named(match.state, about.hex), after_activation(match, about)
    piece = notation.piece_named(activated.state, about.piece) if about.piece else None
    piece = piece if piece and piece.at else None  # it may have been lost since it was selected
    own = _best_by_method(activated, hex, piece) if piece and piece.type.is_unit else {}
    by_pieces = own or _best_by_method(activated, hex, None)
    methods = _with_demand_and_support(match, activated, hex, by_pieces)
    notes = [_SPARED] if is_spared_by_scenario(match.state, hex) else []
    if not methods:
        enemy = _enemy_card(activated, hex, piece, about.shown, words)
        return {**enemy, "notes": [*(note(each, words) for each in notes), *enemy["notes"]]}
    method = _chosen_method(about, methods, by_pieces)
    order = methods[method]
    if isinstance(order, _WithoutPieces):
        card = _demand_or_support_card(match, order, about.batteries, notes, words)
        card["attackers"] = [] if by_pieces else _possible_attackers(match, hex)
    else:
        if piece and piece.type.is_unit and not own:
            notes.append(Message("ak.card.others-attack", {"piece": piece.id}))
        card = _party_card(activated, hex, order, about.without, notes, words)
        with_activation(card, activated.state, about, words)
        if shots := _following_shots(activated, hex, order):
            card["following"] = {
                "label": words("ak.button.all-fire", count=len(shots) + 1),
                "orders": [*map(notation.write, shots)],
            }
            card["notes"].insert(0, note(_following_note(activated, shots), words))
    labels = {key: _label(each, words) for key, each in methods.items()}
    armoured = [key for key, each in methods.items() if isinstance(each, AntiTankOrder)]
    if len(armoured) == 1:  # the title names it, and a phone has little room above the odds
        labels[armoured[0]] = words("ak.card.anti-tank")
    return {**card, "method": method, "methods": labels}


def targets(match: Match[State], piece: Piece) -> dict[Hex, Fraction]:
    """The chance of the attack that a tap on each hex would propose, where there is any.

    A piece with no attack of its own, such as a leader, shows those of its group.
    """
    state = match.state
    own = list(legal_orders.attacks(state, piece)) if piece.type.is_unit else []
    best: dict[Hex, _Rank] = {}
    for order in own or _attacks_of_all(state):
        hex, rank = _target_hex(state, order), _rank(match, order)
        best[hex] = max(best.get(hex, rank), rank)
    return {hex: rank.effect for hex, rank in best.items() if rank.effect}


def _method(order: _Attack) -> str:
    """A key that the attacks on one hex share if they differ only in who takes part."""
    return f"{order.verb}:{order.target}" if isinstance(order, AntiTankOrder) else order.verb


def _label(order: _Attack, words: Wording) -> str:
    if isinstance(order, AntiTankOrder):
        return words("ak.card.anti-tank-at", target=order.target)
    return words(f"ak.button.{order.verb}")


def _party(order: PieceAttack) -> tuple[str, ...]:
    return (order.firer,) if isinstance(order, AntiTankOrder) else order.attackers


def _target_hex(state: State, order: PieceAttack) -> Hex:
    return state.pieces[order.target].at if isinstance(order, AntiTankOrder) else order.hex


def _rank(match: Match[State], order: PieceAttack) -> _Rank:
    effect = match.plan(order).effect()
    return _Rank(effect > 0, order.verb != "assault", effect, len(_party(order)))


def _attacks_of_all(state: State) -> list[PieceAttack]:
    ready = legal_orders.ready_pieces(state)
    return list(dict.fromkeys(o for piece in ready for o in legal_orders.attacks(state, piece)))


def _attacks_on(state: State, hex: Hex, piece: Piece | None) -> list[PieceAttack]:
    """The attacks on the hex that the piece takes part in; with no piece, everyone's."""
    orders: Iterable[PieceAttack] = ()
    if state.phase == "opportunity":
        orders = legal_orders.shots_at_the_mover(state)
    elif state.phase == "activation":
        orders = legal_orders.attacks(state, piece) if piece else _attacks_of_all(state)
    return [
        order
        for order in dict.fromkeys(orders)
        if _target_hex(state, order) == hex and (piece is None or piece.id in _party(order))
    ]


def _best_by_method(match: Match[State], hex: Hex, piece: Piece | None) -> dict[str, _Attack]:
    """The best attack on the hex by each method, the best of all first."""
    best: dict[str, _Attack] = {}
    orders = _attacks_on(match.state, hex, piece)
    for order in sorted(orders, key=lambda order: _rank(match, order), reverse=True):
        best.setdefault(_method(order), order)
    return best


def _following_shots(match: Match[State], hex: Hex, first: PieceAttack) -> list[PieceAttack]:
    """The group's other shots of the same kind at the same target that can harm it, best first."""
    state = match.state
    if state.phase != "activation" or first.verb == "assault":
        return []
    alike = [order for order in _attacks_on(state, hex, None) if _method(order) == _method(first)]
    shots, used = [], set[str]()
    for order in (first, *sorted(alike, key=lambda each: _rank(match, each), reverse=True)):
        if order is first or (used.isdisjoint(_party(order)) and match.plan(order).effect()):
            used.update(_party(order))
            shots += [order] * (2 if _has_second_shot(state, order) else 1)
    return shots[1:] if match.plan(first).effect() else []


def _has_second_shot(state: State, order: PieceAttack) -> bool:
    if not isinstance(order, AntiTankOrder) or order.firer == state.group.second_shot:
        return False
    return is_efficient(state, state.pieces[order.firer])


def _following_note(match: Match[State], shots: list[PieceAttack]) -> Message:
    each = [
        Message("ak.card.shot", {"pieces": _party(order), "chance": match.plan(order).effect()})
        for order in shots
    ]
    return Message("ak.card.following", {"shots": each})


def _with_demand_and_support(
    match: Match[State], activated: Match[State], hex: Hex, by_pieces: dict[str, _Attack]
) -> dict[str, _Attack]:
    """A demand comes first, as it costs nothing. Support comes after fire that can harm."""
    demand: dict[str, _Attack] = {}
    if any(each.hex == hex for each in demands(match.state)):
        demand["demand"] = DemandOrder(hex)
    support: dict[str, _Attack] = {}
    if hex in legal_orders.barrages(match.state):
        support["barrage"] = BarrageOrder(hex)
    if hex in legal_orders.air_targets(match.state):
        support["airstrike"] = AirStrikeOrder(hex)
    if not support:
        return demand | by_pieces
    can_harm = any(activated.plan(order).effect() for order in by_pieces.values())
    return demand | (by_pieces | support if can_harm else support | by_pieces)


def _chosen_method(
    about: AttackQuery, methods: Mapping[str, _Attack], by_pieces: Mapping[str, _Attack]
) -> str:
    if about.method and about.method in methods:
        return about.method
    best = next(iter((about.armed and by_pieces) or methods))
    if about.method is None and isinstance(methods[best], AntiTankOrder):
        for method, order in methods.items():
            if isinstance(order, AntiTankOrder) and order.target == about.shown:
                return method
    return best


def _possible_attackers(match: Match[State], hex: Hex) -> list[str]:
    """The pieces whose activation would allow an attack on the hex, one for each group."""
    if match.state.phase != "segment":
        return []
    found = []
    for piece in commanders(match.state, legal_orders.ready_pieces(match.state)):
        trial = match.copy()
        trial.order(ActivateOrder(piece.id))
        if _attacks_on(trial.state, hex, None):
            found.append(piece.id)
    return found


def _party_card(
    match: Match[State],
    hex: Hex,
    order: PieceAttack,
    without: tuple[str, ...],
    notes: list[Message],
    words: Wording,
) -> AttackCard:
    able = list(_party(order))
    party = [id for id in able if id not in without] or able
    if isinstance(order, AttackOrder) and able[1:]:
        order = replace(order, attackers=tuple(party))
        notes = [*notes, Message("ak.card.taking-part", {"some": len(party), "all": len(able)})]
    return {**_odds_card(match, hex, order, notes, words), "able": able, "party": party}


def _demand_or_support_card(
    match: Match[State],
    order: _WithoutPieces,
    batteries: int | None,
    notes: list[Message],
    words: Wording,
) -> AttackCard:
    """These orders need no piece, so none is preceded by an activation."""
    if not isinstance(order, BarrageOrder):
        return _odds_card(match, order.hex, order, notes, words)
    ready = batteries_left(match.state, match.state.side)[:MOST_BATTERIES]
    if batteries and batteries < len(ready):
        order = replace(order, batteries=batteries)
    labels = [
        words("ak.card.batteries", count=n, strength=sum(ready[:n]))
        for n in range(1, len(ready) + 1)
    ]
    card = _odds_card(match, order.hex, order, notes, words)
    return {**card, "batteries": order.batteries or len(ready), "battery_labels": labels}


def _odds_card(
    match: Match[State], hex: Hex, order: _Attack, first_notes: list[Message], words: Wording
) -> AttackCard:
    plan = match.plan(order)
    notes = [*first_notes, *_armour_notes(plan), *plan.notes()]
    if isinstance(plan, Assault) or not plan.odds().keys().isdisjoint(RESULTS):
        notes.append(Message("ak.chart.key", {}, "results"))
    title = words("ak.card.attack", way=_label(order, words), hex=name(hex))
    meaning = words("ak.card.effect")
    if isinstance(plan, Assault):
        meaning = words("ak.card.effect-and-risk", chance=plan.danger())
    return {
        **cast(AttackCard, proposal(title, match.to_act or "", notes, [order], words)),
        "lead": {"figure": words.percent(plan.effect()), "text": meaning},
        "charts": _charts(plan, words),
    }


def _armour_notes(plan: Plan[State]) -> list[Message]:
    """Why the chance of an effect is so much less than the chart suggests."""
    if not isinstance(plan, ChartFire):
        return []
    if not plan.effect():
        return [Message("ak.card.harmless", {}, "results")]
    closed = any(victim.type.is_closed for victim in plan.victims)
    return [Message("ak.card.closed", {}, "results")] if closed else []


def _enemy_card(
    match: Match[State], hex: Hex, piece: Piece | None, shown: str | None, words: Wording
) -> AttackCard:
    """The tapped enemy's card, with the refusal of the piece's most natural attack on it."""
    if shown is None:
        raise Refusal("direct-fire", "ak.refusal.no-enemy", hex=name(hex))
    enemy = notation.piece_named(match.state, shown)
    card = cast(AttackCard, piece_card(match.state, enemy, words))
    try:
        if piece:
            match.plan(_natural_attack(piece, enemy, hex))
    except Refusal as refusal:
        card["why"] = note(refusal.message, words)
    return card


def _natural_attack(piece: Piece, enemy: Piece, hex: Hex) -> PieceAttack:
    kind = piece.type
    if kind.anti_tank.range and (not enemy.type.is_soft or not kind.direct.range):
        return AntiTankOrder(enemy.id, piece.id)
    verb: AttackVerb = "bombard" if kind.bombard.range else "fire" if kind.is_unit else "assault"
    return AttackOrder.of(verb, hex, [piece])


def _charts(plan: Plan[State], words: Wording) -> list[Chart]:
    if not isinstance(plan, Assault):
        return [_chart("ak.chart.result", plan.odds(), words)]
    dealt: dict[str, Fraction] = dict.fromkeys(RESULTS, Fraction(0))
    taken = dict(dealt)
    for (attack, defence), chance in plan.odds().items():
        dealt[attack] += chance
        taken[defence] += chance
    return [_chart("ak.chart.defenders", dealt, words), _chart("ak.chart.attackers", taken, words)]


def _chart(title: str, odds: Mapping[str, Fraction], words: Wording) -> Chart:
    bars = [bar(_outcome(key, words), chance, words) for key, chance in odds.items() if chance]
    return {"title": words(title), "bars": bars}


def _outcome(key: str, words: Wording) -> str:
    if key == "-":
        return words("ak.chart.nothing")
    return key if key in RESULTS else words(f"ak.outcome.{key}")


def smoke_targets(match: Match[State], about: SmokeSource, words: Wording) -> Sight:
    """The hexes that the piece, or with none a battery, can put smoke on."""
    state = after_activation(match, about).state
    firer = notation.piece_named(state, about.piece) if about.piece else None
    hexes = state.scenario.grid.centres
    return {"seen": [name(h) for h in hexes if legal_orders.is_legal(plan_smoke, state, h, firer)]}


def smoke(match: Match[State], about: SmokeQuery, words: Wording) -> Card:
    state = after_activation(match, about).state
    firer = notation.piece_named(state, about.piece).id if about.piece else None
    order = SmokeOrder(notation.hex_named(state, about.hex), firer)
    title = words("ak.card.smoke-on", hex=name(order.hex))
    card = proposal(title, state.side, order.plan(state).notes(), [order], words)
    return with_activation(card, state, about, words)
