"""Generated scenarios, and the choices that a player may make about one."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from sangar.core import JsonObject
from sangar.i18n import Wording


class Option(NamedTuple):
    label: str
    scenario: str
    """The id of the scenario with this option taken."""
    chosen: bool


class Choice(NamedTuple):
    label: str
    options: Sequence[Option]


class GeneratorOptions(Protocol):
    """For a generator whose ids may go on after the seed. A bad id raises `InvalidFile`.

    Its scenarios hold their id under `generated`, less anything secret.
    """

    def generate(self, id: str) -> JsonObject: ...

    def choices(self, id: str, words: Wording) -> Sequence[Choice]: ...

    def with_seed(self, id: str, seed: int) -> str:
        """The id of another scenario with the same choices."""

    def buyers(self, id: str) -> list[str]:
        """The sides whose forces are bought before the game starts."""

    def price_list(self, id: str, buying: Collection[str], words: Wording) -> Mapping[str, Any]:
        """For the game's `army-builder.js`."""

    def with_force(
        self, scenario: JsonObject, side: str, units: Sequence[JsonObject] | None
    ) -> JsonObject:
        """The scenario with those units for the side. With None, the computer buys, at random."""


class Generator(NamedTuple):
    """Generates the scenario whose id is its own, a hyphen and a seed."""

    id: str
    generate: Callable[[int], JsonObject]
    title: str
    """A catalogue code, as is `blurb`."""
    blurb: str
    options: GeneratorOptions | None = None
