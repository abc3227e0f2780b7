"""Train the networks that Over The Top's `regular` and `veteran` play by.

python -m benchmarks.tune_over_the_top --minutes 10 --first-seed 0

It plays the bots' own simplified game on generated battles, over a thousand times a second on one
core. The networks that decide learn by policy gradient, with the outlook as their critic.

A run starts from the shipped networks and rewrites them, so runs add up: give each its own seeds.
After changing the facts or the features, start `--afresh`.
"""

import argparse
from collections import deque
from collections.abc import Iterator
from copy import deepcopy
from itertools import count
from pathlib import Path
from time import process_time
from typing import NamedTuple

import numpy as np

from benchmarks.training.over_the_top import battle
from sangar import catalog
from sangar.core import Dice, Match
from sangar.files.document import Document
from sangar.games.over_the_top.bots.decisions import FEATURES, PLAIN, Decision, Kind
from sangar.games.over_the_top.bots.forecast import Forecast, forecast_of, posts_in
from sangar.games.over_the_top.bots.ground import Array
from sangar.games.over_the_top.bots.networks import PATH, Network, Networks, trained
from sangar.games.over_the_top.bots.outlook import Outlook, at_the_end, layers
from sangar.games.over_the_top.bots.rollouts import play_sequence, play_turns
from sangar.games.over_the_top.bots.situation import Situation
from sangar.games.over_the_top.bots.tactics import Tactics
from sangar.games.over_the_top.rules.deployment import own_zone

GAMES, SAME_DICE = 256, 8
"""In one batch, all on one battle. Games with the same dice are compared with each other."""
BATTLES, USES, MOST_UNEVEN = 20, 6, 0.33
"""Each battle is used about so often. A side that wins it by more than this loses a unit."""
PLACES_TRIED = 24
SHARPNESS, CURIOSITY = 4, 0.0015
"""Scores are scaled by the first to draw an option. The second rewards keeping them open."""
TRACE = 0.7
"""How much of the next sequence's surprise is put down to this one: the lambda of GAE."""
PER_DRAW, PER_MOVE = -0.15, -0.0015
"""Without these the bots would settle for draws, and fidget."""
RIVALS, PASSIVE = 0.35, 0.15
"""The share of the batches in which one side does not learn, and of those in which it sits."""
DECAY = 0.02
"""Draws the networks towards zero, and so play towards the plain weights."""
REMEMBERED, RECALLED = 1500, 12
"""The outlook learns from a few of the latest sequences, so that each step mixes battles."""
HIDDEN = {"goals": 16, "moves": 32, "charges": 16, "outlook": 40, "units": 16}


class Opening(NamedTuple):
    document: Document
    forecast: Forecast
    zones: list[Array]
    """By unit: the posts where it may deploy."""


class Choice(NamedTuple):
    """One unit's decision in each game. The rows are by feature."""

    kind: Kind
    facts: Array
    towards_chosen: Array
    """The gradient of the chosen option's log-probability."""
    regardless: Array
    """The gradient of what does not depend on the result."""


class Step(NamedTuple):
    """One side's sequence or deployment, in some of the games."""

    side: int
    games: Array
    of_units: Array
    of_side: Array
    ours: slice
    luck: Array
    """So far, for side 0."""
    choices: list[Choice]


class Player(NamedTuple):
    networks: Networks | None
    stance: Array = np.ones(len(FEATURES), np.float32)
    learns: bool = False


class Lesson(NamedTuple):
    of_units: Array
    of_side: Array
    ours: slice
    outlook: Array


def opening(document: Document) -> Opening:
    state = Match.begin(catalog.read_scenario(document), Dice.seeded(0)).state
    forecast = forecast_of(state, None)
    ground, units = forecast.battle.ground, forecast.battle.units
    zones = [posts_in(ground, own_zone(state, unit)).nonzero()[0] for unit in units]
    return Opening(document, forecast, zones)


