"""What every game sends to the game page. Each game extends these types with keys of its own.

The scripts' types are generated from them. All text is already in the reader's language.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal, NotRequired, TypeAlias

from typing_extensions import TypedDict

from sangar.core.victory import Level, TermKind
from sangar.i18n import Message, Wording

Point: TypeAlias = tuple[float, float]
"""In the units of the board's picture."""
RuleOrigin: TypeAlias = Literal["special", "event", "changed", "scenario", "usual"]
"""A rule is in the author's own words; or is a scenario event; or differs from the printed rules;
or they leave it open and it was set; or none of these."""


class TermStanding(TypedDict):
    kind: TermKind
    have: int
    need: int
    met: bool


class Standing(TypedDict):
    """How a victory condition stands."""

    times: int
    """How many times it scores: so far if it has turns, or else if the game ended now."""
    closed: bool
    """It can score no more."""
    terms: list[TermStanding]


class Summary(TypedDict):
    turn: int
    turns: int
    phase: str
    to_act: str | None
    result: str | None
    level: Level | None
    score: dict[str, int]
    conditions: list[Standing]
    umpired: NotRequired[bool]
    """Only once an umpire has changed the game."""


class Note(TypedDict):
    """A line of text, and the id of the rule that it links to."""

    text: str
    rule: str | None


def note(message: Message, words: Wording) -> Note:
    return {"text": words.say(message), "rule": message.rule}


class Bar(TypedDict):
    """One outcome in a chart of odds. `text` is its chance as a percentage."""

    label: str
    chance: float
    text: str


def bar(label: str, chance: Fraction, words: Wording) -> Bar:
    return {"label": label, "chance": float(chance), "text": words.percent(chance)}


class Chart(TypedDict):
    title: str
    bars: list[Bar]


class Headline(TypedDict):
    """The number that matters most on a card, and what it means."""

    figure: str
    text: str


class Card(TypedDict):
    """What the side panel shows about a piece, a place or a proposed order."""

    title: str
    side: NotRequired[str]
    piece: NotRequired[str]
    """The piece whose picture heads it."""
    lead: NotRequired[Headline]
    why: NotRequired[Note]
    """Why the piece cannot act, or the order cannot be given."""
    notes: NotRequired[list[Note]]
    charts: NotRequired[list[Chart]]
    hint: NotRequired[str]
    reason: NotRequired[str]
    """Why the computer advises the order."""
    shown: NotRequired[str]
    """What the board shows of it, for screen readers."""
    orders: NotRequired[list[str]]
    """In notation. The confirm button gives them."""
    confirm: NotRequired[str]
    """The confirm button's label."""
    and_end: NotRequired[str]
    """The label of a button that confirms, and then presses the decision's `end`."""


class OrderButton(TypedDict):
    order: str
    label: str


class Choice(OrderButton):
    detail: str


class EndButton(OrderButton):
    warning: str | None
    """Shown for confirmation before the order is given."""


class Decision(TypedDict):
    """What the side to act is asked, and the buttons that answer."""

    prompt: str
    ready: list[str]
    """The pieces that can act."""
    select: NotRequired[str | None]
    """The piece to select first."""
    choices: NotRequired[list[Choice]]
    end: NotRequired[EndButton]
    extra: NotRequired[OrderButton]
    delegate: NotRequired[str]
    """The label of a button that leaves this phase to the computer."""
    review: NotRequired[bool]
    """The computer stops short of `end`, so that the player can change what it did."""


class RuleNote(TypedDict):
    """A `RuleInForce`."""

    text: str
    rule: str
    origin: RuleOrigin
    switch: str | None


class StartingStrength(TypedDict):
    began: int
    tally: str
    """The label of the total that this piece's losses add to."""


class ConditionLayout(TypedDict):
    side: str
    text: str
    repeats: bool
    """It can score more than once."""


class Layout(TypedDict):
    """What the page needs in order to draw any position. Under fog it gains pieces when seen."""

    size: Point
    centres: NotRequired[dict[str, Point]]
    """By name, on a board whose places have names."""
    colours: dict[str, str]
    """By side."""
    phases: dict[str, str]
    """Each phase's name."""
    sequence: list[str]
    """The phases that are shown as the steps of a turn."""
    aims: str
    rules: list[RuleNote]
    forces: dict[str, StartingStrength]
    """By piece."""
    scored: bool
    conditions: list[ConditionLayout]
    chapters: dict[str, int]
    """The heading level of each event code that starts a section of the log."""
    brief: list[str]
    """An entry that starts with one of these event codes is played back without a pause."""


class Table(TypedDict):
    """A `TextTable`, such as the report on the end screen."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    totals: Sequence[int]
