"""What the public HTTP API does for programs. Its models' descriptions appear in /openapi.json."""

from pydantic import BaseModel, ConfigDict, Field

from sangar import catalog
from sangar.core import InvalidFile, JsonObject
from sangar.core.match import LONGEST_ORDER
from sangar.files.document import Document
from sangar.server.bodies import (
    Change,
    Claim,
    ClubTerms,
    GameName,
    Player,
    Randomness,
    Revision,
    UmpireAct,
    Units,
)
from sangar.server.errors import Forbidden
from sangar.server.services import play, umpire
from sangar.server.services.container import Services
from sangar.server.services.lobby import SeatTaker
from sangar.server.services.new_games import check_seats
from sangar.server.services.open_games import OpenGame
from sangar.server.services.players import clock_of
from sangar.server.services.scenario_library import ScenarioLibrary
from sangar.server.services.team_play import pieces_of
from sangar.server.services.viewers import Caller, Viewer
from sangar.server.store import Listing
from sangar.server.store.teams import UMPIRE, side_of
from sangar.server.store.tokens import Grant, digest


class NewGame(ClubTerms):
    model_config = ConfigDict(extra="forbid")

    scenario: str = Field(description="A scenario's id. Never a path.", examples=["girba"])
    bots: dict[str, str] = Field({}, description="By seat.", examples=[{"axis": "recruit"}])
    invite: list[str] = Field([], description="Seats that get an invitation in place of a token.")
    rules: JsonObject = Field({}, description="They override the scenario's own.")
    armies: dict[str, Units] = Field({}, description="By side: units, as a scenario gives them.")
    name: GameName = ""
    player: Player = ""
    randomness: Randomness = Field("", description="Your share in making the dice.")


class Created(BaseModel):
    id: str
    tokens: dict[str, str] = Field(description="By seat. A side's first seat has the side's id.")
    invitations: dict[str, str] = Field(description="By seat. Each can be claimed once.")
    spectator: str = Field(description="A token that can only watch.")
    umpire: str | None = Field(None, description="The umpire's token, if one was asked for.")


class Claimed(BaseModel):
    side: str
    seat: str
    token: str


class ClockStatus(BaseModel):
    seconds: float = Field(description="The time left.")
    running: bool


class GameStatus(BaseModel):
    revision: int = Field(description="Under fog of war, each side and the spectator has its own.")
    summary: JsonObject = Field(
        description="As `match.summary()`; under fog of war, what the token's side or a spectator"
        " knows. While a seat is empty it holds only the keys that both games share, with `to_act`"
        " and `result` null."
    )
    sides: list[str] = Field(description="The side that the token plays, if it plays one.")
    waiting_for: list[str] = Field(description="The seats that are still empty.")
    commitment: str | None = Field(description="The SHA-256 of the dice's secret.")
    bot_failures: int = Field(description="How often a bot broke down or overran.")
    deciding: bool = Field(description="Whether the token's seat may give an order now.")
    has_umpire: bool
    pieces: list[str] | None = Field(None, description="In a team: those that the seat commands.")
    clocks: dict[str, ClockStatus] | None = Field(None, description="By seat, if there are any.")
    queue: int | None = Field(None, description="The computer's place, while it waits to think.")
    suggestions: list[str] | None = Field(None, description="When asked for by the seat to act.")


class Order(BaseModel):
    order: str = Field(max_length=LONGEST_ORDER * 10, examples=["end"])
    revision: Revision = Field(description="That of the position that the order is for.")


class Act(BaseModel):
    act: UmpireAct = Field(examples=["score axis +2"])
    revision: Revision = Field(description="That of the position that the act is for.")


def create_game(server: Services, library: ScenarioLibrary, body: NewGame) -> Created:
    document = library.find(body.scenario)
    game = catalog.read_scenario(document)
    terms = ClubTerms(**{key: getattr(body, key) for key in ClubTerms.model_fields})
    check_seats(server.opponents, game, body.bots, body.invite, terms)
    army_builder = catalog.GAMES[game.id].army_builder
    if body.armies and not army_builder:
        raise InvalidFile.because(body.scenario, "catalog.no-armies")
    # Once resolved it has no folder, so nothing in the request can name a file.
    asked = Document(body.scenario, game.document)
    if body.rules:
        asked = catalog.with_rules(asked, body.rules)
    for side, units in body.armies.items():
        asked = catalog.with_army(asked, side, units=units)
    buying = set(army_builder.buyers(document.data) if army_builder else ()) - body.armies.keys()
    game = catalog.read_scenario(asked)
    host = SeatTaker(player=body.player, randomness=body.randomness)
    made = server.lobby.create(
        game, host, name=body.name, bots=body.bots, invited=body.invite, buying=buying, terms=terms
    )
    # The spectator link belongs to the first seat, whose page can then replace it.
    spectator = server.store.tokens.issue(Grant(made.id, "spectator", next(iter(made.tokens), "")))
    server.changed(made.id)
    its_umpire = {"umpire": made.tokens.pop(UMPIRE)} if UMPIRE in made.tokens else {}
    return Created(**made._asdict(), spectator=spectator, **its_umpire)


