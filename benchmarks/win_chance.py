"""Fit a game's chance of winning, and measure its calibration on other games.

python -m benchmarks.win_chance play afrika-korps runs/training --minutes 10
python -m benchmarks.win_chance fit afrika-korps runs/training
python -m benchmarks.win_chance play afrika-korps runs/unseen --first-seed 900000 --games 200
python -m benchmarks.win_chance calibrate afrika-korps runs/unseen

`play` adds games to a folder, on one core: give each of two runs its own `--first-seed`. It keeps
only orders, so features can change without playing again. `fit` rewrites the shipped weights.
"""

import argparse
import json
from collections.abc import Iterator
from importlib import import_module
from itertools import islice
from pathlib import Path
from random import Random
from time import monotonic
from typing import Any, NamedTuple

import numpy as np

from benchmarks.balance import table
from sangar import catalog
from sangar.bots.win_chance import WinModel
from sangar.core import Dice, Match

NOISE = (0, 0, 0.05, 0.2)
"""The share of a side's orders that `recruit` gives, so that bad positions are seen too."""
POSITIONS = 24
"""Taken from each game, so that long games count no more than short ones."""
RIDGE = 0.2
"""Draws the weights towards zero. It is measured in games, on features scaled alike."""
CARRIED = 0.8
"""The share of a position's target that comes from beyond the next position: λ in TD(λ)."""
BANDS = 10


class Samples(NamedTuple):
    names: list[str]
    features: np.ndarray
    """A row for each position, as the side that it is scored for knew it."""
    points: np.ndarray
    games: np.ndarray


def model_of(game: str) -> WinModel[Any]:
    return import_module(f"sangar.games.{game.replace('-', '_')}.bots.win_chance").WIN_MODEL


def begin(game: str, seed: int) -> Match[Any]:
    battle = import_module(f"benchmarks.training.{game.replace('-', '_')}").battle(seed)
    return Match.begin(catalog.read_scenario(battle), Dice.seeded(seed))


def play(game: str, folder: Path, seeds: range, minutes: float) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    deadline = monotonic() + 60 * minutes
    for seed in seeds:
        if monotonic() > deadline:
            break
        match, random = begin(game, seed), Random(seed)
        noise = {side: random.choice(NOISE) for side in match.game.sides}
        regular, recruit = catalog.bot("regular", seed), catalog.bot("recruit", seed)
        orders = []
        while side := match.to_act:
            orders.append((recruit if random.random() < noise[side] else regular).choose(match))
            match.order(orders[-1])
        (folder / f"{seed}.json").write_text(json.dumps(orders))


def positions(game: str, path: Path) -> Iterator[tuple[dict[str, float], float]]:
    """One side's features through a recorded game, each with the points that it went on to take."""
    model, seed, orders = model_of(game), int(path.stem), json.loads(path.read_text())
    match, random, found = begin(game, seed), Random(seed), []
    side = random.choice(match.game.sides)
    chosen = set(random.sample(range(len(orders)), min(POSITIONS, len(orders))))
    for n, order in enumerate(orders):
        if n in chosen:
            found.append(dict(model.features(match.fork(0, side).state, side)))
        match.order(order)
    return ((features, model.chance(match.state, side)) for features in found)


def samples(game: str, folder: Path, most: int) -> Samples:
    paths = islice(sorted(folder.glob("*.json")), most)
    rows = [(*found, n) for n, path in enumerate(paths) for found in positions(game, path)]
    if not rows:
        raise SystemExit(f"{folder} has no games. Use `play` first.")
    features, points, games = zip(*rows, strict=True)
    names = list(features[0])
    matrix = np.array([[row[name] for name in names] for row in features])
    return Samples(names, matrix, np.array(points), np.array(games))


def chances(features: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return (1 + np.tanh(features @ weights / 2)) / 2


def fitted(data: Samples) -> np.ndarray:
    """Logistic regression by Newton's method. No intercept, so the sides' chances sum to 1.

    It is fitted first to the results, and then to its own later forecasts. These have far less of
    the dice in them, so they show the worth of small things, such as a unit's field of fire.
    """
    scale = np.sqrt((data.features**2).mean(axis=0)) + 1e-9
    x, weights, targets = data.features / scale, np.zeros(len(scale)), data.points
    ridge = RIDGE * POSITIONS * np.eye(len(scale))
    for step in range(60):
        p = chances(x, weights)
        if step >= 10:
            targets = later_forecasts(data, p)
        curvature = (x.T * (p * (1 - p))) @ x + ridge
        weights += np.linalg.solve(curvature, x.T @ (targets - p) - ridge @ weights)
    return weights / scale


def later_forecasts(data: Samples, forecast: np.ndarray) -> np.ndarray:
    targets = data.points.astype(float)
    for n in reversed(np.flatnonzero(data.games[:-1] == data.games[1:])):
        targets[n] = CARRIED * targets[n + 1] + (1 - CARRIED) * forecast[n + 1]
    return targets


def fit(game: str, data: Samples) -> None:
    weights = fitted(data)
    lines = [f"# Fitted to {data.games.max() + 1} games by benchmarks/win_chance.py."]
    lines += [f"{name} = {weight:.4g}" for name, weight in zip(data.names, weights, strict=True)]
    model_of(game).path.write_text("\n".join(lines) + "\n")
    print(*lines, scores(data, chances(data.features, weights)), sep="\n")


def scores(data: Samples, forecast: np.ndarray) -> str:
    brier, even = (((guess - data.points) ** 2).mean() for guess in (forecast, 0.5))
    counts = f"{len(forecast)} positions of {data.games.max() + 1} games"
    return f"Brier score {brier:.3f}, against {even:.3f} for an even chance, over {counts}"


def calibration(data: Samples, forecast: np.ndarray) -> Iterator[tuple[object, ...]]:
    """By the favourite's chance. The intervals treat a game's positions as one observation."""
    yield "Forecast", "Positions", "Games", "Mean forecast", "Points taken"
    points = np.where(forecast < 0.5, 1 - data.points, data.points)
    forecast = np.maximum(forecast, 1 - forecast)
    bands = np.minimum((forecast * BANDS).astype(int), BANDS - 1)
    for band in np.unique(bands):
        within = bands == band
        taken, games = points[within].mean(), data.games[within]
        errors = np.bincount(games, points[within] - taken)
        half = 1.96 * np.sqrt((errors**2).sum()) / within.sum()
        yield (
            f"{100 * band // BANDS} to {100 * (band + 1) // BANDS}%",
            within.sum(),
            len(set(games)),
            f"{forecast[within].mean():.0%}",
            f"{taken:.0%} ({100 * max(taken - half, 0):.0f} to {100 * min(taken + half, 1):.0f})",
        )


def calibrate(game: str, data: Samples) -> None:
    weights = model_of(game).weights
    forecast = chances(data.features, np.array([weights[name] for name in data.names]))
    print(table(calibration(data, forecast)), scores(data, forecast), sep="\n")


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("step", choices=["play", "fit", "calibrate"])
    parser.add_argument("game", choices=list(catalog.GAMES))
    parser.add_argument("folder", type=Path, help="where the games are kept")
    parser.add_argument("--games", type=int, default=5000, help="the most to play or read")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--minutes", type=float, default=20, help="the longest to play")
    given = parser.parse_args(arguments)
    if given.step == "play":
        seeds = range(given.first_seed, given.first_seed + given.games)
        play(given.game, given.folder, seeds, given.minutes)
    else:
        step = fit if given.step == "fit" else calibrate
        step(given.game, samples(given.game, given.folder, given.games))


if __name__ == "__main__":
    main()
