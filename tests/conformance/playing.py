"""Random games of any scenario, kept move by move.

A scenario file put in `scenarios/` beside this one is played too. For a long soak, set
SANGAR_GAMES to the number of games to play of each.
"""

import json
import os
from functools import lru_cache
from pathlib import Path
from random import Random
from typing import NamedTuple

import sangar
from sangar import catalog
from sangar.core import Match
from tests.abridging import abridged

FOLDER = Path(__file__).parent / "scenarios"
_RELEASED = FOLDER.parents[1] / "saves/format-2/data/scenarios"
WITH_EVENTS = [_RELEASED / "table.toml", _RELEASED / "desert.toml"]
"""Small scenarios with events, formations and types of their own."""
SOAK = int(os.environ.get("SANGAR_GAMES", "0"))
LONGEST_GAME = 20_000
PLAYED_WHOLE = ("crater-field", "bardia", "derna-road")
"""Of the other built-in scenarios, only a soak plays more than the opening."""


class Step(NamedTuple):
    """One order, with copies of the match on each side of it and what was seen at the time."""

    before: Match
    position: str
    suggestions: list[str]
    order: str
    events: list
    after: Match


class Playthrough(NamedTuple):
    seed: int
    steps: list[Step]
    sample: list[Step]
    """The steps at which to make the costly checks."""

    @property
    def end(self):
        return self.steps[-1].after


def position(match):
    """All of a match but its past: state, dice to come, undo and summary."""
    return json.dumps([match.position_json(), match.summary(), match.log.number])


def play(match, seed, *, sample, longest=LONGEST_GAME):
    random, steps = Random(seed), []
    while match.to_act is not None:
        assert len(steps) < longest, "random play does not end"
        before, was, suggestions = match.copy(), position(match), match.suggestions()
        assert suggestions, f"a dead end after order {len(steps)}"
        order = random.choice(suggestions)
        steps.append(Step(before, was, suggestions, order, match.order(order), match.copy()))
    chosen = sorted(random.sample(range(len(steps)), min(sample, len(steps))))
    return Playthrough(seed, steps, [steps[n] for n in chosen])


@lru_cache(maxsize=8)
def played(scenario, seed, fog=False):
    """The costly checks are made at more steps of our own files, which are small."""
    if fog:
        return play(catalog.start(scenario, seed=seed, rules={"fog_of_war": True}), seed, sample=15)
    if not (isinstance(scenario, Path) or SOAK or scenario in PLAYED_WHOLE):
        return play(abridged(scenario, turns=2, seed=seed), seed, sample=2)
    sample = 30 if isinstance(scenario, Path) or SOAK else 8
    return play(catalog.start(scenario, seed=seed), seed, sample=sample)


def games():
    """The scenario and seed of each game to play, and whether it has fog of war."""
    files = [(path, seed) for path in sorted(FOLDER.glob("*.toml")) for seed in range(SOAK or 2)]
    files += [
        (path, seed, True) for path in sorted(FOLDER.glob("*.toml")) for seed in range(SOAK or 1)
    ]
    return files + [(s.id, seed) for s in sangar.scenarios() for seed in range(SOAK or 1)]
