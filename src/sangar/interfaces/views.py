"""What each game provides so that people can read it and play it on a screen."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias, get_type_hints

from sangar.core import JsonObject, Match
from sangar.i18n import Names, Wording
from sangar.interfaces.payloads import RuleNote, RuleOrigin, Table

About: TypeAlias = Mapping[str, Any]
Query: TypeAlias = Callable[[Match[Any], Any, Wording], Mapping[str, Any]]
"""`def name(match, about: SomePydanticModel, words) -> SomeTypedDict`."""
Queries: TypeAlias = Mapping[str, Query]


class TextTable(NamedTuple):
    """A small table of worded text, for the terminal or a screen reader."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    totals: Sequence[int] = ()
    """The numbers of the rows that sum up those above them."""

    def payload(self) -> Table:
        return {
            "title": self.title,
            "header": self.header,
            "rows": self.rows,
            "totals": self.totals,
        }


class Hint(NamedTuple):
    """An order in words, and in marks at points of the board."""

    text: str
    rings: Sequence[tuple[float, float]] = ()
    arrows: Sequence[Sequence[tuple[float, float]]] = ()


class TextView(Protocol):
    """A game in words."""

    def names(self, game: Any, words: Wording) -> Names:
        """What its sides and pieces are called, and any rolls that are named after them."""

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
    """A game in the browser. The page asks, and so needs to know no rule."""

    @property
    def QUERIES(self) -> Queries:  # noqa: N802 - a constant of the module
        """Details on demand: a piece's card and its legal orders, a preview, an overlay."""

    def picture(self, game: Any) -> str:
        """The ground, as an SVG file."""

    def layout(self, game: Any, words: Wording) -> Mapping[str, Any]:
        """What the page needs to draw any position of this game."""

    def decision(self, match: Match[Any], words: Wording) -> Mapping[str, Any]:
        """The prompt, the buttons and the pieces that can act."""

    def hint(self, match: Match[Any], order: str, words: Wording) -> Hint:
        """A legal order as a player would be told it. The match is a fork, and may be played on."""

    def report(self, match: Match[Any], words: Wording) -> TextTable:
        """The score line by line, losses and luck, for the end screen."""


def run_query(query: Query, match: Match[Any], about: object, words: Wording) -> Mapping[str, Any]:
    """The query's reply. `about` is what a page sent: it is validated as the query's own model."""
    model = get_type_hints(query)["about"]
    return query(match, about if model == About else model.model_validate(about), words)


class Switch(NamedTuple):
    """An option that a player turns on or off before a game."""

    key: str
    label: str
    detail: str
    rule: str
    on: bool
    changes_print: bool = False
    """Turning it on departs from the printed rules."""


class RuleInForce(NamedTuple):
    """How a game has one of the rules that a scenario or a player can set."""

    text: str
    rule: str
    origin: RuleOrigin
    switch: str | None = None
    """The key of the `Switch` that sets it."""

    def payload(self) -> RuleNote:
        return {"text": self.text, "rule": self.rule, "origin": self.origin, "switch": self.switch}

    def marked(self, words: Wording) -> str:
        """Its text, which says so if it differs from the printed rules."""
        return words("briefing.marked", rule=self.text) if self.origin == "changed" else self.text


def changed_first(rules: Iterable[RuleInForce]) -> list[RuleInForce]:
    return sorted(rules, key=lambda rule: ("changed", "scenario", "usual").index(rule.origin))


def briefing_sheets(aims: str, rules: Iterable[RuleInForce], words: Wording) -> list[TextTable]:
    return [
        TextTable(words("page.aims"), [], [[aims]]),
        TextTable(words("page.briefing.rules"), [], [[rule.marked(words)] for rule in rules]),
    ]


class Setup(Protocol):
    def switches(self, game: Any, words: Wording) -> Sequence[Switch]:
        """The options that this scenario offers, set as it has them."""

    def rules_in_force(self, game: Any, words: Wording) -> Sequence[RuleInForce]:
        """Every switch, and each table that is changed. Those that differ from print come first."""

    def switched(self, scenario: JsonObject, switches: Mapping[str, bool]) -> JsonObject:
        """A scenario file's data, with the player's options."""


class ArmyBuilder(Protocol):
    """For a game whose armies are bought. Units are entries of a scenario file."""

    STYLES: tuple[str, ...]
    """The ids of the ready-made lists."""

    def buyers(self, scenario: JsonObject) -> list[str]:
        """The sides that the scenario gives no army."""

    def price_list(self, game: Any, words: Wording) -> Mapping[str, Any]: ...

    def ready_made(self, points: int, style: str) -> list[JsonObject]: ...

    def filled(self, units: list[JsonObject], points: int, random: Random) -> list[JsonObject]: ...

    def bought(self, scenario: JsonObject, random: Random) -> list[JsonObject]:
        """The computer's own choice."""

    def read(self, name: str, content: bytes) -> list[JsonObject]: ...

    def write(
        self, units: list[JsonObject], words: Wording, kind: Literal["csv", "xlsx"]
    ) -> bytes: ...
