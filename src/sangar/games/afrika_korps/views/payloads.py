"""What the board sends with each query, and all that it is sent. A hex is its name: "0512"."""

from typing import Literal, NotRequired, TypeAlias

from pydantic import BaseModel, PositiveInt
from typing_extensions import TypedDict

from sangar.games.afrika_korps.rules.hexes import Edge
from sangar.games.afrika_korps.rules.scenario import DefenceKind
from sangar.interfaces import payloads
from sangar.interfaces.payloads import Card, Note, OrderButton

Scope: TypeAlias = Literal["piece", "stack", "group"]
"""Who follows an order given to one piece: it alone, its stack, or all the active pieces."""
FollowUp: TypeAlias = Literal["exit", "unload"]
OnArrival: TypeAlias = Literal["stop", "exit", "unload"]


class HexQuery(BaseModel):
    hex: str


class DefenceQuery(HexQuery):
    kind: DefenceKind


class PieceQuery(BaseModel):
    piece: str


class ActivationQuery(PieceQuery):
    without: tuple[str, ...] = ()
    """The leaders to leave out, if the piece is activated."""


class ActionQuery(BaseModel):
    activating: ActivationQuery | None = None
    """An activation that is only proposed. The reply's orders then begin with it."""


class TaskQuery(PieceQuery, ActionQuery):
    order: str
    scope: Scope = "piece"


class MoveQuery(PieceQuery, HexQuery, ActionQuery):
    scope: Scope = "piece"
    via: tuple[str, ...] = ()
    """Hexes to go through first."""
    pusher: str | None = None
    then: OnArrival | None = None
    marching: tuple[str, ...] | None = None
    """The pieces that kept this destination from an earlier turn. No others in the scope go."""


class ResumeQuery(BaseModel):
    goals: dict[str, str]
    """The hex that each piece was sent to."""
    afterwards: dict[str, FollowUp] = {}


class AttackQuery(HexQuery, ActionQuery):
    piece: str | None = None
    """With none, or one that cannot attack the hex, whichever piece can do most."""
    method: str | None = None
    """A key of `AttackCard.methods`. With none, the likeliest to have an effect."""
    without: tuple[str, ...] = ()
    batteries: PositiveInt | None = None
    """How many fire in a barrage. With none, all that may."""
    armed: bool = False
    """With no `method`, prefer an attack by pieces to a demand for surrender."""
    shown: str | None = None
    """The enemy piece that was tapped. Its card is the reply if there is no attack to make."""


class SmokeSource(ActionQuery):
    piece: str | None = None
    """With none, a battery off the map."""


class SmokeQuery(HexQuery, SmokeSource):
    pass


class LineQuery(HexQuery):
    to: str


class EnemyQuery(BaseModel):
    enemy: str
    """The id of the side that the person at the screen plays against."""


class SpottingQuery(BaseModel):
    """It names all that spotting depends on, so that it can be about any moment of the game."""

    turn: PositiveInt
    hexes: list[str]
    """Where one side's pieces stand."""
    visibility: PositiveInt | None = None
    sandstorm: bool | None = None
    smoke: tuple[str, ...] = ()


class PieceLayout(TypedDict):
    faces: dict[str, str]
    """The id of each symbol that the counter can show, by `type/steps`."""
    far_faces: dict[str, str]
    """The same, for when it is too small for its values to be read."""
    leader: bool
    arrives: int


class Exit(TypedDict):
    side: str
    edge: Edge


class Reinforcement(TypedDict):
    """A formation that enters where its player chooses."""

    side: str
    name: str
    when: str
    hexes: list[str]
    pieces: list[str]


class Layout(payloads.Layout):
    symbols: str
    """SVG `defs` elements with every counter and marker."""
    radius: float
    """Of a hex."""
    counter: float
    """The width of a counter."""
    filled: int
    """The work that fills a ditch."""
    objectives: dict[str, int | None]
    """Points by hex. None for a hex that scores only as a part of a condition."""
    exits: list[Exit]
    reinforcements: list[Reinforcement]
    pieces: dict[str, PieceLayout]
    fog_of_war: bool


