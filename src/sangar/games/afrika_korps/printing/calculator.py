"""The odds calculator. It builds a position from a form, and words the plan of a real order."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from itertools import product
from typing import TypeAlias, cast

from sangar.core import Dice, JsonObject, Match, Message, Order, OrderContext, Refusal
from sangar.files.document import Document
from sangar.games.afrika_korps.files import nations, unit_list
from sangar.games.afrika_korps.files.scenario import read_scenario
from sangar.games.afrika_korps.game import GAME_ID, AfrikaKorps
from sangar.games.afrika_korps.rules import morale
from sangar.games.afrika_korps.rules.assault import Assault
from sangar.games.afrika_korps.rules.bombardment import MOST_BATTERIES
from sangar.games.afrika_korps.rules.charts import RESULTS
from sangar.games.afrika_korps.rules.hexes import name
from sangar.games.afrika_korps.rules.orders import (
    ActivateOrder,
    AirStrikeOrder,
    AntiTankOrder,
    AttackOrder,
    BarrageOrder,
    DemandOrder,
)
from sangar.games.afrika_korps.rules.pieces import MORALE_STATES, Piece, UnitType
from sangar.games.afrika_korps.rules.state import Move, State
from sangar.games.afrika_korps.views import text
from sangar.games.afrika_korps.views.text import type_name
from sangar.i18n import Wording
from sangar.interfaces.payloads import Card, Chart, bar, note
from sangar.interfaces.printing import Answers, Calculation, Field, Option, numbers

TARGET = 202
FURTHEST = 12
SLOTS = (1, 2, 3)
GUN_SITES = (101, 102, 301, 302)
"""For anti-aircraft guns near the target."""
ATTACKER, DEFENDER = "a", "d"
"""What the keys of each side's fields, and the ids of its pieces, start with."""


def _position(answers: Answers, *, visibility: int = FURTHEST, **more: object) -> Match[State]:
    """A match in the attackers' segment, with them `range` hexes south of the target.

    `more` adds keys to their side.
    """
    own = nations.built_in()[answers[f"{ATTACKER}1"].partition("/")[0]].side
    other = "axis" if own == "commonwealth" else "commonwealth"
    attackers = [*_piece_entries(answers, ATTACKER, TARGET + int(answers.get("range", 1)))]
    if answers.get("spotter"):
        attackers.append(_leader_entry("spotter", attackers[0]["nation"], TARGET - 1))
    guns = [
        {"nation": "italian", "type": "20mm", "at": name(hex)}
        for hex in GUN_SITES[: int(answers.get("guns", 0))]
    ]
    marked = {"hill": "higher", "wadi": "wadi", "town": "town"}
    markers = {marker: [TARGET] for marker, key in marked.items() if answers.get(key)}
    if work := {"entrenched": "entrenchment", "fort": "fort"}.get(answers.get("position", "")):
        markers[work] = [TARGET]
    scenario = {
        "game": GAME_ID,
        "turns": 1,
        "rules": {
            "surrender": True,
            "mixed_command": True,
            "night": bool(answers.get("night")),
            "visibility": visibility,
            "sandstorm_from": 1 if answers.get("sandstorm") else None,
        },
        "map": {"columns": 3, "rows": FURTHEST + 3, "areas": [{"hexes": [name(TARGET)]}]},
        "markers": {marker: [*map(name, hexes)] for marker, hexes in markers.items()},
        "sides": {
            own: {"pieces": attackers, **more},
            other: {"pieces": [*_piece_entries(answers, DEFENDER, TARGET), *guns]},
        },
    }
    match = Match.begin(read_scenario(Document("odds", scenario)), Dice.scripted([2, 1]))
    for piece in match.state.army(other):  # the player has judged that they are spotted
        match.state.put(piece._replace(exposed=True))
    return match


def _piece_entries(answers: Answers, side: str, hex: int) -> Iterator[JsonObject]:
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
        yield _leader_entry(f"{side}0", nation, hex) | bonuses | {"morale": int(morale)}


def _leader_entry(id: str, nation: str, hex: int) -> JsonObject:
    return {"id": id, "nation": nation, "type": "lieutenant", "at": name(hex)}


