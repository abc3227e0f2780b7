"""Plays the turns of a forecast: activations, opportunity fire, shells, demands and melees."""

import numpy as np

from sangar.games.afrika_korps.bots.forecast.actions import Activation
from sangar.games.afrika_korps.bots.forecast.copies import DEMAND, MELEE, SECOND_MELEE, Copies
from sangar.games.afrika_korps.bots.forecast.hexes import RANGES, Array
from sangar.games.afrika_korps.bots.forecast.odds import (
    COVERS,
    HIDDEN,
    IS_DEMORALISED,
    LINES,
    column,
)
from sangar.games.afrika_korps.bots.forecast.roster import OURS, THEIRS
from sangar.games.afrika_korps.bots.forecast.score import Score
from sangar.games.afrika_korps.rules.stacking import MOST

_PER_INITIATIVE = 0.05
"""What each point of it adds to the chance of acting before the enemy."""
_CUT_SHORT = 0.08
"""The chance that limited intelligence ends a turn before a team has acted."""
_SPILL = 1.3
"""What the others in the target's hex add to the strength of shells."""


def play(copies: Copies, turns: int) -> Array:
    """So many, with the present one, or to the end of the game. Returns our lead in each copy."""
    c, b, score = copies, copies.battle, Score(copies)
    for _ in range(min(turns, b.state.scenario.turns - c.turn + 1)):
        c.begin_turn()
        _activate(c)
        for side in (THEIRS, OURS) if c.turn % 2 else (OURS, THEIRS):
            Activation(c, side).fire(at_movers=True)
            _shell(c, side)
        _demand(c)
        _fight(c)
        c.digging += ~c.is_spent
        c.update_control()
        _send_on(c)
        score.judge_turn()
        c.end_turn()
    return score.margin()


def _activate(c: Copies) -> None:
    """Half of one side's teams act before the other side, and half after it."""
    b, scenario = c.battle, c.battle.state.scenario
    side = (c.turn - b.state.turn) % 2
    dice = c.shared_dice(b.team.max() + 2)
    if scenario.rules.limited_intelligence and c.turn > b.state.turn:
        c.is_spent |= (c.shared_dice(len(dice)) < _CUT_SHORT)[b.team]
    ours, theirs = (scenario.sides[b.sides[n].side].initiative for n in (side, 1 - side))
    early = dice[b.team[b.armies[side]]] + dice[-1] < 1 + _PER_INITIATIVE * (ours - theirs)
    Activation(c, side, early).act()
    Activation(c, 1 - side).act()
    Activation(c, side, ~early).act()