class Zone(TypedDict):
    """Where one formation sets up."""

    name: str
    hexes: list[str]
    pieces: list[str]


class DefencesToLay(TypedDict):
    zone: list[str]
    labels: dict[str, str]
    """By kind, each with the number left."""


class Decision(payloads.Decision, total=False):
    demands: list[str]
    """The hexes that can be asked to surrender."""
    barrages: list[str]
    """The hexes that batteries or aircraft can strike."""
    battery_smoke: bool
    commanders: list[str]
    entries: dict[str, str]
    """By open entry hex: the first piece that may enter by it now."""
    zone: list[str]
    """The hexes to set up in."""
    zones: list[Zone]
    defences: DefencesToLay | None
    aim: str
    """The hex of the mover that may be fired at."""


class Destination(TypedDict):
    cost: str
    risky: bool


class PieceActions(TypedDict, total=False):
    enters: bool
    """The piece is off the map, and `reach` is by way of its entry hexes."""
    reach: dict[str, Destination]
    targets: dict[str, str]
    """The chance of an effect, by hex."""
    tasks: list[OrderButton]
    fires_smoke: bool
    only_task: str | None
    """An order to propose at once, since the piece can do nothing else."""
    scopes: dict[Scope, list[str]]


class PieceCard(Card, PieceActions, total=False):
    """With `command` it proposes an activation, and the actions are those of `actor` after it."""

    activation_notes: list[Note]
    command: list[str]
    optional_leaders: list[str]
    actor: str


class MoveCard(Card):
    paths: dict[str, list[str]]
    safe: bool
    """The move risks nothing and can be undone, so the board may confirm it unasked."""
    left: NotRequired[str]
    """The movement points left afterwards."""
    steerable: NotRequired[bool]
    """Waypoints may be added."""
    pusher: NotRequired[str]
    pushers: NotRequired[list[str]]
    then: NotRequired[OnArrival]
    then_labels: NotRequired[dict[OnArrival, str]]
    afterwards: NotRequired[dict[str, FollowUp]]
    """By piece."""
    party: NotRequired[list[str]]
    """All who were sent, with their passengers."""
    onward: NotRequired[str]
    """Their destination, if they do not get there in this turn."""


class Resumption(TypedDict):
    rest: MoveCard | None


class FollowingShots(TypedDict):
    """A second way to confirm an attack: with all the others that the group can make likewise."""

    label: str
    orders: list[str]
    """Those that follow the card's own."""


class AttackCard(Card, total=False):
    """Without `orders` it is only the enemy piece's card."""

    method: str
    methods: dict[str, str]
    """The label of each way to attack the hex, the best first."""
    able: list[str]
    party: list[str]
    """Those of `able` that take part."""
    following: FollowingShots
    attackers: list[str]
    """The pieces whose activation would allow an attack on the hex."""
    batteries: int
    battery_labels: list[str]
    """For one battery, two batteries, and so on."""


class LineOfSight(TypedDict):
    text: str
    blockers: list[str]


class Sight(TypedDict):
    seen: list[str]


class Threat(TypedDict):
    direct: list[str]
    anti_tank: list[str]
    bombardment: list[str]


class Command(TypedDict):
    links: list[tuple[str, str]]
    """From a leader's hex to a hex that he can reach."""
    leaders: list[str]
    """Hexes."""
    unled: list[str]
    """Pieces."""


class InEnemyView(TypedDict):
    pieces: list[str]


class UnitOnOffer(TypedDict):
    id: str
    name: str
    kind: str
    """The heading that it is listed under."""
    points: int
    takes_ground: bool
    counter: str
    """SVG, centred on 0,0."""


class ForceOnOffer(TypedDict):
    points: int
    offers: list[UnitOnOffer]
    suggested: dict[str, int]
    """How many of each offer."""


class PriceList(TypedDict):
    """What each side may buy for a generated battle."""

    battle: str
    sides: dict[str, ForceOnOffer]
