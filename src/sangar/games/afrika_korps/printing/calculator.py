"""The odds of each kind of attack. The rules plan a real order, and this only words the plan."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from itertools import product
from typing import cast

from sangar.core import Dice, JsonObject, Match, Message, Order, OrderContext, Refusal
from sangar.games.afrika_korps.game import AfrikaKorps
from sangar.games.afrika_korps.printing import forms
from sangar.games.afrika_korps.printing.skirmish import TARGET, skirmish
from sangar.games.afrika_korps.rules import morale
from sangar.games.afrika_korps.rules.assault import Assault
from sangar.games.afrika_korps.rules.charts import RESULTS
from sangar.games.afrika_korps.rules.orders import (
    ActivateOrder,
    AntiTankOrder,
    AttackOrder,
    BarrageOrder,
    DemandOrder,
)
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.state import Move, State
from sangar.games.afrika_korps.views import text
from sangar.i18n import Wording
from sangar.interfaces.payloads import bar, note
from sangar.interfaces.printing import Answers, Calculation

RIFLEMEN = "british/INF"


def _direct_fire(answers: Answers, words: Wording) -> JsonObject:
    match = skirmish(answers)
    firers = _ready(match, answers)
    return _card(match, AttackOrder.of("fire", TARGET, firers), words)


def _bombardment(answers: Answers, words: Wording) -> JsonObject:
    unseen = {"range": "2", "spotter": "on"} if not answers["spotted"] else {}
    match = skirmish({**answers, **unseen}, visibility=1)
    return _card(match, AttackOrder.of("bombard", TARGET, _ready(match, answers)), words)


def _barrage(answers: Answers, words: Wording) -> JsonObject:
    batteries = [int(n) for key, n in answers.items() if key.startswith("battery") and n]
    caller = {"a1": RIFLEMEN, "range": "3", "spotter": "on"}
    match = skirmish({**answers, **caller}, offboard=batteries)
    return _card(match, BarrageOrder(TARGET), words)


def _anti_tank(answers: Answers, words: Wording) -> JsonObject:
    match = skirmish(answers)
    (firer,), state = _ready(match, answers), match.state
    if answers["crossfire"]:
        opposite = "d1", "another", state.scenario.grid.offset(firer.at, TARGET)
        state.this_turn = state.this_turn._replace(bearings=(opposite,))
    return _card(match, AntiTankOrder(state.pieces["d1"].id, firer.id), words)


def _assault(answers: Answers, words: Wording) -> JsonObject:
    match = skirmish(answers)
    if answers["inside"]:
        _close_in(match.state)
    _ready(match, answers)
    party = match.state.army(match.state.side)
    return _card(match, AttackOrder.of("assault", TARGET, party), words)


def _surrender(answers: Answers, words: Wording) -> JsonObject:
    on_foot = answers["captor"] == "foot"
    match = skirmish({**answers, "a1": RIFLEMEN if on_foot else "british/Matilda"})
    if on_foot:
        _close_in(match.state)
    return _card(match, DemandOrder(TARGET), words)


def _morale(answers: Answers, words: Wording) -> JsonObject:
    """A check is no order, so every throw of the dice is put through the rule."""
    state = skirmish({**answers, "a1": RIFLEMEN, "d1": "italian/INF", "d-leader": "9"}).state
    piece, penalty = state.pieces["d1"], int(answers["check"])
    odds: dict[str, Fraction] = defaultdict(Fraction)
    for faces in product(range(1, 7), repeat=2):
        draft = state.draft()
        morale.check(draft, OrderContext(Dice.scripted(faces)), piece, penalty)
        after = draft.pieces[piece.id]
        outcome = "ak.outcome.step" if after.steps < piece.steps else f"ak.state.{after.state}"
        odds[words(outcome)] += Fraction(1, 36)
    facts = {"penalty": penalty, "morale": morale.morale(state, piece)}
    notes = [modifier.message("morale") for modifier in morale.morale_modifiers(state, piece)]
    effect = 1 - morale.chance_unharmed(state, piece, penalty)
    return {
        "lead": {"figure": words.percent(effect), "text": words("odds.ak.worse")},
        "notes": [note(m, words) for m in (*notes, Message("odds.ak.passes", facts, "morale"))],
        "charts": [_chart(words("ak.chart.result"), odds, words)],
    }


def _ready(match: Match[State], answers: Answers) -> list[Piece]:
    """The attacking units: activated, or else asked whether to fire at a moving target."""
    state = match.state
    units = [piece for piece in state.army(state.side) if piece.type.is_unit]
    if answers.get("opportunity"):
        state.side, state.phase = state.pieces["d1"].side, "opportunity"
        state.move = Move(("d1",))
    else:
        match.order(ActivateOrder("a1"))
    return units


def _close_in(state: State) -> None:
    for piece in state.army(state.side):
        state.shift(piece, TARGET)


def _card(match: Match[State], order: Order[State], words: Wording) -> JsonObject:
    game = cast(AfrikaKorps, match.game)
    names = {
        "side": dict(
            zip(game.sides, map(words, ("odds.attackers", "odds.defenders")), strict=True)
        ),
        "piece": {id: text.type_name(p.type, words) for id, p in game.scenario.pieces.items()},
    }
    words = replace(words, names=names)
    try:
        plan = match.plan(order)
    except Refusal as refusal:
        unnumbered = {**refusal.message.params, "hex": Message("odds.ak.that-hex")}
        return {"why": note(replace(refusal.message, params=unnumbered), words)}
    notes, lead = list(plan.notes()), words("ak.card.effect")
    if isinstance(plan, Assault):
        lead, chart = words("ak.card.effect-and-risk", chance=plan.danger()), game.scenario.charts
        odds = {
            "ak.chart.defenders": plan.attack.odds(chart.assault),
            "odds.ak.on-attackers": plan.defence.odds(chart.assault),
        }
    else:
        odds = {"ak.chart.result": plan.odds()}
    if any(key in RESULTS for chances in odds.values() for key in chances):
        notes.append(Message("ak.chart.key", {}, "results"))
    return {
        "lead": {"figure": words.percent(plan.effect()), "text": lead},
        "notes": [note(message, words) for message in notes],
        "charts": [_chart(words(title), _named(of, words), words) for title, of in odds.items()],
    }


def _named(odds: Mapping[str, Fraction], words: Wording) -> dict[str, Fraction]:
    return {key if key in RESULTS else words(f"ak.outcome.{key}"): p for key, p in odds.items()}


def _chart(title: str, odds: Mapping[str, Fraction], words: Wording) -> JsonObject:
    return {"title": title, "bars": [bar(label, chance, words) for label, chance in odds.items()]}


CALCULATIONS: Mapping[str, Calculation] = {
    "direct-fire": Calculation("print.ak.topic.direct-fire", forms.direct_fire, _direct_fire),
    "bombardment": Calculation("print.ak.topic.bombardment", forms.bombardment, _bombardment),
    "barrage": Calculation("odds.ak.barrage", forms.barrage, _barrage),
    "anti-tank": Calculation("print.ak.topic.anti-tank", forms.anti_tank, _anti_tank),
    "assault": Calculation("print.ak.topic.assault", forms.assault, _assault),
    "surrender": Calculation("print.ak.topic.surrender", forms.surrender, _surrender),
    "morale": Calculation("print.ak.topic.morale", forms.morale, _morale),
}