Form: TypeAlias = dict[str, list[Field]]
STRONGEST_BATTERY = 30
BEST_BONUS = 6
GROUND = ("wadi", "town", "higher")


def _direct_fire_form(words: Wording) -> Form:
    firers = _units(words, ATTACKER, "HMG", lambda type: bool(type.direct.full))
    ticks = _ticks(words, "direct-fire", *GROUND, "night", "sandstorm", "opportunity")
    return {
        words("odds.firers"): [*firers, *_leader_fields(words, ATTACKER, "fire")],
        words("odds.target"): _target(words),
        words("odds.ground"): [_range(words, "direct-fire"), _position_field(words), *ticks],
    }


def _bombardment_form(words: Wording) -> Form:
    guns = _units(words, ATTACKER, "25-pdr", lambda type: bool(type.bombard.full))
    spotted = _ticks(words, "bombardment", "spotted")
    return {
        words("odds.firers"): [*guns, *spotted],
        words("odds.target"): _shelled(words),
    }


def _barrage_form(words: Wording) -> Form:
    strengths = numbers(1, STRONGEST_BATTERY)
    batteries = [
        Field(
            f"battery{n}",
            words("odds.ak.battery", number=n),
            strengths if n == 1 else [Option("", words("odds.none")), *strengths],
            "16" if n == 1 else "",
            "bombardment",
        )
        for n in range(1, MOST_BATTERIES + 1)
    ]
    return {
        words("odds.firers"): batteries,
        words("odds.target"): _shelled(words),
    }


def _air_strike_form(words: Wording) -> Form:
    strength = Field("flight", words("odds.ak.flight"), numbers(1, 70), "21", "air-strikes")
    guns = Field("guns", words("odds.ak.guns"), numbers(0, len(GUN_SITES)), "0", "anti-aircraft")
    return {words("odds.attackers"): [strength], words("odds.target"): [*_shelled(words), guns]}


def _anti_tank_form(words: Wording) -> Form:
    gun = _units(words, ATTACKER, "2-pdr", lambda type: bool(type.anti_tank.full), 1)
    target = _units(words, DEFENDER, "M13/40", lambda type: type.armour is not None, 1)
    ticks = _ticks(words, "anti-tank", *GROUND, "night", "sandstorm", "opportunity", "crossfire")
    return {
        words("odds.firers"): gun,
        words("odds.target"): target[:1],
        words("odds.ground"): [_range(words, "anti-tank"), *ticks],
    }


def _assault_form(words: Wording) -> Form:
    attackers = _units(words, ATTACKER, "INF", lambda type: type.kind != "gun")
    leader = _leader_fields(words, ATTACKER, "fire", "rally", morale="9")
    inside = Field("inside", words("odds.ak.inside"), rule="assault")
    return {
        words("odds.attackers"): [*attackers, _morale_field(words, ATTACKER), *leader],
        words("odds.defenders"): _target(words, "fire"),
        words("odds.ground"): [
            _position_field(words),
            *_ticks(words, "assault", *GROUND),
            inside,
        ],
    }


def _surrender_form(words: Wording) -> Form:
    captors = [Option(id, words(f"odds.ak.captor.{id}")) for id in ("tank", "foot")]
    units = _units(words, DEFENDER, "INF", side="axis")
    return {
        words("odds.attackers"): [
            Field("captor", words("odds.ak.asked-by"), captors, "tank", "surrender")
        ],
        words("odds.defenders"): [
            *units,
            _morale_field(words, DEFENDER),
            *_leader_fields(words, DEFENDER, "rally"),
        ],
    }


def _morale_form(words: Wording) -> Form:
    checks = [Option(str(n), words(f"ak.result.{id}")) for n, id in enumerate(("M", "M1", "M2"))]
    states = [Option(state, words(f"ak.state.{state}")) for state in MORALE_STATES]
    rally = words("ak.modifier.rally")
    return {
        words("odds.unit"): [
            Field("check", words("odds.ak.check"), checks, "0", "results"),
            _morale_field(words, DEFENDER),
            Field(f"{DEFENDER}1-state", words("ak.column.state"), states, "good", "morale"),
            Field(f"{DEFENDER}-rally", rally, numbers(0, BEST_BONUS), "0", "morale"),
        ]
    }


