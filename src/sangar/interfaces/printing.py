"""What each game provides for play on a real table: printed parts, and an odds calculator.

All text here is already worded, and all lengths are millimetres at true scale.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias

from sangar.core import JsonObject
from sangar.core.fog import Viewer
from sangar.i18n import Wording
from sangar.interfaces.payloads import Card

PaperSize: TypeAlias = Literal["a4", "letter"]
Backs: TypeAlias = Literal["fold", "duplex"]
"""Where counters' backs go: beside the fronts to be folded, or on the next page."""


class Layer(NamedTuple):
    """An SVG file, stretched over a box. A PDF stores it once, however often it is used."""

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
    """Two columns of blocks, which are never split between pages."""

    left: Sequence["Block"]
    right: Sequence["Block"]


Block: TypeAlias = Picture | DataTable | Paragraphs | Columns


class Handout(NamedTuple):
    """Pages of text and tables. Pictures shrink to fit, and with `one_page` so does the type."""

    title: str
    subtitle: str
    blocks: Sequence[Block]
    one_page: bool = False
    reader: str = ""
    """Says who alone may read it, under fog of war."""


class Counter(NamedTuple):
    """Two square SVG files, and the colour that runs on past the cut."""

    front: str
    back: str
    bleed: str


class Counters(NamedTuple):
    size: float
    counters: Sequence[Counter]
    reader: str = ""


class TiledMap(NamedTuple):
    """A picture to play on, over as many pages as it takes."""

    picture: Picture


Printable: TypeAlias = Handout | Counters | TiledMap


Audience: TypeAlias = Literal["each", "umpire", "everyone"]
"""Under fog of war, a part is made for the umpire and for each side; or once from the whole truth;
or once from what both sides know."""


class Part(NamedTuple):
    """One thing that the user may choose to print."""

    detail: str
    """The catalogue code of its description."""
    make: Callable[[Any, Wording], Sequence[Printable]]
    """Makes the part for a game."""
    usual: bool = True
    """Printed when no parts are named."""
    audience: Audience = "everyone"


class Option(NamedTuple):
    value: str
    label: str
    group: str = ""


class Field(NamedTuple):
    """One input of the calculator. With no options it is a tick box: `on` or empty."""

    key: str
    label: str
    options: Sequence[Option] = ()
    default: str = ""
    rule: str | None = None
    needs: str | None = None
    """The key of another field. While that is empty, this one has no effect and is hidden."""


Answers: TypeAlias = Mapping[str, str]
"""The chosen value of each field, by its key."""


class Calculation(NamedTuple):
    title: str
    """A catalogue code."""
    form: Callable[[Wording], Mapping[str, Sequence[Field]]]
    """The fields under each heading."""
    calculate: Callable[[Answers, Wording], Card]
    """Gives the card that a board would show for the attack, with `why` if it is illegal."""


class Calculator(NamedTuple):
    """The calculations for one list of units."""

    name: str
    calculations: Mapping[str, Calculation]


class Printing(Protocol):
    PARTS: Mapping[str, Part]
    CALCULATIONS: Mapping[str, Calculation]

    def before_set_up(self, game: Any, viewer: Viewer) -> Any:
        """A game with fog of war, as the viewer knows it before anything is spotted."""

    @property
    def calculators(self) -> Callable[[Any, Wording], Mapping[str, Calculator]] | None:
        """Gives those for a game, or for None. Without it there are only `CALCULATIONS`."""

    @property
    def army_roster(self) -> Callable[[JsonObject, list[JsonObject], str, Wording], Handout] | None:
        """Makes a roster from an army builder's list, units and title. None if armies are fixed."""


def numbers(least: int, most: int) -> list[Option]:
    return [Option(str(n), str(n)) for n in range(least, most + 1)]


def turn_track(turns: int, words: Wording) -> Paragraphs:
    boxes = "  ".join(f"□\N{NO-BREAK SPACE}{turn}" for turn in range(1, turns + 1))
    return Paragraphs(words("print.turn-track"), [boxes])
