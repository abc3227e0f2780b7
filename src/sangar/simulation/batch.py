"""A batch: the variants of a scenario, and the seeds to play each with."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from sangar import catalog
from sangar.core import Game, InvalidFile
from sangar.files.document import Document
from sangar.files.user_text import quoted
from sangar.simulation.changes import changed
from sangar.simulation.single_game import Task, player, release

USUAL_BOTS = ("regular", "regular")
USUAL_GAMES = 100
MOST_GAMES = 1_000_000
MOST_ORDERS = 50_000


class Variant(NamedTuple):
    label: str
    game: Game[Any]
    bots: tuple[str, str]
    """The bots' names, in the order of the game's sides."""


@dataclass(frozen=True)
class Batch:
    """Each variant is played once with each seed. The others are compared with the first."""

    variants: tuple[Variant, ...]
    seeds: range
    most_orders: int = MOST_ORDERS
    """A game that has not ended by then is given up as unfinished."""

    def __post_init__(self) -> None:
        for variant in self.variants:
            for name in variant.bots:
                player(name, "")  # an unknown name is refused here, not in every worker

    @classmethod
    def of(
        cls,
        document: Document,
        *,
        games: int = USUAL_GAMES,
        bots: tuple[str, str] = USUAL_BOTS,
        seed: int = 0,
        changes: Sequence[str] = (),
        variants: Sequence[str] = (),
    ) -> "Batch":
        """Make a batch. `changes` apply to every game, and each of `variants` on top of them."""
        label = "; ".join(changes)
        if changes:
            document = changed(document, label)
        first = Variant(label, catalog.read_scenario(document), bots)
        others = (_varied(first, document, text) for text in variants)
        # No two values of `seed` share a game, so their results can be added up.
        return cls((first, *others), range(seed * MOST_GAMES, seed * MOST_GAMES + games))

    def __len__(self) -> int:
        return len(self.seeds) * len(self.variants)

    def tasks(self) -> Iterator[Task]:
        """The games seed by seed, so that an interrupted batch still has matched pairs."""
        scenarios = [json.dumps(variant.game.document) for variant in self.variants]
        for seed in self.seeds:
            for number, variant in enumerate(self.variants):
                yield Task(
                    number, scenarios[number], variant.bots, seed, self.most_orders, release()
                )


def _varied(first: Variant, document: Document, text: str) -> Variant:
    name = f"{document.name} ({quoted(text)})"
    game = catalog.read_scenario(replace(changed(document, text), name=name))
    if game.document == first.game.document:
        raise InvalidFile.because(name, "sim.change.no-difference")
    if (game.id, game.sides) != (first.game.id, first.game.sides):
        raise InvalidFile.because(name, "sim.change.other-sides")
    return Variant(text, game, first.bots)