def evened(start: Opening, winner: int) -> Opening | None:
    """The battle with one unit fewer for the side that wins it, if that side has any to spare."""
    units = [*start.document.data["sides"].values()][winner]["units"]
    if len(units) <= 2:
        return None
    del units[(len(units) - 1) // 2]
    return opening(start.document)


class Batch:
    """Plays the games, with the learners' options drawn by their scores, and records each step."""

    def __init__(self, start: Opening, players: list[Player], random: np.random.Generator) -> None:
        self._players, self._random, self.steps = players, random, list[Step]()
        self.forecast = forecast = start.forecast.take(np.zeros(GAMES, np.intp))
        forecast.networks = players[0].networks, players[1].networks
        forecast.stance[:] = np.array([player.stance for player in players])[..., None]
        forecast.stream = random.integers(1 << 16, size=GAMES // SAME_DICE).repeat(SAME_DICE)
        forecast.choose = self._choose
        for side in random.permutation(2).tolist():
            self._deploy(side, start.zones)
        forecast.still[:] = True
        play_turns(forecast, forecast.battle.scenario.turns, self._play)

    def _deploy(self, side: int, zones: list[Array]) -> None:
        forecast, games = self.forecast, np.arange(GAMES)
        tactics = Tactics(self._begin_step(forecast, side, games), deploying=True)
        for unit in forecast.battle.units_of(side):
            places = self._random.choice(zones[unit], (PLACES_TRIED, GAMES))
            decision = tactics.decision(unit, places)
            decision.barred[0] = True
            tactics.move(unit, places[self._choose(decision), games], np.ones(GAMES, bool))

    def _play(self, part: Forecast, side: int, games: Array) -> None:
        play_sequence(part, side, situation=self._begin_step(part, side, games))

    def _begin_step(self, forecast: Forecast, side: int, games: Array) -> Situation:
        seen, luck = Situation(forecast, side), forecast.luck.copy()
        self.steps.append(Step(side, games, seen.of_units, seen.of_side, seen.ours, luck, []))
        return seen

    def _choose(self, decision: Decision) -> Array:
        scores, step = decision.scores(), self.steps[-1]
        if not self._players[step.side].learns:
            return scores.argmax(0)
        logs = np.maximum(SHARPNESS * (scores - scores.max(0)), -30)
        chances = np.exp(logs)
        chances /= chances.sum(0)
        draws = 0.0001 + 0.9998 * self._random.random(len(step.games), np.float32)
        chosen = (chances.cumsum(0) <= draws).sum(0)
        costs = -CURIOSITY * logs
        costs[1:] += PER_MOVE * (decision.kind == "moves")
        towards = np.array([-chances, chances * (costs - (chances * costs).sum(0))])
        towards[0, chosen, np.arange(len(chosen))] += 1
        gradients = np.einsum("foc,koc->kfc", decision.features, towards)
        gradients *= (decision.weights != 0) & decision.able & ~decision.barred.all(0)
        step.choices.append(Choice(decision.kind, decision.facts, *gradients))
        return chosen


def for_side(outlook: Array, side: int) -> Array:
    """Turns side 0's outlook into the side's, or back."""
    return np.array(Outlook(*outlook).for_the_enemy()) if side else outlook


def judged(batch: Batch, networks: Networks) -> list[Array]:
    """By step: how much better for side 0 the game went than its outlook, with luck taken out."""
    steps, later = batch.steps, np.array(at_the_end(batch.forecast), np.float32)
    luck, changes, lucks = batch.forecast.luck.copy(), [], []
    for step in reversed(steps):
        now = for_side(layers(networks, step.of_units, step.of_side, step.ours)[-1], step.side)
        changes.append(later[:, step.games] - now)
        gained = luck[step.games] - step.luck
        lucks.append(np.array([gained, gained * 4 * now[0] * (1 - now[0])]))
        later[:, step.games], luck[step.games] = now, step.luck
    x, y = np.concatenate(lucks, 1), np.concatenate(changes, 1)
    per_luck = np.linalg.solve(x @ x.T + np.eye(2), x @ y.T).T
    surprises, traced = [], np.zeros_like(later)
    for step, change, lucky in zip(reversed(steps), changes, lucks, strict=True):
        earned = change - per_luck @ lucky
        traced[:, step.games] = earned + TRACE * traced[:, step.games]
        surprises.append(traced[:, step.games])
    return surprises[::-1]


def advantage(surprise: Array, side: int, games: Array) -> Array:
    """What it is worth to the side, less its mean over the games with the same dice."""
    value = Outlook(*for_side(surprise, side)).value(PER_DRAW)
    groups = games // SAME_DICE
    return value - (np.bincount(groups, value) / np.maximum(np.bincount(groups), 1))[groups]


def policy_gradients(
    networks: Networks, steps: list[Step], surprises: list[Array]
) -> Iterator[Array]:
    better = [
        advantage(surprise, step.side, step.games).astype(np.float32)
        for step, surprise in zip(steps, surprises, strict=True)
    ]
    for kind, network in zip(PLAIN, networks, strict=False):
        made = [
            (choice.facts, gain * choice.towards_chosen + choice.regardless)
            for step, gain in zip(steps, better, strict=True)
            for choice in step.choices
            if choice.kind == kind
        ]
        if not made:
            yield from map(np.zeros_like, network)
            continue
        inputs, output = (np.concatenate(column, 1) for column in zip(*made, strict=True))
        hidden = np.maximum(network.hidden @ inputs, 0)
        yield ((network.output.T @ output) * (hidden > 0)) @ inputs.T / GAMES
        yield output @ hidden.T / GAMES


def outlook_gradients(networks: Networks, lesson: Lesson) -> list[Array]:
    of_units, of_side, ours, wanted = lesson
    units, pooled, hidden, found = layers(networks, of_units, of_side, ours)
    error = (wanted - found) / GAMES
    at_hidden = (networks.outlook.output.T @ error) * (hidden > 0)
    at_pooled = (networks.outlook.hidden.T @ at_hidden) / (of_units[0].sum(0) / 2 + 1)
    size, at_units = len(units), np.empty_like(units)
    at_units[:] = at_pooled[size : 2 * size, None]
    at_units[:, ours] = at_pooled[:size, None]
    at_units = (at_units * (units > 0)).reshape(size, -1)
    return [
        at_hidden @ pooled.T,
        error @ hidden.T,
        at_units @ of_units.reshape(len(of_units), -1).T,
    ]


def lessons(batch: Batch, networks: Networks, surprises: list[Array]) -> Iterator[Lesson]:
    """A few games of each sequence, with the outlook that it should have had."""
    for step, surprise in list(zip(batch.steps, surprises, strict=True))[2:]:
        some = slice(None, None, len(step.games) // 48 + 1)
        of_units, of_side = step.of_units[..., some].copy(), step.of_side[..., some].copy()
        now = for_side(layers(networks, of_units, of_side, step.ours)[-1], step.side)
        yield Lesson(of_units, of_side, step.ours, for_side(now + surprise[:, some], step.side))


class Adam:
    """Climbs a gradient, changing the arrays in place."""

    def __init__(self, arrays: list[Array]) -> None:
        self._arrays, self._steps = arrays, 0
        self._moments = [np.zeros((2, *array.shape), np.float32) for array in arrays]

    def step(self, gradients: list[Array], rate: float) -> None:
        self._steps += 1
        rate *= min(self._steps / 30, 1) * (1 - 0.995**self._steps) ** 0.5
        for array, (mean, square), new in zip(self._arrays, self._moments, gradients, strict=True):
            mean += 0.1 * (new - mean)
            square += 0.005 * (new * new - square)
            array += rate * (mean / (np.sqrt(square) + 1e-9) - DECAY * array)


def new_networks(start: Opening, random: np.random.Generator) -> Networks:
    """They start by adding nothing to the plain weights."""

    def matrix(rows: int, columns: int, scale: float = 1) -> Array:
        return random.standard_normal((rows, columns), np.float32) * (scale / columns**0.5)

    def network(name: str, inputs: int, outputs: int) -> Network:
        return Network(matrix(HIDDEN[name], inputs), matrix(outputs, HIDDEN[name], 0.01))

    tactics = Tactics(Situation(start.forecast, 0))
    of_units, of_side = len(tactics.situation.of_units), len(tactics.situation.of_side)
    of_a_move = len(tactics.decision(0, tactics.options(0)).facts)
    return Networks(
        network("goals", of_units + of_side, len(PLAIN["goals"])),
        network("moves", of_a_move, len(PLAIN["moves"])),
        network("charges", of_units + of_side, len(PLAIN["charges"])),
        network("outlook", 2 * HIDDEN["units"] + of_side, len(Outlook._fields)),
        matrix(HIDDEN["units"], of_units),
    )


def rival(earlier: list[Networks], random: np.random.Generator) -> Player:
    """Plain weights or earlier networks, with some things mattering much more or less."""
    if random.random() < PASSIVE:
        return Player(None, np.array([name in ("stays", "cover") for name in FEATURES]))
    networks = earlier[random.integers(len(earlier))] if random.random() < 0.6 else None
    return Player(networks, np.exp(random.normal(0, 0.4, len(FEATURES))))


def train(start: Networks | None, minutes: float, rate: float, seed: int) -> tuple[Networks, int]:
    """The new networks, and the games played."""
    random, battles = np.random.default_rng(seed), map(battle, count(seed))
    pool = [opening(next(battles)) for _ in range(BATTLES)]
    networks = deepcopy(start or new_networks(pool[0], random))
    policy = Adam([*networks.goals, *networks.moves, *networks.charges])
    critic, memory = Adam([*networks.outlook, networks.units]), deque[Lesson](maxlen=REMEMBERED)
    began, batches, earlier = process_time(), 0, []
    while (left := 1 - (process_time() - began) / (60 * minutes)) > 0:
        if batches % 200 == 0:
            earlier.append(deepcopy(networks))
        n, players = random.integers(BATTLES), [Player(networks, learns=True)] * 2
        if has_rival := random.random() < RIVALS:
            players[random.integers(2)] = rival(earlier, random)
        batch, batches = Batch(pool[n], players, random), batches + 1
        surprises = judged(batch, networks)
        if not has_rival:
            memory.extend(lessons(batch, networks, surprises))
        policy.step([*policy_gradients(networks, batch.steps, surprises)], rate * left)
        for _ in range(2 * bool(memory)):
            recalled = (memory[m] for m in random.integers(len(memory), size=RECALLED))
            gradients = zip(*(outlook_gradients(networks, each) for each in recalled), strict=True)
            critic.step([*map(sum, gradients)], 1.5 * rate * left)
        if random.random() < 1 / USES:
            pool[n] = opening(next(battles))
        elif not has_rival and abs(lead := batch.forecast.result.mean() - 0.5) > MOST_UNEVEN:
            pool[n] = evened(pool[n], int(lead < 0)) or opening(next(battles))
    return networks, batches * GAMES


def written(networks: Networks) -> str:
    def matrix(name: str, values: Array) -> list[str]:
        rows = (", ".join(f"{value:.3f}" for value in row) for row in values)
        return [f"{name} = [", *(f"  [{row}]," for row in rows), "]"]

    lines = ["# Trained by benchmarks/tune_over_the_top.py.", "", *matrix("units", networks.units)]
    for name, (hidden, output) in zip(Networks._fields, networks[:-1], strict=False):
        lines += ["", f"[{name}]", *matrix("hidden", hidden), *matrix("output", output)]
    return "\n".join(lines) + "\n"


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--minutes", type=float, default=10, help="of processor time")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--rate", type=float, default=0.003, help="the size of the first steps")
    parser.add_argument("--afresh", action="store_true", help="start from the plain weights")
    parser.add_argument("--output", type=Path, default=PATH)
    given = parser.parse_args(arguments)
    start = None if given.afresh else trained()
    with np.errstate(invalid="raise", divide="raise"):  # one NaN would spoil every weight
        networks, games = train(start, given.minutes, given.rate, given.first_seed)
    given.output.write_text(written(networks))
    print(f"Wrote {given.output} after {games} games.")


if __name__ == "__main__":
    main()
