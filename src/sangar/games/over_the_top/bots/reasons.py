"""The sentence that says why a bot gives an order. It names no unit that has never been seen."""

from collections.abc import Sequence

from sangar.core import Message, odds
from sangar.games.over_the_top.bots.attacks import Fire, Target, kills_of
from sangar.games.over_the_top.bots.battle import Battle
from sangar.games.over_the_top.bots.belief import GUESS
from sangar.games.over_the_top.bots.bombardments import Call
from sangar.games.over_the_top.bots.decisions import FEATURES
from sangar.games.over_the_top.bots.ground import Array
from sangar.games.over_the_top.bots.tactics import Tactics
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.charge import Charge
from sangar.games.over_the_top.rules.state import State

_LIKELY = 0.4
_MOST_NAMED = 4
_REASONS = {
    feature: code
    for code, features in {
        "ott.reason.to-fire": ("fire", "fire_from_cover"),
        "ott.reason.to-fire-later": ("fire_to_come",),
        "ott.reason.to-charge": ("charge", "charge_holder"),
        "ott.reason.safer": ("danger", "exposure", "in_sight"),
        "ott.reason.out-of-reach": ("charged",),
        "ott.reason.cover": ("cover",),
        "ott.reason.marches": ("progress", "in_time", "not_too_late", "within_a_move", "holds"),
        "ott.reason.enters": ("contests",),
        "ott.reason.closes": ("closes", "close_quarters"),
        "ott.reason.together": ("together",),
    }.items()
    for feature in features
}


def place_name(battle: Battle, goal: int) -> object:
    found = battle.goals.all[goal]
    if found.objective is None:
        return Message("ott.reason.exit-edge", {"edge": found.exit and found.exit.edge})
    name = battle.scenario.objectives[found.objective].name
    return name or Message("ott.victory.objective", {"number": found.objective + 1})


def _enemy_name(id: str) -> Message:
    if id.startswith(GUESS):
        return Message("ott.reason.unseen-enemy")
    return Message("ott.text.unit", {"unit": id})


def for_move(tactics: Tactics, unit: int, post: int, changes: Array, weights: Array) -> Message:
    """`changes` has how much each feature improves, over staying. The weightiest is named."""
    battle = tactics.forecast.battle
    params: dict[str, object] = {"unit": battle.units[unit].id}
    totals = dict.fromkeys(_REASONS.values(), 0.0)
    for name, change, weight in zip(FEATURES, changes.tolist(), weights.tolist(), strict=True):
        if change > 0 and name in _REASONS:
            totals[_REASONS[name]] += change * weight
    code = (
        max(totals, key=totals.__getitem__) if max(totals.values()) > 0 else "ott.reason.position"
    )
    if code == "ott.reason.position" and changes[FEATURES.index("closes")] < 0:
        code = "ott.reason.distance"
    if code in ("ott.reason.marches", "ott.reason.enters"):
        worth = tactics.forecast.stakes(battle.sides.index(battle.units[unit].side)).worth
        entered = worth * (battle.goals.posts[:, post] & ~tactics.forecast.inside[:, unit, 0])
        is_new = (entered * ~battle.goals.is_exit).any()
        goal = int(entered.argmax()) if is_new else tactics.goal(unit).item()
        code = "ott.reason.enters" if is_new else "ott.reason.marches"
        return Message(code, params | {"place": place_name(battle, goal)})
    target, later, threat, nearest = tactics.enemies_at(unit, post)
    enemy = {
        "ott.reason.to-fire": target,
        "ott.reason.to-fire-later": later,
        "ott.reason.safer": threat,
    }
    return Message(code, params | {"enemy": _enemy_name(battle.units[enemy.get(code, nearest)].id)})


def for_hurrying(battle: Battle, unit: Unit, goal: int) -> Message:
    return Message("ott.reason.hurries", {"unit": unit.id, "place": place_name(battle, goal)})


def for_closing(unit: Unit, enemy: Unit) -> Message:
    return Message("ott.reason.closes", {"unit": unit.id, "enemy": _enemy_name(enemy.id)})


def for_deployment(tactics: Tactics, unit: int, *, in_cover: bool) -> Message:
    battle = tactics.forecast.battle
    params: dict[str, object] = {"unit": battle.units[unit].id}
    code = "ott.reason.deploys-in-cover" if in_cover else "ott.reason.deploys"
    if not tactics.has_goal(unit)[0]:
        return Message(code, params | {"place": Message("ott.reason.the-enemy")})
    return Message(code, params | {"place": place_name(battle, tactics.goal(unit).item())})


def for_volley(fire: Fire, target: Target) -> Message:
    volley = fire.volley
    mean, at_least = kills_of(volley.pool, volley.hits_lost, volley.target.strength)
    params = {"unit": volley.unit.id, "target": volley.target.id, "chance": at_least[1]}
    tests = at_least[min(int(target.to_a_test), volley.target.strength)]
    if at_least[-1] >= _LIKELY:
        return Message("ott.reason.destroys", params | {"chance": at_least[-1]})
    if target.morale_test > 0 and tests >= _LIKELY:
        return Message("ott.reason.forces-test", params | {"chance": tests})
    if fire.weapons:
        return Message("ott.reason.splits", params)
    return Message(
        "ott.reason.holder" if target.stake and mean else "ott.reason.best-target", params
    )


def for_charge(battle: Battle, charge: Charge) -> Message:
    melee = charge.melee
    taken, dealt = (_floats(each) for each in (melee.charger_losses(), melee.defender_losses()))
    wins = sum(p * q for a, p in taken for b, q in dealt if melee.result(a, b) == "won")
    params = {"unit": melee.charger.id, "target": melee.defender.id, "chance": wins}
    for n, goal in enumerate(battle.goals.all):
        if goal.objective is not None and goal.has(melee.defender.figures):
            return Message("ott.reason.drives-out", params | {"place": place_name(battle, n)})
    return Message("ott.reason.charges", params)


def _floats(counts: odds.Counts) -> list[tuple[int, float]]:
    return [(count, float(chance)) for count, chance in counts.items()]


def for_call(call: Call) -> Message:
    kind = call.template.kind
    code = (
        "ott.reason.smoke"
        if not kind.dice
        else "ott.reason.gas"
        if kind.lingers
        else "ott.reason.barrage"
    )
    return Message(code, {"enemy": _enemy_name(call.near)})


def for_ending(state: State, idle: Sequence[Unit]) -> Message:
    """`idle` has the units that could still act in this phase, and will not."""
    if not idle:
        return Message("ott.reason.all-done")
    code = {"movement": "ott.reason.stays", "shooting": "ott.reason.holds-fire"}
    ids = [unit.id for unit in idle[:_MOST_NAMED]]
    return Message(code.get(state.phase, "ott.reason.no-charge"), {"units": ids})