def _shelled(words: Wording) -> list[Field]:
    return [*_target(words), _position_field(words), *_ticks(words, "towns", "town")]


def _target(words: Wording, *bonuses: str) -> list[Field]:
    return [
        *_units(words, DEFENDER, "INF"),
        _morale_field(words, DEFENDER),
        *_leader_fields(words, DEFENDER, *bonuses, "rally"),
    ]


def _units(
    words: Wording,
    prefix: str,
    first: str,
    able: Callable[[UnitType], bool] = lambda type: True,
    most: int = len(SLOTS),
    side: str | None = None,
) -> list[Field]:
    known = nations.built_in()
    types = [
        Option(
            f"{nation}/{entry.type.id}",
            words("odds.ak.type", type=type_name(entry.type, words), nation=known[nation].name),
            words.text(known[nation].name),
        )
        for (nation, _), entry in unit_list.built_in().items()
        if able(entry.type) and side in (None, known[nation].side)
    ]
    states, fields = list(_states(words)), []
    for slot in SLOTS[:most]:
        key, label = f"{prefix}{slot}", words("odds.ak.unit", number=slot)
        if slot == 1:
            fields.append(Field(key, label, types, _listed(prefix, first)))
        else:
            fields.append(Field(key, label, [Option("", words("odds.none")), *types]))
        fields.append(Field(f"{key}-state", words("ak.column.state"), states, "good", needs=key))
    return fields


def _states(words: Wording) -> Iterator[Option]:
    for state in MORALE_STATES:
        name = words(f"ak.state.{state}")
        yield Option(state, name)
        yield Option(f"{state}-reduced", f"½ {name}")


def _morale_field(words: Wording, prefix: str) -> Field:
    return Field(f"{prefix}-morale", words("print.ak.column.morale"), numbers(2, 12), "8", "morale")


def _leader_fields(words: Wording, prefix: str, *bonuses: str, morale: str = "") -> list[Field]:
    key = f"{prefix}-leader"
    leaders = [Option(str(n), words("ak.card.morale", morale=n)) for n in range(2, 13)]
    options = [Option("", words("odds.none")), *leaders]
    return [
        Field(key, words("ak.modifier.leader"), options, morale, "command"),
        *(
            Field(
                f"{prefix}-{id}",
                words(f"print.ak.column.{id}"),
                numbers(0, BEST_BONUS),
                "0",
                needs=key,
            )
            for id in bonuses
        ),
    ]


def _range(words: Wording, rule: str) -> Field:
    return Field("range", words("odds.ak.range"), numbers(1, FURTHEST), "2", rule)


def _position_field(words: Wording) -> Field:
    held = [Option(id, words(f"ak.modifier.{id}")) for id in ("dug-in", "entrenched", "fort")]
    options = [Option("", words("odds.in-the-open")), *held]
    return Field("position", words("odds.ak.position"), options, "", "positions")


def _ticks(words: Wording, rule: str, *reasons: str) -> list[Field]:
    return [Field(reason, words(f"ak.modifier.{reason}"), rule=rule) for reason in reasons]


def _listed(prefix: str, type: str) -> str:
    """The first such type of the side that attacks, or defends, when a form opens."""
    side, known = "commonwealth" if prefix == ATTACKER else "axis", nations.built_in()
    owners = (nation for nation, id in unit_list.built_in() if id == type.casefold())
    return next(f"{nation}/{type}" for nation in owners if known[nation].side == side)


def _direct_fire(answers: Answers, words: Wording) -> Card:
    match = _position(answers)
    firers = _activate(match, answers)
    return _card(match, AttackOrder.of("fire", TARGET, firers), words)


def _bombardment(answers: Answers, words: Wording) -> Card:
    unseen = {"range": "2", "spotter": "on"} if not answers["spotted"] else {}
    match = _position({**answers, **unseen}, visibility=1)
    return _card(match, AttackOrder.of("bombard", TARGET, _activate(match, answers)), words)


