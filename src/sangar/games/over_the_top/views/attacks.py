"""A volley or a charge, with its odds, before the dice are thrown."""

from contextlib import suppress
from fractions import Fraction
from math import ceil

from sangar.core import JsonObject, Match, Message, Refusal, odds
from sangar.games.over_the_top import notation
from sangar.games.over_the_top.rules.army import RIFLE, WEAPONS, Unit, Weapon
from sangar.games.over_the_top.rules.charge import Charge, plan_charge
from sangar.games.over_the_top.rules.measuring import Point, gap, nearest
from sangar.games.over_the_top.rules.orders import ChargeOrder, ShootOrder
from sangar.games.over_the_top.rules.shooting import Volley, plan_volley
from sangar.games.over_the_top.rules.state import State
from sangar.games.over_the_top.views.payloads import AboutUnit
from sangar.i18n import Wording
from sangar.interfaces.payloads import bar, note
from sangar.interfaces.views import About

_TOO_THIN_TO_DRAW = Fraction(1, 200)


class _Aim(AboutUnit):
    target: str
    weapons: tuple[str, ...] | None = None
    """Left out, all that can fire."""


def aim(match: Match[State], about: About, words: Wording) -> JsonObject:
    state = match.state
    asked = _Aim.model_validate(about)
    unit, target = asked.unit_in(state), notation.unit_named(state, asked.target)
    title = {"title": words("ott.card.against", unit=unit.id, target=target.id), "side": unit.side}
    if state.phase == "combat":
        card = _charge(plan_charge(state, unit, target), words)
        return title | card | {"ghost": _in_contact(match, unit, target)}
    named = [weapon for weapon in WEAPONS.values() if weapon.id in (asked.weapons or ())]
    if asked.weapons is not None and not named:
        raise Refusal("shooting", "ott.card.no-weapon-ticked")
    return title | _volley(state, unit, target, named, words)


def _volley(
    state: State, unit: Unit, target: Unit, named: list[Weapon], words: Wording
) -> JsonObject:
    volley = plan_volley(state, unit, target, named)
    aimers = [unit.figures[shot.figures[0]] for shot in volley.shots]
    firing = {shot.weapon for shot in volley.shots}
    warning = _warning(volley)
    apart = ceil(min(gap(a, b) for a in unit.figures for b in target.figures))
    notes = [*volley.notes(), Message("ott.card.range", {"gap": apart}, "measuring")]
    return {
        "why": warning and note(warning, words),
        "lead": {"figure": words.percent(volley.effect()), "text": words("ott.card.effect")},
        "notes": [note(message, words) for message in notes],
        "charts": [_losses_chart("ott.chart.kills", volley.odds(), words)],
        "orders": [notation.write(ShootOrder(unit.id, target.id, tuple(named)))],
        "confirm": words("ott.button.fire"),
        "lines": [(figure, nearest(figure, target.figures)) for figure in aimers],
        "weapons": [
            {"id": weapon.id, "name": words(f"ott.roll.{weapon.id}"), "on": weapon in firing}
            for weapon in _able(state, unit, target)
        ],
    }


def _warning(volley: Volley) -> Message | None:
    if not volley.effect():
        return Message("ott.card.futile", {}, "cover")
    riflemen = {shot.figures[0] for shot in volley.shots if shot.weapon == RIFLE}
    teams = [weapon.id for weapon, crew in volley.unit.crews() if not riflemen.isdisjoint(crew)]
    if not teams:
        return None
    return Message("ott.card.crew-fires-rifles", {"weapons": [*dict.fromkeys(teams)]}, "shooting")


def _able(state: State, unit: Unit, target: Unit) -> list[Weapon]:
    able = []
    for weapon in dict.fromkeys((RIFLE, *unit.teams)):
        with suppress(Refusal):
            plan_volley(state, unit, target, [weapon])
            able.append(weapon)
    return able


def melee_results(charge: Charge) -> dict[str, Fraction]:
    results = dict.fromkeys(("won", "even", "lost"), Fraction(0))
    for (taken, dealt), chance in charge.odds().items():
        results[charge.melee.result(taken, dealt)] += chance
    return results


def _charge(charge: Charge, words: Wording) -> JsonObject:
    melee, results = charge.melee, melee_results(charge)
    bars = [bar(words(f"ott.chart.{result}"), p, words) for result, p in results.items()]
    return {
        "lead": {"figure": words.percent(results["won"]), "text": words("ott.card.to-win")},
        "notes": [note(message, words) for message in charge.notes()],
        "charts": [
            {"title": words("ott.chart.melee"), "bars": bars},
            _losses_chart("ott.chart.kills", melee.defender_losses(), words),
            _losses_chart("ott.chart.losses", melee.charger_losses(), words),
        ],
        "orders": [notation.write(ChargeOrder(melee.charger.id, melee.defender.id))],
        "confirm": words("ott.button.charge"),
        "lines": [(charge.start, charge.aim)],
        "weapons": [],
    }


def _in_contact(match: Match[State], unit: Unit, target: Unit) -> list[Point]:
    """Where the chargers would meet the enemy. No die has a say in that."""
    charges, *_ = match.fork().order(notation.write(ChargeOrder(unit.id, target.id)))
    return [(x, y) for x, y in charges.params["to"]]


def _losses_chart(title: str, losses: odds.Counts, words: Wording) -> JsonObject:
    """A bar for each number of losses. The long, thin tail shares the last one."""
    last = max(count for count, chance in losses.items() if chance >= _TOO_THIN_TO_DRAW)
    bars = [
        bar(f"{count}+" if count == last < max(losses) else str(count), chance, words)
        for count, chance in odds.capped(losses, last).items()
    ]
    return {"title": words(title, mean=words.number(odds.mean(losses))), "bars": bars}