def claim_seat(
    caller: Caller, id: str, invitation: str | None, claim: Claim, receipt: str
) -> Claimed:
    server, grant = caller.services, caller.grant_of_token(id, invitation)
    if grant.kind not in ("invitation", "used-invitation"):
        raise Forbidden("server.not-an-invitation")
    tokens, seat = server.store.tokens, grant._replace(kind="seat")
    # A program that sends a receipt holds its seat as a browser would, under this secret name.
    secret = f"{invitation} {receipt}" if receipt else ""
    holder = digest(secret) if secret else None
    taker = SeatTaker(holder, claim.player, claim.randomness, claim.army)
    seating = server.lobby.seating(id, grant.seat, taker)
    with server.store.transaction():
        token = ""
        if not (holder and seat in tokens.held(holder, id)):
            if tokens.find(invitation or "") != grant._replace(kind="invitation"):
                raise Forbidden("server.invitation-used")
            token = server.lobby.take_seat(id, grant.seat, taker, seating)
        if secret:
            token = tokens.token_for(seat, secret) or token
    server.changed(id)
    return Claimed(side=side_of(grant.seat), seat=grant.seat, token=token)


def is_quick_to_read(viewer: Viewer) -> bool:
    return viewer.server.games.cache.get(viewer.listing) is not None


def read_game(viewer: Viewer, *, suggestions: bool) -> GameStatus:
    listing = viewer.listing
    if listing.started:
        return _status_of_game(viewer, viewer.game, suggestions=suggestions)
    score = dict.fromkeys(listing.sides, 0)
    summary = {
        "turn": 1,
        "to_act": None,
        "result": None,
        "level": None,
        "dice_rolled": 0,
        "score": score,
    }
    return _status(viewer, listing, summary)


def give_order(viewer: Viewer, body: Order, *, suggestions: bool) -> GameStatus:
    if play.is_concession(body.order) and viewer.held:
        game = play.give_up(viewer, viewer.side, revision=body.revision)
    else:
        game = play.order(viewer, Change(revision=body.revision), [body.order])
    return _status_of_game(viewer, game, suggestions=suggestions)


def act_as_umpire(viewer: Viewer, body: Act) -> GameStatus:
    if not viewer.is_umpire:  # a seat's token must not be enough, whoever else is at the game
        raise Forbidden("umpire.server.not-the-umpire", "umpire")
    game = umpire.act(viewer, Change(revision=body.revision), body.act)
    return _status_of_game(viewer, game, suggestions=False)


def _status_of_game(viewer: Viewer, game: OpenGame, *, suggestions: bool) -> GameStatus:
    status = _status(viewer, game.listing, viewer.known(game).summary)
    listing, status.deciding = game.listing, viewer.decides(game)
    if listing.teams and viewer.held and (team := listing.teams.sides.get(viewer.side)):
        pieces = pieces_of(game.match.game, viewer.side)
        status.pieces = [id for id in pieces if team.commander_of(id) == viewer.seat.id]
    if listing.clocks:
        clocks = ((id, clock_of(viewer, listing, id)) for id in listing.seat_ids)
        status.clocks = {id: ClockStatus.model_validate(clock) for id, clock in clocks if clock}
    if place := viewer.server.opponents.place_in_queue(viewer.id):
        status.queue = place
    if suggestions and status.deciding:
        status.suggestions = viewer.fork(game).suggestions()
    return status


def _status(viewer: Viewer, listing: Listing, summary: JsonObject) -> GameStatus:
    listing = listing.seen_by(viewer.viewpoint)
    return GameStatus(
        revision=listing.revision,
        summary=summary,
        sides=list(viewer.sides),
        waiting_for=[seat.id for seat in viewer.all_seats if not seat.taken],
        commitment=listing.pledge.commitment if listing.pledge else None,
        bot_failures=listing.bot_failures,
        deciding=False,
        has_umpire=viewer.umpire is not None,
    )
