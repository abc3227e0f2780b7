"""Previews of volleys and charges, with their odds."""

from contextlib import suppress
from fractions import Fraction
from math import ceil

from sangar.core import Match, Message, Refusal, odds
from sangar.games.over_the_top import notation
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.charge import Charge, plan_charge
from sangar.games.over_the_top.rules.fog_of_war import is_concealed
from sangar.games.over_the_top.rules.measuring import Point, gap, nearest
from sangar.games.over_the_top.rules.orders import ChargeOrder, ShootOrder
from sangar.games.over_the_top.rules.shooting import Volley, plan_volley
from sangar.games.over_the_top.rules.state import State
from sangar.games.over_the_top.rules.type_list import Weapon
from sangar.games.over_the_top.views.payloads import AboutAttack, AttackPreview
from sangar.i18n import Wording
from sangar.interfaces.payloads import Chart, bar, note

_LEAST_CHANCE_DRAWN = Fraction(1, 200)


def attack(match: Match[State], about: AboutAttack, words: Wording) -> AttackPreview:
    state = match.state
    unit, target = (notation.unit_named(state, id) for id in (about.unit, about.target))
    if state.phase == "combat":
        return _charge(match, unit, target, words)
    named = [
        weapon
        for weapon in state.scenario.types.weapons.values()
        if weapon.id in (about.weapons or ())
    ]
    if about.weapons is not None and not named:
        raise Refusal("shooting", "ott.card.no-weapon-ticked")
    return _volley(state, unit, target, named, words)


def pairing(unit: Unit, target: Unit, words: Wording) -> str:
    names = words.names["piece"]
    return words("ott.card.against", unit=names[unit.id], target=names[target.id])


def _volley(
    state: State, unit: Unit, target: Unit, named: list[Weapon], words: Wording
) -> AttackPreview:
    volley = plan_volley(state, unit, target, named)
    aimers = [unit.figures[shot.figures[0]] for shot in volley.shots]
    firing = {shot.weapon for shot in volley.shots}
    apart = ceil(min(gap(a, b) for a in unit.figures for b in target.figures))
    notes = [*volley.notes(), Message("ott.card.range", {"gap": apart}, "measuring")]
    if state.scenario.rules.fog_of_war and is_concealed(state, unit):
        notes.append(Message("ott.card.firing-reveals", {}, "fog-of-war"))
    preview: AttackPreview = {
        "title": pairing(unit, target, words),
        "side": unit.side,
        "piece": unit.id,
        "lead": {"figure": words.percent(volley.effect()), "text": words("ott.card.effect")},
        "notes": [note(message, words) for message in notes],
        "charts": [losses_chart("ott.chart.kills", volley.odds(), words)],
        "orders": [notation.write(ShootOrder(unit.id, target.id, tuple(named)))],
        "confirm": words("ott.button.fire"),
        "lines": [(figure, nearest(figure, target.figures)) for figure in aimers],
        "weapons": [
            {
                "id": weapon.id,
                "name": words.text(weapon.log_name or weapon.name),
                "on": weapon in firing,
            }
            for weapon in _usable_weapons(state, unit, target)
        ],
    }
    if warning := _warning(volley):
        preview["why"] = note(warning, words)
    return preview


def _warning(volley: Volley) -> Message | None:
    if not volley.effect():
        if volley.target.bought.type.armour:
            return Message("ott.trait.futile", {}, "traits")
        return Message("ott.card.futile", {}, "cover")
    riflemen = {
        shot.figures[0]
        for shot in volley.shots
        if len(shot.figures) == 1 and shot.weapon == volley.unit.weapon
    }
    teams = [weapon.id for weapon, crew in volley.unit.crews() if not riflemen.isdisjoint(crew)]
    if not teams:
        return None
    return Message("ott.card.crew-fires-rifles", {"weapons": [*dict.fromkeys(teams)]}, "shooting")


def _usable_weapons(state: State, unit: Unit, target: Unit) -> list[Weapon]:
    usable = []
    for weapon in dict.fromkeys((unit.weapon, *unit.teams)):
        with suppress(Refusal):
            plan_volley(state, unit, target, [weapon])
            usable.append(weapon)
    return usable


def melee_results(charge: Charge) -> dict[str, Fraction]:
    results = dict.fromkeys(("won", "even", "lost"), Fraction(0))
    for (taken, dealt), chance in charge.odds().items():
        results[charge.melee.result(taken, dealt)] += chance
    return results


def _charge(match: Match[State], unit: Unit, target: Unit, words: Wording) -> AttackPreview:
    charge = plan_charge(match.state, unit, target)
    melee, results = charge.melee, melee_results(charge)
    bars = [bar(words(f"ott.chart.{result}"), p, words) for result, p in results.items()]
    return {
        "title": pairing(unit, target, words),
        "side": unit.side,
        "piece": unit.id,
        "lead": {"figure": words.percent(results["won"]), "text": words("ott.card.to-win")},
        "notes": [note(message, words) for message in charge.notes()],
        "charts": [
            {"title": words("ott.chart.melee"), "bars": bars},
            losses_chart("ott.chart.kills", melee.defender_losses(), words),
            losses_chart("ott.chart.losses", melee.charger_losses(), words),
        ],
        "orders": [notation.write(ChargeOrder(unit.id, target.id))],
        "confirm": words("ott.button.charge"),
        "lines": [(charge.start, charge.aim)],
        "weapons": [],
        "ghost": _in_contact(match, unit, target),
    }


def _in_contact(match: Match[State], unit: Unit, target: Unit) -> list[Point]:
    """Where the chargers would meet the enemy, which does not depend on the dice."""
    charges, *_ = match.fork().order(ChargeOrder(unit.id, target.id))
    return [(x, y) for x, y in charges.params["to"]]


def losses_chart(title: str, losses: odds.Counts, words: Wording, **about: str) -> Chart:
    """A bar for each number of losses. The unlikely high numbers share the last bar."""
    last = max(count for count, chance in losses.items() if chance >= _LEAST_CHANCE_DRAWN)
    bars = [
        bar(f"{count}+" if count == last < max(losses) else str(count), chance, words)
        for count, chance in odds.capped(losses, last).items()
    ]
    return {"title": words(title, mean=words.number(odds.mean(losses)), **about), "bars": bars}
