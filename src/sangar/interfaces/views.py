"""What each game provides so that people can read it and play it on a screen."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache
from random import Random
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias, get_args, get_type_hints

from pydantic import BaseModel

from sangar.core import JsonObject, Match
from sangar.i18n import Names, Wording
from sangar.interfaces.payloads import Decision, Layout, Point, RuleNote, RuleOrigin, Table

Query: TypeAlias = Callable[[Match[Any], Any, Wording], Mapping[str, Any]]
"""`def name(match, about: SomePydanticModel, words) -> SomeTypedDict`."""
Queries: TypeAlias = Mapping[str, Query]


class TextTable(NamedTuple):
    """A small table of worded text, for the terminal or a screen reader."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    totals: Sequence[int] = ()
    """The indices of the rows that are totals."""

    def payload(self) -> Table:
        return {
            "title": self.title,
            "header": self.header,
            "rows": self.rows,
            "totals": self.totals,
        }


class Hint(NamedTuple):
    """An order described in words, with marks to draw on the board."""

    text: str
    rings: Sequence[Point] = ()
    arrows: Sequence[Sequence[Point]] = ()


class TextView(Protocol):
    """Describes a game in text, for the terminal and the Text tab."""

    def names(self, game: Any, words: Wording, *, ids: bool = False) -> Names:
        """The names of the sides, the pieces and any rolls that are named after them.

        With `ids`, each piece's name ends in the id that an order would use.
        """

    def status(self, summary: Any, words: Wording) -> str:
        """The turn and the phase, in a few words."""

    def briefing(self, game: Any, words: Wording) -> Sequence[TextTable]:
        """How to win, and the rules in force."""

    def position(self, game: Any, summary: Any, words: Wording) -> Sequence[TextTable]:
        """All that a player needs in order to play without seeing the board."""

    def orders(self, words: Wording) -> TextTable:
        """Each kind of order: its notation and what it does."""

    def sketch(
        self, game: Any, summary: Any, words: Wording, columns: int
    ) -> Sequence[Sequence[tuple[str, str | None]]]:
        """The board in characters, then its key: lines of text, each part with its side if any."""


class BoardView(Protocol):
    """Supplies the game page with all that depends on the rules."""

    @property
    def QUERIES(self) -> Queries:  # noqa: N802 - a constant of the module
        """Details on demand: a piece's card and its legal orders, a preview, an overlay."""

    def picture(self, game: Any) -> str:
        """The terrain, as an SVG file."""

    def layout(self, game: Any, words: Wording) -> Layout:
        """What the page needs to draw any position of this game."""

    def decision(self, match: Match[Any], words: Wording) -> Decision:
        """The prompt, the buttons and the pieces that can act."""

    def hint(self, match: Match[Any], order: str, words: Wording) -> Hint:
        """Describes a legal order. The match is a fork, which this may change."""

    def report(self, match: Match[Any], words: Wording) -> TextTable:
        """The score line by line, losses and luck, for the end screen."""


def run_query(query: Query, match: Match[Any], about: object, words: Wording) -> Mapping[str, Any]:
    """The query's reply. `about` is what a page sent: it is validated as the query's own model."""
    return query(match, _about_model(query).model_validate(about), words)


@cache
def _about_model(query: Query) -> type[BaseModel]:
    model: type[BaseModel] = get_type_hints(query)["about"]
    return model


class Switch(NamedTuple):
    """An option that a player turns on or off before a game."""

    key: str
    label: str
    detail: str
    rule: str
    on: bool
    changes_print: bool = False
    """Whether turning it on departs from the printed rules."""


class RuleInForce(NamedTuple):
    """The setting, in one game, of a rule that a scenario or a player can change."""

    text: str
    rule: str
    origin: RuleOrigin
    switch: str | None = None
    """The key of the `Switch` that sets it."""

    def payload(self) -> RuleNote:
        return {"text": self.text, "rule": self.rule, "origin": self.origin, "switch": self.switch}

    def marked(self, words: Wording) -> str:
        """The text, with a mark if the rule differs from the printed rules or adds to them."""
        if self.origin in ("special", "event"):
            return f"[{words(f'page.briefing.origin.{self.origin}')}] {self.text}"
        return words("briefing.marked", rule=self.text) if self.origin == "changed" else self.text


def changed_first(rules: Iterable[RuleInForce]) -> list[RuleInForce]:
    return sorted(rules, key=lambda rule: get_args(RuleOrigin).index(rule.origin))


def briefing_sheets(aims: str, rules: Iterable[RuleInForce], words: Wording) -> list[TextTable]:
    return [
        TextTable(words("page.aims"), [], [[aims]]),
        TextTable(words("page.briefing.rules"), [], [[rule.marked(words)] for rule in rules]),
    ]


class Setup(Protocol):
    """The options of the new-game page."""

    def switches(self, game: Any, words: Wording) -> Sequence[Switch]:
        """The options that this scenario offers, set as it has them."""

    def rules_in_force(self, game: Any, words: Wording) -> Sequence[RuleInForce]:
        """Every switch and each changed table, with departures from the printed rules first."""

    def switched(self, scenario: JsonObject, switches: Mapping[str, bool]) -> JsonObject:
        """A scenario file's data, with the player's options."""


class ArmyBuilder(Protocol):
    """Buys armies, in a game that has prices. Units are entries of a scenario file.

    A `type_list` is a scenario, or only its keys that say what can be bought. It names no file.
    `limits` is a side's entry, or only its keys that limit each type.
    """

    @property
    def BUYS_FOR_THE_GROUND(self) -> Collection[str]:  # noqa: N802 - a constant of the module
        """The levels that choose their armies with care. The rest buy at random."""

    def buyers(self, scenario: JsonObject) -> list[str]:
        """The sides that the scenario gives no army."""

    def price_list(
        self, game: Any, buying: Collection[str], words: Wording
    ) -> Mapping[str, Any]: ...

    def offers(
        self, type_list: JsonObject, words: Wording, sheet: tuple[str, bytes] | None
    ) -> Mapping[str, Any]:
        """The part of a price list that comes from the list, as changed by a named file."""

    def with_list(self, scenario: JsonObject, type_list: JsonObject) -> JsonObject: ...

    def styles(self, type_list: JsonObject) -> Collection[str]:
        """The ids of the ready-made armies."""

    def ready_made(
        self, type_list: JsonObject, points: int, style: str, limits: JsonObject
    ) -> list[JsonObject]: ...

    def filled(
        self,
        type_list: JsonObject,
        units: list[JsonObject],
        points: int,
        random: Random,
        limits: JsonObject,
    ) -> list[JsonObject]: ...

    def bought(
        self, scenario: JsonObject, side: str, random: Random, level: str | None = None
    ) -> list[JsonObject]:
        """The army that the computer buys, at that level. The scenario's list names no file."""

    def read(self, type_list: JsonObject, name: str, content: bytes) -> list[JsonObject]: ...

    def read_alone(self, name: str, content: bytes) -> tuple[JsonObject, list[JsonObject]]:
        """The built-in list that an army's file fits, and its units."""

    def write(
        self,
        type_list: JsonObject,
        units: list[JsonObject],
        words: Wording,
        kind: Literal["csv", "xlsx"],
    ) -> bytes: ...

    def write_list(
        self, type_list: JsonObject, words: Wording, kind: Literal["csv", "xlsx"]
    ) -> bytes: ...
