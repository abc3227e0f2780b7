"""The odds of a volley, a charge or a test, from two units set out on a small table."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeAlias, cast

from sangar.core import Dice, Match, Message, Refusal, odds
from sangar.files.document import Document
from sangar.games.over_the_top.files.scenario import read_scenario, with_types
from sangar.games.over_the_top.files.schema import LARGEST_TABLE
from sangar.games.over_the_top.files.type_lists import LISTS, built_in
from sangar.games.over_the_top.game import GAME_ID, OverTheTop
from sangar.games.over_the_top.notation import type_names
from sangar.games.over_the_top.rules import morale
from sangar.games.over_the_top.rules.army import Purchase, Unit, crewmen
from sangar.games.over_the_top.rules.bombardment import described, shelling_of
from sangar.games.over_the_top.rules.markers import BOMBARDMENTS, Template
from sangar.games.over_the_top.rules.measuring import BASE, centre
from sangar.games.over_the_top.rules.state import Phase, State
from sangar.games.over_the_top.rules.terrain import CLASSES, KINDS
from sangar.games.over_the_top.rules.type_list import TypeList, Weapon
from sangar.games.over_the_top.views.attacks import attack, losses_chart
from sangar.games.over_the_top.views.bombardments import shelling_note
from sangar.games.over_the_top.views.payloads import AboutAttack
from sangar.games.over_the_top.views.type_text import list_name
from sangar.i18n import Wording
from sangar.interfaces.payloads import Card, bar, note
from sangar.interfaces.printing import Answers, Calculation, Calculator, Field, Option, numbers

Form: TypeAlias = dict[str, Sequence[Field]]
FIRING_GAP = 375
"""Used if every weapon that fires can reach so far, and needs no more."""
CHARGING_RANGE = 60
"""Between centres."""
_TARGET_Y = 100


def _volley_form(types: TypeList, words: Wording) -> Form:
    def count(key: str, weapon: Weapon, most: int, default: int = 0) -> Field:
        label = words.text(weapon.log_name or weapon.name)
        return Field(f"{key}-{weapon.id}", label, numbers(0, most), str(default), "shooting")

    kinds = list(types.units.values())
    own = {kind.weapon: max(k.size for k in kinds if k.weapon == kind.weapon) for kind in kinds}
    fields = [
        count("own", weapon, most, min(most, 8) if weapon == kinds[0].weapon else 0)
        for weapon, most in own.items()
    ]
    for weapon in types.team_weapons.values():
        if most := max(kind.most_teams * kind.may_take(weapon) for kind in kinds):
            fields.append(count("team", weapon, most))
    house_rule = Field("shots", words("ott.switch.cover_removes"), rule="house-rules")
    target = [_type(types, words, "d"), _figures(types, words, "d"), _cover(words), house_rule]
    return {words("odds.ott.firing"): fields, words("odds.target"): target}


def _melee_form(types: TypeList, words: Wording) -> Form:
    def unit(id: str) -> list[Field]:
        return [_type(types, words, id), _figures(types, words, id), _leader(words, id, "melee")]

    broken = Field("broken", words("ott.text.state.broken"), rule="melee")
    deadly = Field("deadly", words("ott.switch.melee_hits_kill"), rule="house-rules")
    return {
        words("odds.attackers"): unit("a"),
        words("odds.defenders"): [*unit("d"), _cover(words), broken, deadly],
    }


def _morale_form(types: TypeList, words: Wording) -> Form:
    fields = [_type(types, words, "d"), _cover(words), _leader(words, "d", "morale")]
    return {words("odds.unit"): fields}


def _bombardment_form(types: TypeList, words: Wording) -> Form:
    kinds = [
        Option(id, words(f"ott.bombardment.name.{id}"))
        for id, kind in BOMBARDMENTS.items()
        if kind.dice
    ]
    kind = Field("kind", words("ott.text.column.kind"), kinds, kinds[0].value, "bombardments")
    target = [_type(types, words, "d"), _figures(types, words, "d"), _cover(words)]
    return {words("odds.ott.firing"): [kind], words("odds.target"): target}


def _type(types: TypeList, words: Wording, side: str) -> Field:
    options = [Option(id, words.text(kind.name)) for id, kind in types.units.items()]
    return Field(f"{side}-type", words("ott.text.column.unit"), options, options[0].value, "army")


def _figures(types: TypeList, words: Wording, side: str) -> Field:
    most = max(kind.size for kind in types.units.values())
    options = [Option("", words("odds.ott.all-figures")), *numbers(1, most)]
    return Field(f"{side}-figures", words("ott.text.column.strength"), options)


def _leader(words: Wording, side: str, rule: str) -> Field:
    return Field(f"{side}-leader", words("ott.text.column.leader"), rule=rule)


def _cover(words: Wording) -> Field:
    kinds = [
        Option(id, words(f"ott.terrain.{id}"), words(f"ott.class.{grade.id}"))
        for grade in CLASSES.values()
        for id, kind in KINDS.items()
        if kind.usual_class == grade and kind.gives_cover
    ]
    options = [Option("", words("odds.in-the-open")), *kinds]
    return Field("cover", words("odds.ott.cover"), options, "", "cover")


def _volley(types: TypeList, answers: Answers, words: Wording) -> Card:
    own, teams = (
        [
            arm
            for id, arm in types.weapons.items()
            for _ in range(int(answers.get(f"{key}-{id}", 0)))
        ]
        for key in ("own", "team")
    )
    figures = len(own) + crewmen(teams)
    if not figures:
        raise Refusal("shooting", "odds.ott.nobody-fires")
    able = (
        Purchase(kind, teams=tuple(teams))
        for kind in types.units.values()
        if kind.size >= figures and {*own} <= {kind.weapon}
    )
    bought = next((bought for bought in able if not bought.faults()), None)
    if bought is None:
        raise Refusal("army", "odds.ott.no-such-unit")
    firing = [*own, *teams]
    gap = min(FIRING_GAP, *(weapon.range or FIRING_GAP for weapon in firing))
    gap = max(gap, *(weapon.least_range for weapon in firing))
    # All at one point, so that a short range reaches from every figure.
    firers = Unit("a", "a", bought, ((100, _TARGET_Y + BASE + gap),) * figures)
    return _card(_position(types, answers, "shooting", firers), words)


def _melee(types: TypeList, answers: Answers, words: Wording) -> Card:
    attackers = _unit(types, answers, "a", CHARGING_RANGE)
    card = _card(_position(types, answers, "combat", attackers), words)
    # How far the charge goes is our own arrangement, and not what was asked.
    return card | {
        "notes": [
            line
            for line in card.get("notes", ())
            if line["rule"] in ("melee", "traits", "house-rules")
        ]
    }


def _morale(types: TypeList, answers: Answers, words: Wording) -> Card:
    state = _position(types, answers, "combat", _unit(types, {}, "a", FIRING_GAP + BASE)).state
    bonuses = morale.modifiers(state, state.units["d"])
    passes = odds.chance_of(need := morale.need(bonuses))
    notes = [bonus.message("morale") for bonus in bonuses]
    notes.append(Message("ott.card.morale", {"need": need}, "morale"))
    chances = {"ott.text.state.steady": passes, "ott.text.state.broken": 1 - passes}
    bars = [bar(words(code), chance, words) for code, chance in chances.items()]
    return {
        "title": "",
        "lead": {"figure": words.percent(1 - passes), "text": words("odds.ott.fails")},
        "notes": [note(message, words) for message in notes],
        "charts": [{"title": words("print.ott.topic.morale"), "bars": bars}],
    }


def _bombardment(types: TypeList, answers: Answers, words: Wording) -> Card:
    state = _position(types, answers, "movement", _unit(types, {}, "a", FIRING_GAP + BASE)).state
    kind, target = BOMBARDMENTS[answers["kind"]], state.units["d"]
    # All at one point, so that a unit of any size is under the template.
    at = centre(target.figures)
    shelling = shelling_of(
        state, Template(kind, "a", at, (0, -1)), target.at([at] * target.strength)
    )
    assert shelling
    losses, words = shelling.odds(), replace(words, names={"piece": {"d": words("odds.target")}})
    return {
        "title": "",
        "lead": {"figure": words.percent(1 - losses[0]), "text": words("ott.card.effect")},
        "notes": [note(message, words) for message in (shelling_note(shelling), described(kind))],
        "charts": [losses_chart("ott.chart.kills", losses, words)],
    }


def _unit(types: TypeList, answers: Answers, id: str, distance: int) -> Unit:
    """A unit in one rank, `distance` south of the target."""
    kind = types.units[answers.get(f"{id}-type") or types.cheapest.id]
    bought = Purchase(kind, bool(answers.get(f"{id}-leader")))
    count = int(answers.get(f"{id}-figures") or kind.size)
    if count > kind.size:
        params = {"type": kind.name, "size": kind.size, "found": count}
        raise Refusal("army", "ott.file.figure-count", **params)
    for fault in bought.faults():
        raise Refusal("army", fault.code, **fault.params)
    figures = tuple((100 + (BASE + 1) * n, _TARGET_Y + distance) for n in range(count))
    return Unit(id, id, bought, figures)


def _position(types: TypeList, answers: Answers, phase: Phase, attackers: Unit) -> Match[State]:
    around = [[5, 8], [70, 8], [70, 12], [5, 12]]
    scenario = {
        "game": GAME_ID,
        "points": types.cheapest.points,
        "table": [LARGEST_TABLE, LARGEST_TABLE],
        "terrain": [{"kind": answers["cover"], "outline": around}] if answers["cover"] else [],
        "rules": {
            "cover_removes": "shots" if answers.get("shots") else "hits",
            "melee_hits_kill": bool(answers.get("deadly")),
        },
        "sides": {
            id: {"edge": edge, "units": [{"id": id, "type": types.cheapest.id}]}
            for id, edge in (("a", "south"), ("d", "north"))
        },
    }
    match = Match.begin(
        read_scenario(Document("odds", with_types(scenario, types))), Dice.scripted([])
    )
    match.state.put(attackers)
    match.state.put(_unit(types, answers, "d", 0)._replace(broken=bool(answers.get("broken"))))
    match.state.side, match.state.phase = "a", phase
    return match


def _card(match: Match[State], words: Wording) -> Card:
    pieces = {"a": words("odds.attackers"), "d": words("odds.defenders")}
    names = {**type_names(match.state.scenario.types, words), "piece": pieces}
    card = attack(match, AboutAttack(unit="a", target="d"), replace(words, names=names))
    shown = {key: value for key, value in card.items() if key in ("why", "lead", "notes", "charts")}
    return cast(Card, {"title": "", **shown})


def _answered(
    calculate: Callable[[TypeList, Answers, Wording], Card],
    types: TypeList,
    answers: Answers,
    words: Wording,
) -> Card:
    try:
        return calculate(types, answers, words)
    except Refusal as refusal:
        return {"title": "", "why": note(refusal.message, words)}


def _calculations(types: TypeList) -> dict[str, Calculation]:
    kinds = {
        "volley": ("print.ott.topic.shooting", _volley_form, _volley),
        "melee": ("print.ott.topic.melee", _melee_form, _melee),
        "morale": ("print.ott.topic.morale", _morale_form, _morale),
        "bombardment": ("ott.bombardment.title", _bombardment_form, _bombardment),
    }
    return {
        id: Calculation(title, partial(form, types), partial(_answered, calculate, types))
        for id, (title, form, calculate) in kinds.items()
    }


def calculators(game: OverTheTop | None, words: Wording) -> dict[str, Calculator]:
    """One for each list of types, with the scenario's first."""
    lists = {id: built_in(id) for id in LISTS}
    if game:
        types = game.scenario.types
        lists = {types.id if types == built_in(types.id) else "own": types} | lists
    return {
        id: Calculator(
            list_name(id, words) if id in LISTS else words("ott.types.own-list"),
            _calculations(types),
        )
        for id, types in lists.items()
    }


CALCULATIONS: Mapping[str, Calculation] = _calculations(built_in())