def _shell(c: Copies, side: int) -> None:
    """Batteries, and the guns that have found no other target, fire at what a leader spots."""
    b, v, odds, army = c.battle, c.variants, c.odds, c.battle.armies[side]
    guns = army.start + np.flatnonzero(v.bombard_range[b.afoot[army]])
    barrages = b.barrages(side, c.turn)
    if not (barrages or len(guns)) or not len(b.spotters[side]):
        return
    enemies = c.enemies(side, c.occupants(side))
    variant, lines = np.divmod(enemies.as_target, LINES)
    apart = (c.lines.to.take(c.at[b.spotters[side], None] * b.size + enemies.at) % RANGES).min(0)
    is_spotted = odds.is_spotted.take(apart + (lines >= HIDDEN) * HIDDEN)
    cover = np.minimum(lines // RANGES % COVERS, 1)
    columns, dice = odds.charts.bombardment.columns, c.shared_dice(len(guns) + len(barrages))
    usual = odds.harm[odds.bombardment + len(columns) // 2]
    prizes = usual.take(variant) * enemies.worth * is_spotted / (1 + cover)
    salvos = [(np.array(strength), prizes) for strength in barrages]
    for gun in guns:
        ranges = c.lines.apart.take(c.at[gun] * b.size + enemies.at)
        in_range = ranges <= v.bombard_range[b.afoot[gun]]
        salvos.append((v.bombard.take(c.variant[gun]) * ~c.is_spent[gun], prizes * in_range))
    targets, attacks = [], []
    for strength, values in salvos:
        best = values.argmax(0)
        attack = odds.bombardment + column(columns, strength * _SPILL, -cover[best, c.each])
        attacks.append(attack * (values[best, c.each] * strength > 0))
        targets.append((best + b.armies[1 - side].start) * c.count + c.each)
    has_fired = np.array(attacks)[len(barrages) :] > 0
    c.is_exposed[guns] |= has_fired
    c.is_spent[guns] |= has_fired
    c.strike(np.concatenate(targets), np.concatenate(attacks), dice.ravel())


def _demand(c: Copies) -> None:
    b, v = c.battle, c.variants
    if not v.demands.any() or not v.yields.any():
        return
    asked = np.flatnonzero(v.yields.take(c.variant) & (c.variant > 0))
    tanks = np.flatnonzero(v.demands.take(c.variant).any(1))
    at = np.where(v.demands.take(c.variant[tanks]), c.at[tanks], b.off_map)[:, asked % c.count]
    asked = asked[(c.lines.apart.take(at * b.size + c.at.take(asked)) <= 1).any(0)]
    steps = v.steps.take(c.variant.take(asked))
    c.strike(asked, np.full(len(asked), c.odds.demand), c.dice(DEMAND, asked))
    if not b.state.scenario.rules.prisoners_count:
        c.prisoners.put(asked, steps * (c.variant.take(asked) == 0))


def _fight(c: Copies) -> None:
    """Each side that assaults a hex makes both roll once."""
    if not c.is_assaulting.any():
        return
    b, v, values = c.battle, c.variants, c.odds.charts.values
    blows: list[tuple[Array, Array, Array]] = []
    for side, army in enumerate(b.armies):
        engaged = c.occupants(1 - side).take(c.at[army] + c.each * b.size)
        actors = np.flatnonzero(engaged) + army.start * c.count
        copies, at, enemy = actors % c.count, c.at.take(actors), b.armies[1 - side]
        is_friend, is_foe = (c.at[each][:, copies] == at for each in (army, enemy))
        friends, foes = c.variant[army][:, copies] * is_friend, c.variant[enemy][:, copies] * is_foe
        attacks = (c.is_assaulting[army][:, copies] & is_friend).any(0)
        defends = (assaulting := c.is_assaulting[enemy][:, copies] & is_foe).any(0)
        cover = c.cover(c.variant.take(actors), at, c.digging.take(actors))
        # Those who are dug in fire first, which is worth about a column.
        ground = np.where(cover > 1, values["assault-entrenched"], -cover) - b.is_sheltered.take(at)
        shift = ground * (assaulting & c.has_moved[enemy][:, copies]).any(0)
        shift += (v.is_led.take(foes) & is_foe & ~v.is_closed.take(foes)).any(0)
        shift += (v.morale.take(foes) * is_foe).max(0) > (v.morale.take(friends) * is_friend).max(0)
        shift += ((v.state.take(friends) == IS_DEMORALISED) | ~is_friend).all(0)
        strength = v.in_assault.take(foes).sum(0) * np.minimum(MOST / is_foe.sum(0), 1)
        pierces = (v.pierces.take(foes) & is_foe).any(0)
        attack = c.odds.assault_on(strength, shift, is_friend.sum(0), pierces)
        for purpose, rolls in ((MELEE, attacks), (SECOND_MELEE, defends)):
            blows.append((actors[rolls], attack[rolls], c.dice(purpose, actors[rolls])))
    c.strike(*map(np.concatenate, zip(*blows, strict=True)))


def _send_on(c: Copies) -> None:
    """Once a goal is taken, all but its guard make for the nearest that is not."""
    b = c.battle
    for side, army in enumerate(b.armies):
        actors = np.flatnonzero(c.is_taking[army] & (c.variant[army] > 0)) + army.start * c.count
        units, copies = np.divmod(actors, c.count)
        goals, is_ours = c.goal.take(actors), c.control == 1 - 2 * side
        guards = c.occupants(side).take(copies * b.size + b.goals.take(goals))
        is_free = is_ours[goals, copies] & (guards != units + 1)
        if not len(actors := actors[is_free]):
            continue
        paces = b.pace.take(c.variant.take(actors))
        turns = b.turns_between(paces, c.at.take(actors), b.goals[:, None])
        is_open = ~is_ours[:, copies[is_free]] & (turns <= (b.last_turn - c.turn)[:, None])
        best = (is_open * b.stake[:, None] / (1 + turns)).argmax(0)
        c.goal.put(actors[is_open.any(0)], best[is_open.any(0)])
