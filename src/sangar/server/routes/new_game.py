"""The new-game page: the page itself, a scenario's picture, army lists, and starting the game."""

import secrets
from http import HTTPStatus
from random import Random
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import RedirectResponse
from pydantic import Base64Bytes, BaseModel, Field
from typing_extensions import TypedDict

from sangar import catalog
from sangar.files.faults import collect_ignored
from sangar.files.user_text import quoted
from sangar.interfaces.views import ArmyBuilder
from sangar.server.bodies import (
    MOST_COMMANDERS,
    ClubTerms,
    Faces,
    GameName,
    Player,
    Randomness,
    Receipt,
    Units,
)
from sangar.server.errors import NotFound
from sangar.server.payloads import GameLinks
from sangar.server.routes.dependencies import (
    MAKES_A_GAME,
    CurrentCaller,
    OwnLibrary,
    Server,
    Visitor,
    Words,
    definition_named,
)
from sangar.server.routes.rendering import picture_reply, render
from sangar.server.services import new_games
from sangar.server.services.lobby import SeatTaker
from sangar.server.services.pictures import Shown, opening_picture
from sangar.server.services.suggestions import record_of

Points = Annotated[int, Field(ge=0, le=5000)]

GENERATED_SEEDS = 100_000
SPREADSHEETS = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}

router = APIRouter(include_in_schema=False)


class BuyingTerms(BaseModel):
    points: Points | None = None
    side_points: dict[str, Points] = {}
    type_list: dict[str, Any] | None = None
    """In place of the scenario's list of units and weapons."""


class NewGame(BuyingTerms):
    scenario: str
    name: GameName = ""
    bots: dict[str, str] = {}
    switches: dict[str, bool] = {}
    armies: dict[str, Units] = {}
    invite: list[str] = []
    player: Player = ""
    randomness: Randomness = ""
    dice: Faces | None = None
    """The first dice of a game whose dice are typed."""
    club: ClubTerms = ClubTerms()


class TypeListKeys(BaseModel):
    type_list: dict[str, Any] = {}


class Upload(BaseModel):
    name: Annotated[str, Field(max_length=300)]
    content: Base64Bytes


class ListChoice(TypeListKeys):
    sheet: Upload | None = None


class ArmyUpload(TypeListKeys):
    sheet: Upload


class ChosenList(TypedDict):
    offers: dict[str, Any]
    passed_over: list[str]


class Army(TypeListKeys):
    points: Points = 0
    limits: dict[str, Any] = {}
    units: Units = []


class ArmyUnits(TypedDict):
    units: list[dict[str, Any]]
    """As a scenario file gives them."""


class ImportedArmy(ArmyUnits):
    passed_over: list[str]
    """Sentences about what in the file was ignored."""


@router.get("/generate/{game}/{id}")
def generate(game: str, id: str) -> Response:
    if not any(generator.id == id for generator in definition_named(game).generators):
        raise NotFound
    return RedirectResponse(f"/new/{id}-{secrets.randbelow(GENERATED_SEEDS)}")


@router.get("/new/{id}")
def new_game_page(
    request: Request, id: str, library: OwnLibrary, words: Words, caller: CurrentCaller
) -> Response:
    scenario = library.find(id)
    game = catalog.read_scenario(scenario)
    definition = catalog.GAMES[game.id]
    army_form = new_games.army_form_data(game, new_games.buyers_in(scenario), words)
    data: new_games.NewGameData = {**army_form, "scenario": id}
    options = catalog.generator_options(id)
    return render(
        request,
        "new_game.html",
        data=data,
        definition=definition,
        scenario=game.document | {"title": game.document["title"] or words(definition.title)},
        others=[other for other in library.listed()[0] if other.game == definition.id],
        switches=new_games.offered_switches(game, words),
        rules=new_games.rules_besides_switches(game, words),
        choices=options.choices(id, words) if options else [],
        another=options and options.with_seed(id, secrets.randbelow(GENERATED_SEEDS)),
        levels=new_games.bot_levels(words),
        record=record_of(caller).lines(id),
        most_commanders=MOST_COMMANDERS,
    )


