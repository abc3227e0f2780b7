"""Positions from random play of a small, crowded battle."""

from functools import cache

from tests.conformance.playing import FOLDER, played

GAMES = 10


@cache
def steps():
    return [
        step for seed in range(GAMES) for step in played(FOLDER / "over-the-top.toml", seed).steps
    ]
