"""What the public HTTP API does for programs. Its models' descriptions appear in /openapi.json."""

from functools import partial

from pydantic import BaseModel, ConfigDict, Field

from sangar import catalog
from sangar.core import InvalidFile, JsonObject
from sangar.core.forced_answers import give_orders
from sangar.core.match import LONGEST_ORDER
from sangar.files.document import Document
from sangar.server.bodies import Change, Claim, GameName, Player, Randomness, Revision, Units
from sangar.server.errors import Forbidden
from sangar.server.services import play
from sangar.server.services.container import Services
from sangar.server.services.games import OpenGame
from sangar.server.services.lobby import SeatTaker
from sangar.server.services.new_games import check_seats
from sangar.server.services.scenario_library import ScenarioLibrary
from sangar.server.services.viewers import Caller, Viewer
from sangar.server.store import Listing
from sangar.server.store.tokens import Grant, digest


class NewGame(BaseModel):
    model_config = ConfigDict(extra="forbid")

    scenario: str = Field(description="A scenario's id. Never a path.", examples=["girba"])
    bots: dict[str, str] = Field({}, description="By side.", examples=[{"axis": "recruit"}])
    invite: list[str] = Field([], description="Sides that get an invitation in place of a token.")
    rules: JsonObject = Field({}, description="They override the scenario's own.")
    armies: dict[str, Units] = Field({}, description="By side: units, as a scenario gives them.")
    name: GameName = ""
    player: Player = ""
    randomness: Randomness = Field("", description="Your share in making the dice.")


class Created(BaseModel):
    id: str
    tokens: dict[str, str] = Field(description="By side.")
    invitations: dict[str, str] = Field(description="By side. Each can be claimed once.")
    spectator: str = Field(description="A token that can only watch.")


class Claimed(BaseModel):
    side: str
    token: str


class GameStatus(BaseModel):
    revision: int = Field(description="Under fog of war, each side and the spectator has its own.")
    summary: JsonObject = Field(
        description="As `match.summary()`; under fog of war, what the token's side or a spectator"
        " knows. While a seat is empty it holds only the keys that both games share, with `to_act`"
        " and `result` null."
    )
    sides: list[str] = Field(description="The side that the token plays, if it plays one.")
    waiting_for: list[str] = Field(description="The sides whose seats are still empty.")
    commitment: str | None = Field(description="The SHA-256 of the dice's secret.")
    bot_failures: int = Field(description="How often a bot broke down or overran.")
    suggestions: list[str] | None = Field(None, description="When asked for by the seat to act.")


class Order(BaseModel):
    order: str = Field(max_length=LONGEST_ORDER * 10, examples=["end"])
    revision: Revision = Field(description="That of the position that the order is for.")


def create_game(server: Services, library: ScenarioLibrary, body: NewGame) -> Created:
    document = library.find(body.scenario)
    game = catalog.read_scenario(document)
    check_seats(server.opponents, game, body.bots, body.invite)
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
        game, host, name=body.name, bots=body.bots, invited=body.invite, buying=buying
    )
    # The spectator link belongs to the first seat, whose page can then replace it.
    spectator = server.store.tokens.issue(Grant(made.id, "spectator", next(iter(made.tokens), "")))
    server.changed(made.id)
    return Created(**made._asdict(), spectator=spectator)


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
            token = server.lobby.take_seat(id, grant.seat, taker, seating)
        if secret:
            token = tokens.token_for(seat, secret) or token
    server.changed(id)
    return Claimed(side=server.store.seats.of(id)[grant.seat].side, token=token)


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
    if body.order.strip().casefold() == "concede" and viewer.held:
        game = play.give_up(viewer, viewer.side, revision=body.revision)
    else:
        give = partial(give_orders, orders=[body.order])
        game = play.decide(viewer, Change(revision=body.revision), give)
    return _status_of_game(viewer, game, suggestions=suggestions)


def _status_of_game(viewer: Viewer, game: OpenGame, *, suggestions: bool) -> GameStatus:
    status = _status(viewer, game.listing, viewer.known(game).summary)
    if suggestions and viewer.decides(game):
        status.suggestions = viewer.fork(game).suggestions()
    return status


def _status(viewer: Viewer, listing: Listing, summary: JsonObject) -> GameStatus:
    listing = listing.seen_by(viewer.viewpoint)
    return GameStatus(
        revision=listing.revision,
        summary=summary,
        sides=list(viewer.sides),
        waiting_for=[seat.side for seat in viewer.seats.values() if not seat.taken],
        commitment=listing.pledge.commitment if listing.pledge else None,
        bot_failures=listing.bot_failures,
    )
