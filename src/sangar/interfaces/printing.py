"""What each game provides for a real table: things to print, and odds that need no game.

All text here is already worded, and all lengths are millimetres at true scale.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias

from sangar.core import JsonObject
from sangar.i18n import Wording

PaperSize: TypeAlias = Literal["a4", "letter"]
Backs: TypeAlias = Literal["fold", "duplex"]
"""Beside the fronts, to fold behind them; or on the next page, to print on the other side."""


class Layer(NamedTuple):
    """An SVG file, stretched over a box. However often it is used, a PDF holds it once."""

    svg: str
    width: float
    height: float
    x: float = 0
    y: float = 0


class Picture(NamedTuple):
    width: float
    height: float
    layers: Sequence[Layer]


class DataTable(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    centred: bool = False


class Paragraphs(NamedTuple):
    title: str
    paragraphs: Sequence[str]


class Columns(NamedTuple):
    """Side by side, and never split between pages."""

    left: Sequence["Block"]
    right: Sequence["Block"]


Block: TypeAlias = Picture | DataTable | Paragraphs | Columns


class Handout(NamedTuple):
    """Pages to read. Its pictures are shrunk to fit, and with `one_page` so is its type."""

    title: str
    subtitle: str
    blocks: Sequence[Block]
    one_page: bool = False


class Counter(NamedTuple):
    """Two square SVG files, and the colour that runs on past the cut."""

    front: str
    back: str
    bleed: str


class Counters(NamedTuple):
    size: float
    counters: Sequence[Counter]


class TiledMap(NamedTuple):
    """A picture to play on, over as many pages as it takes."""

    picture: Picture


Printable: TypeAlias = Handout | Counters | TiledMap


class Part(NamedTuple):
    detail: str
    """A catalogue code."""
    make: Callable[[Any, Wording], Sequence[Printable]]
    """It is given the game."""
    usual: bool = True
    """Printed when no parts are named."""


class Option(NamedTuple):
    value: str
    label: str
    group: str = ""


class Field(NamedTuple):
    """One thing that the calculator asks. With no options it is a tick box, `on` or empty."""

    key: str
    label: str
    options: Sequence[Option] = ()
    default: str = ""
    rule: str | None = None
    needs: str | None = None
    """The key of another field. While that is empty, this one has no effect and is hidden."""


Answers: TypeAlias = Mapping[str, str]
"""For each field, one of its values."""


class Calculation(NamedTuple):
    title: str
    """A catalogue code."""
    form: Callable[[Wording], Mapping[str, Sequence[Field]]]
    """The fields under each heading."""
    calculate: Callable[[Answers, Wording], JsonObject]
    """A card, as a board gives for an attack. Its `why` says if the rules forbid it."""


class Printing(Protocol):
    PARTS: Mapping[str, Part]
    CALCULATIONS: Mapping[str, Calculation]

    @property
    def army_roster(self) -> Callable[[list[JsonObject], str, Wording], Handout] | None:
        """For a game whose armies are bought: given the `Armoury`'s units and a title."""


def numbers(least: int, most: int) -> list[Option]:
    return [Option(str(n), str(n)) for n in range(least, most + 1)]


def turn_track(turns: int, words: Wording) -> Paragraphs:
    boxes = "  ".join(f"□\N{NO-BREAK SPACE}{turn}" for turn in range(1, turns + 1))
    return Paragraphs(words("print.turn-track"), [boxes])