@router.post("/ui/scenarios/{id}/rules")
def rules_in_force(
    request: Request, id: str, terms: BuyingTerms, library: OwnLibrary, words: Words
) -> Response:
    """That part of the new-game page, for the points and the list that the player has chosen."""
    scenario = library.find(id)
    game = new_games.with_choices(
        scenario, {}, terms.points, {}, terms.type_list, terms.side_points
    )
    rules = new_games.rules_besides_switches(game, words)
    return render(request, "rules_in_force.html", definition=catalog.GAMES[game.id], rules=rules)


@router.get("/ui/scenarios/{id}/picture.svg")
def picture(id: str, library: OwnLibrary, request: Request, show: Shown | None = None) -> Response:
    game = catalog.read_scenario(library.find(id))
    return picture_reply(request, opening_picture(game, show))


@router.post("/ui/games", status_code=HTTPStatus.CREATED, dependencies=MAKES_A_GAME)
def start(
    body: NewGame,
    request: Request,
    server: Server,
    library: OwnLibrary,
    visitor: Visitor,
    receipt: Receipt = "",
) -> GameLinks:
    scenario = library.find(body.scenario)
    game = new_games.with_choices(
        scenario,
        body.switches,
        body.points,
        body.armies,
        body.type_list,
        body.side_points,
        body.bots,
    )
    request.state.game = game  # so that a request for dice names its sides
    new_games.check_seats(server.opponents, game, body.bots, body.invite, body.club)
    opened = new_games.create_game(
        server.lobby,
        game,
        SeatTaker(visitor, body.player, body.randomness, receipt=receipt, scenario=body.scenario),
        name=body.name,
        bots=body.bots,
        invited=body.invite,
        buying=new_games.buyers_in(scenario),
        typed_dice=body.dice,
        terms=body.club,
    )
    server.changed(opened.id)
    return {"id": opened.id, "tokens": opened.tokens, "invitations": opened.invitations}


def _army_builder(game: str) -> ArmyBuilder:
    if (builder := definition_named(game).army_builder) is None:
        raise NotFound
    return builder


_Builder = Annotated[ArmyBuilder, Depends(_army_builder)]


@router.post("/ui/armies/{game}/ready-made/{style}")
def ready_made(builder: _Builder, style: str, army: Army) -> ArmyUnits:
    if style not in builder.styles(army.type_list):
        raise NotFound
    return {"units": builder.ready_made(army.type_list, army.points, style, army.limits)}


@router.post("/ui/armies/{game}/fill")
def fill(builder: _Builder, army: Army) -> ArmyUnits:
    return {"units": builder.filled(army.type_list, army.units, army.points, Random(), army.limits)}


@router.post("/ui/armies/{game}/import")
def import_army(builder: _Builder, body: ArmyUpload, words: Words) -> ImportedArmy:
    with collect_ignored() as notes:
        units = builder.read(body.type_list, quoted(body.sheet.name), body.sheet.content)
    return {"units": units, "passed_over": notes.worded(words)}


@router.post("/ui/armies/{game}/types")
def choose_list(builder: _Builder, body: ListChoice, words: Words) -> ChosenList:
    sheet = (quoted(body.sheet.name), body.sheet.content) if body.sheet else None
    with collect_ignored() as notes:
        offers = builder.offers(body.type_list, words, sheet)
    return {"offers": dict(offers), "passed_over": notes.worded(words)}


@router.post("/ui/armies/{game}/types.{kind}")
def export_list(
    builder: _Builder, kind: Literal["csv", "xlsx"], body: TypeListKeys, words: Words
) -> Response:
    return Response(builder.write_list(body.type_list, words, kind), media_type=SPREADSHEETS[kind])


@router.post("/ui/armies/{game}/export.{kind}")
def export_army(
    builder: _Builder, kind: Literal["csv", "xlsx"], army: Army, words: Words
) -> Response:
    return Response(
        builder.write(army.type_list, army.units, words, kind), media_type=SPREADSHEETS[kind]
    )
