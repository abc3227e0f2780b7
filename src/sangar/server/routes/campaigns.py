"""Routes for campaigns: choosing one, playing it, and writing one in the Workshop."""

import json
from base64 import b64encode
from http import HTTPStatus
from typing import Annotated, Literal

from fastapi import APIRouter, Body, Depends, Request, Response
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool
from typing_extensions import TypedDict

from sangar import catalog
from sangar.campaigns import Fog, Muster, Progress
from sangar.campaigns.route_map import draw_route
from sangar.campaigns.telling import Narrator, outcome_for
from sangar.files.user_text import quoted
from sangar.interfaces.printing import PaperSize
from sangar.server.bodies import Player, Randomness, Receipt
from sangar.server.hosting import is_loopback
from sangar.server.payloads import CampaignBegun, GameId, NewToken, SeatLinks
from sangar.server.routes.dependencies import MAKES_A_GAME, CurrentCaller, OwnLibrary, Words
from sangar.server.routes.rendering import SVG, attachment, picture_reply, render
from sangar.server.services import campaign_page, campaign_seats, campaigns
from sangar.server.services.campaign_library import CampaignLibrary, Checked, text_of_upload
from sangar.server.services.campaign_seats import Campaigner
from sangar.server.services.lobby import SeatTaker
from sangar.server.services.new_games import bot_levels
from sangar.server.services.scenario_library import OWN
from sangar.server.services.suggestions import record_of

router = APIRouter(include_in_schema=False)


def _campaigner(id: str, caller: CurrentCaller) -> Campaigner:
    return Campaigner.of(caller, id)


def _library(scenarios: OwnLibrary) -> CampaignLibrary:
    return CampaignLibrary(scenarios)


_Who = Annotated[Campaigner, Depends(_campaigner)]
_Library = Annotated[CampaignLibrary, Depends(_library)]
_Number = Annotated[int, Field(ge=0, lt=1000)]


class NewCampaign(BaseModel):
    campaign: str
    side: str
    bot: str | None
    """None invites a friend."""
    fog: Fog = "advised"
    player: Player = ""


class Choice(BaseModel):
    number: _Number
    """How many battles the page showed as fought."""
    muster: Muster | None
    """None takes the choice back."""
    randomness: Randomness = ""


class LinkRequest(BaseModel):
    kind: Literal["seat", "invitation"]
    side: str


class CampaignText(BaseModel):
    text: str
    id: str | None = None
    """The caller's own campaign that it replaces."""


class Battle(TypedDict):
    game: str | None
    """None while a side has yet to choose."""


class EditorData(TypedDict):
    source: str
    """What the editor was opened on."""
    own: bool
    text: str


class Text(TypedDict):
    text: str


def _data_url(svg: str) -> str:
    return f"data:{SVG};base64,{b64encode(svg.encode()).decode()}"


@router.get("/campaigns/new/{source}")
def new_campaign_page(
    request: Request, source: str, library: _Library, caller: CurrentCaller
) -> Response:
    campaign, words = library.read(source), caller.words
    return render(
        request,
        "new_campaign.html",
        data={"campaign": source, "game": campaign.file.game},
        campaign=campaign,
        tell=Narrator(campaign, words),
        route=draw_route(campaign.route, words),
        levels=bot_levels(words),
        record=record_of(caller).campaign_lines(source),
    )


@router.post("/ui/campaigns", status_code=HTTPStatus.CREATED, dependencies=MAKES_A_GAME)
def begin(
    body: NewCampaign, library: _Library, caller: CurrentCaller, receipt: Receipt = ""
) -> CampaignBegun:
    host, campaign = (
        SeatTaker(caller.visitor, body.player, receipt=receipt),
        library.read(body.campaign),
    )
    return campaigns.begin(caller, campaign, body.campaign, body.side, body.bot, body.fog, host)


@router.get("/campaigns/{id}")
def page(request: Request, who: _Who) -> Response:
    shown = campaign_page.page(who)
    return render(
        request, "campaign.html", **shown._asdict(), data_url=_data_url, outcome_for=outcome_for
    )


@router.get("/ui/campaigns/{id}")
def status(who: _Who) -> campaign_page.CampaignStatus:
    return campaign_page.status(who)


