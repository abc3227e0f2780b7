"""What the server sends to the pages about a game. The scripts' types are generated from these."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from sangar.core.umpiring import FieldKind
from sangar.interfaces.payloads import Decision, Layout, Note, Point, Summary, Table


class Roll(TypedDict):
    purpose: str
    faces: Sequence[int]
    need: int | None
    modifiers: list[str]


class GameEvent(TypedDict):
    code: str
    params: Mapping[str, Any]
    rule: str | None
    text: str
    rolls: list[Roll]


class LogEntry(TypedDict):
    """It leaves out the order's text, which may hold a path that has not been walked."""

    side: str | None
    follows: bool
    """Given for the player, or in one batch with the entry before."""
    patch: list[list[Any]]
    events: list[GameEvent]


class DiceRequest(TypedDict):
    """Dice for the people at this screen to throw."""

    count: int
    first: int
    """How many dice have been typed before these."""
    purpose: str
    roller: str | None
    order: NotRequired[str]


class Clock(TypedDict):
    seconds: float
    running: bool
    short: float
    """With no more seconds than these, the player is short of time."""


class CommandStatus(TypedDict):
    """How one commander of a team stands."""

    pieces: list[str]
    deciding: bool
    may_resume: bool
    """They have said that they are done, and may take that back."""
    conceding: bool
    marks: Sequence[Sequence[Point]]
    """A ring has one point, and an arrow two. Only partners and the umpire get them."""


class SeatStatus(TypedDict):
    side: str
    player: str | None
    bot: str | None
    yours: bool
    abandoned: bool
    clock: Clock | None
    command: CommandStatus | None
    """None for a side's only seat, and under fog for an enemy's."""


class UmpireStatus(TypedDict):
    player: str
    yours: bool


class TakeBackRequest(TypedDict):
    seat: str
    order: str
    is_edit: bool
    """It asks for an umpire's act, which `order` describes."""
    yours_to_answer: bool


class Players(TypedDict):
    seats: dict[str, SeatStatus]
    """By id. A side's only seat, or its senior's, has the id of the side."""
    apart: bool
    """The viewer plays with someone at another screen."""
    lines: int
    """The length of the chat."""
    take_back: TakeBackRequest | None
    rematch: bool
    """A rematch has been offered."""
    umpire: UmpireStatus | None
    umpiring: Literal["acts", "asks"] | None
    """Whether the viewer may change the game by hand, or ask the others to agree to a change."""
    paused: bool
    queue: int | None
    """The computer's place among the games that wait for it to think. The next is 1."""


class UmpireField(TypedDict):
    kind: FieldKind
    label: str
    options: dict[str, str]
    """Each label, by the word that stands for it in an act."""


class UmpireForm(TypedDict):
    verb: str
    label: str
    fields: list[UmpireField]


class UmpireForms(TypedDict):
    acts: list[UmpireForm]
    may_see_all: bool
    """A lone player under fog gets the other acts by taking the umpire's view."""


class DividedFormation(TypedDict):
    name: str
    commanders: dict[str, str]
    """Each piece's seat."""


class Division(TypedDict):
    formations: list[DividedFormation]
    seat: str
    is_senior: bool


class KnownGame(TypedDict):
    """What is needed to draw the pieces that the viewer knows. Under fog it grows."""

    names: Mapping[str, Mapping[str, str]]
    """By kind ("side", "piece"), then by id."""
    layout: Layout


class FogStatus(TypedDict):
    side: str | None
    """The side whose view this is. None is the spectator's."""
    choices: list[str]
    """The sides that this browser may ask to see with `?side=`, when it plays more than one."""


class GameView(TypedDict):
    run: str
    """Changes when the server starts again."""
    revision: int
    updated: float
    name: str
    summary: Summary
    known: int
    """How many of the entries that the page holds still stand."""
    entries: list[LogEntry]
    """The entries that follow those."""
    decision: Decision | None
    can_undo: bool
    wanted: DiceRequest | None
    report: Table | None
    company: Players
    fog: FogStatus | None
    known_game: KnownGame | None
    """Under fog or after an umpire's act, if it may have changed since the page's revision."""


class Replay(TypedDict):
    """A finished game's whole log, as one viewer saw it or as it truly went."""

    entries: list[LogEntry]
    moments: list[int]
    """Each entry's number in the true log, so that a page can switch logs and keep its place."""


class Landed(TypedDict):
    landed: bool


class SeatStandingOrders(TypedDict):
    side: str
    orders: dict[str, Any]


class OrderPreview(TypedDict):
    notes: list[Note]


class Advice(OrderPreview):
    revision: int
    order: str
    failed: bool
    """The computer broke down or overran, so the order is merely legal."""
    text: str
    reason: str
    rings: Sequence[Point]
    arrows: Sequence[Sequence[Point]]


class PositionText(TypedDict):
    sheets: list[Table]


class ChatLine(TypedDict):
    seat: str | None
    """None for a line from the server."""
    team_only: bool
    time: float
    text: str
    receipt: str | None


class ChatLines(TypedDict):
    heard: int
    """How many lines come before these."""
    lines: list[ChatLine]


class Joined(TypedDict):
    id: str
    kind: Literal["seat", "invitation", "used-invitation", "spectator"]
    side: str
    campaign: NotRequired[bool]
    """The id is a campaign's, and not a game's."""


class GameId(TypedDict):
    id: str


class Imported(GameId):
    campaign: NotRequired[bool]
    """The id is a campaign's, and not a game's."""


class CampaignBegun(GameId):
    tokens: list[str]
    """Of the side's own link, and of any invitation."""


class Seated(GameId):
    tokens: dict[str, str]
    """By seat."""


class GameLinks(Seated):
    invitations: dict[str, str]
    """By seat."""


class Link(TypedDict):
    kind: Literal["seat", "invitation", "used-invitation", "spectator"]
    side: str
    """The id of a seat."""
    made: bool
    hands_on: NotRequired[bool]
    """It is an invitation to a seat that is taken."""
    token: str | None


class SeatLinks(TypedDict):
    local: bool
    address: str | None
    links: list[Link]


class Sharing(SeatLinks):
    started: bool
    commitment: str | None
    player: str | None
    notify: str | None
    notices: list[str]
    listed: bool
    """The club page shows the game."""
    seats_taken: int


class NewToken(TypedDict):
    token: str


class NamedGame(GameId):
    name: str


class GamesLeft(TypedDict):
    games: list[NamedGame]