def _barrage(answers: Answers, words: Wording) -> Card:
    batteries = [int(n) for key, n in answers.items() if key.startswith("battery") and n]
    caller = {"a1": _listed(ATTACKER, "INF"), "range": "3", "spotter": "on"}
    match = _position({**answers, **caller}, offboard=batteries)
    return _card(match, BarrageOrder(TARGET), words)


def _air_strike(answers: Answers, words: Wording) -> Card:
    caller, air = (
        {"a1": _listed(ATTACKER, "INF"), "range": "3"},
        [{"strength": int(answers["flight"])}],
    )
    return _card(_position({**answers, **caller}, air=air), AirStrikeOrder(TARGET), words)


def _anti_tank(answers: Answers, words: Wording) -> Card:
    match = _position(answers)
    (firer,), state = _activate(match, answers), match.state
    if answers["crossfire"]:
        opposite = "d1", "another", state.scenario.grid.offset(firer.at, TARGET)
        state.this_turn = state.this_turn._replace(bearings=(opposite,))
    return _card(match, AntiTankOrder(state.pieces["d1"].id, firer.id), words)


def _assault(answers: Answers, words: Wording) -> Card:
    match = _position(answers)
    if answers["inside"]:
        _close_in(match.state)
    _activate(match, answers)
    party = match.state.army(match.state.side)
    return _card(match, AttackOrder.of("assault", TARGET, party), words)


def _surrender(answers: Answers, words: Wording) -> Card:
    on_foot = answers["captor"] == "foot"
    match = _position({**answers, "a1": _listed(ATTACKER, "INF" if on_foot else "Matilda")})
    if on_foot:
        _close_in(match.state)
    return _card(match, DemandOrder(TARGET), words)


def _morale(answers: Answers, words: Wording) -> Card:
    """A check is no order, so every throw of the dice is put through the rule."""
    state = _position(
        {**answers, "a1": _listed(ATTACKER, "INF"), "d1": _listed(DEFENDER, "INF"), "d-leader": "9"}
    ).state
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
        "title": "",
        "lead": {"figure": words.percent(effect), "text": words("odds.ak.worse")},
        "notes": [note(m, words) for m in (*notes, Message("odds.ak.passes", facts, "morale"))],
        "charts": [_chart(words("ak.chart.result"), odds, words)],
    }


def _activate(match: Match[State], answers: Answers) -> list[Piece]:
    """Activates the attackers, or offers them opportunity fire. Returns their units."""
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


def _card(match: Match[State], order: Order[State], words: Wording) -> Card:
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
        return {"title": "", "why": note(replace(refusal.message, params=unnumbered), words)}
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
        "title": "",
        "lead": {"figure": words.percent(plan.effect()), "text": lead},
        "notes": [note(message, words) for message in notes],
        "charts": [_chart(words(title), _named(of, words), words) for title, of in odds.items()],
    }


def _named(odds: Mapping[str, Fraction], words: Wording) -> dict[str, Fraction]:
    return {key if key in RESULTS else words(f"ak.outcome.{key}"): p for key, p in odds.items()}


def _chart(title: str, odds: Mapping[str, Fraction], words: Wording) -> Chart:
    return {"title": title, "bars": [bar(label, chance, words) for label, chance in odds.items()]}


CALCULATIONS: Mapping[str, Calculation] = {
    "direct-fire": Calculation("print.ak.topic.direct-fire", _direct_fire_form, _direct_fire),
    "bombardment": Calculation("print.ak.topic.bombardment", _bombardment_form, _bombardment),
    "barrage": Calculation("odds.ak.barrage", _barrage_form, _barrage),
    "air-strike": Calculation("odds.ak.air-strike", _air_strike_form, _air_strike),
    "anti-tank": Calculation("print.ak.topic.anti-tank", _anti_tank_form, _anti_tank),
    "assault": Calculation("print.ak.topic.assault", _assault_form, _assault),
    "surrender": Calculation("print.ak.topic.surrender", _surrender_form, _surrender),
    "morale": Calculation("print.ak.topic.morale", _morale_form, _morale),
}