@router.get("/ui/campaigns/{id}/ground.svg")
def battlefield(request: Request, who: _Who) -> Response:
    return picture_reply(request, campaign_page.battlefield(who))


@router.post("/ui/campaigns/{id}/muster", dependencies=MAKES_A_GAME)
def muster(who: _Who, body: Choice) -> Battle:
    return {"game": campaigns.set_muster(who, body.number, body.muster, body.randomness)}


@router.post("/ui/campaigns/{id}/battle", dependencies=MAKES_A_GAME)
def go_to_battle(who: _Who) -> Battle:
    return {"game": campaigns.go_to_battle(who)}


@router.post("/ui/campaigns/{id}/deputy", dependencies=MAKES_A_GAME)
def choose_for_absent(who: _Who, number: Annotated[_Number, Body(embed=True)]) -> Battle:
    return {"game": campaigns.choose_for_absent(who, number)}


@router.post("/ui/campaigns/{id}/seat", status_code=HTTPStatus.CREATED)
def accept_invitation(who: _Who, player: Annotated[Player, Body(embed=True)]) -> CampaignBegun:
    token = campaign_seats.accept_invitation(who, player)
    return {"id": who.id, "tokens": [token] if token else []}


@router.post("/ui/campaigns/{id}/sharing")
def sharing(
    request: Request, who: _Who, tokens: Annotated[list[str], Body(embed=True, max_length=20)]
) -> SeatLinks:
    return campaign_seats.links(who, tokens, at_the_server=is_loopback(request.url.hostname or ""))


@router.post("/ui/campaigns/{id}/links", status_code=HTTPStatus.CREATED)
def new_link(who: _Who, link: LinkRequest) -> NewToken:
    return {"token": campaign_seats.new_link(who, link.kind, link.side)}


@router.delete("/ui/campaigns/{id}", status_code=HTTPStatus.NO_CONTENT)
def remove(who: _Who) -> None:
    campaign_seats.remove(who)


@router.get("/ui/campaigns/{id}/export")
def export(who: _Who) -> Response:
    content = json.dumps(campaigns.export(who), ensure_ascii=False, separators=(",", ":"))
    return attachment(content, "application/json", f"sangar-campaign-{who.id}.json")


@router.get("/ui/campaigns/{id}/print")
def print_sheets(who: _Who, words: Words, paper: PaperSize = "a4") -> Response:
    from sangar import printing  # slow to load

    printed = printing.print_campaign(who.campaign.progress, paper, words, who.require_side())
    return attachment(printed.content, "application/pdf", f"sangar-campaign-{who.id}.pdf")


@router.get("/ui/campaign-files/{source}/route.svg")
def route_picture(source: str, library: _Library, words: Words) -> Response:
    return Response(draw_route(library.route(source), words).svg, media_type=SVG)


@router.get("/ui/campaign-files/{source}/print")
def print_blank_sheets(
    source: str, library: _Library, words: Words, paper: PaperSize = "a4"
) -> Response:
    from sangar import printing

    printed = printing.print_campaign(Progress.of(library.read(source)), paper, words)
    return attachment(printed.content, "application/pdf", "sangar-campaign.pdf")


@router.get("/workshop/campaign")
def editor(request: Request, source: str, library: _Library, scenarios: OwnLibrary) -> Response:
    data: EditorData = {
        "source": source,
        "own": source.startswith(OWN),
        "text": library.source(source),
    }
    listed, _ = scenarios.listed()
    return render(
        request,
        "campaign_editor.html",
        data=data,
        scenarios=listed,
        definitions=catalog.GAMES.values(),
    )


@router.post("/ui/campaign-files/open")
async def open_file(name: str, request: Request) -> Text:
    return {"text": await run_in_threadpool(text_of_upload, quoted(name), await request.body())}


@router.post("/ui/campaign-files/check")
def check(body: CampaignText, library: _Library, words: Words) -> Checked:
    return library.check(body.text, words)


@router.post("/ui/campaign-files/keep", status_code=HTTPStatus.CREATED, dependencies=MAKES_A_GAME)
def keep(body: CampaignText, library: _Library, words: Words) -> GameId:
    return {"id": library.keep(body.text, words, body.id)}


@router.delete("/ui/campaign-files/{source}", status_code=HTTPStatus.NO_CONTENT)
def delete(source: str, library: _Library) -> None:
    library.delete(source)
