"""Aids for play with real figures or counters: the odds calculator, and PDFs to print."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any
from urllib.parse import quote

import pydantic
from fastapi import APIRouter, Request, Response
from pydantic import BaseModel
from typing_extensions import TypedDict

from sangar import catalog
from sangar.i18n import Message
from sangar.interfaces.payloads import Card
from sangar.interfaces.printing import Answers, Backs, Calculation, Calculator, Field, PaperSize
from sangar.server.errors import NotFound, ServerError
from sangar.server.routes.dependencies import OwnLibrary, Words, definition_named
from sangar.server.routes.rendering import render
from sangar.server.services.new_games import FOG_SWITCH, begins_with_fog

router = APIRouter(include_in_schema=False)


class OddsData(TypedDict):
    game: str
    kind: str
    list: str
    """The id of the list of units, if the game has several."""
    scenario: str
    card: Card


class PrintData(TypedDict):
    scenario: str
    game: str


class PrintJob(BaseModel):
    parts: Annotated[list[str], pydantic.Field(max_length=20)]
    paper: PaperSize = "a4"
    backs: Backs = "fold"
    fog: bool | None = None
    """Whether to print for fog of war. With None, the scenario's own rule decides."""


class Roster(BaseModel):
    type_list: dict[str, Any] = {}
    units: Annotated[list[dict[str, Any]], pydantic.Field(max_length=200)]
    title: Annotated[str, pydantic.Field(max_length=200)] = ""
    paper: PaperSize = "a4"


@router.get("/print/{id}")
def print_page(request: Request, id: str, library: OwnLibrary) -> Response:
    game = catalog.read_scenario(library.find(id))
    parts = catalog.GAMES[game.id].printing.PARTS
    data: PrintData = {"scenario": id, "game": game.id}
    return render(
        request,
        "print.html",
        data=data,
        scenario=game.document,
        parts=parts,
        fog=begins_with_fog(game),
    )


@router.post("/ui/print/{id}")
def print_scenario(id: str, job: PrintJob, library: OwnLibrary, words: Words) -> Response:
    from sangar import printing  # slow to load

    if not job.parts:
        raise ServerError(Message("print.nothing-chosen"))
    rules = {} if job.fog is None else {FOG_SWITCH: job.fog}
    game = catalog.read_scenario(catalog.with_rules(library.find(id), rules))
    return _pdf(printing.print_scenario(game, job.parts, job.paper, job.backs, words, bounded=True))


@router.post("/ui/armies/{game}/roster")
def print_army(game: str, roster: Roster, words: Words) -> Response:
    from sangar import printing  # slow to load

    definition = definition_named(game)
    if definition.printing.army_roster is None:
        raise NotFound
    return _pdf(
        printing.print_army(
            definition, roster.type_list, roster.units, roster.title, roster.paper, words
        )
    )


def _pdf(printed: tuple[bytes, str]) -> Response:
    content, notice = printed
    headers = {"Sangar-Notice": quote(notice)} if notice else {}
    return Response(content, media_type="application/pdf", headers=headers)


@router.get("/odds")
def calculator(
    request: Request, words: Words, library: OwnLibrary, game: str = "", kind: str = ""
) -> Response:
    game = game or next(iter(catalog.GAMES))
    lists, chosen = _calculators(request, library, game, words)
    kinds = lists[chosen].calculations
    kind = kind or next(iter(kinds))
    calculation = _calculation(kinds, kind)
    scenario = request.query_params.get("scenario", "")
    form = calculation.form(words)
    answers = _answers(form, request.query_params)
    data: OddsData = {
        "game": game,
        "kind": kind,
        "list": chosen,
        "scenario": scenario,
        "card": calculation.calculate(answers, words),
    }
    return render(
        request,
        "odds.html",
        data=data,
        definitions=catalog.GAMES.values(),
        kinds=kinds,
        lists=lists,
        form=form,
        answers=answers,
    )


@router.get("/ui/odds/{game}/{kind}")
def calculate(request: Request, game: str, kind: str, words: Words, library: OwnLibrary) -> Card:
    lists, chosen = _calculators(request, library, game, words)
    calculation = _calculation(lists[chosen].calculations, kind)
    return calculation.calculate(_answers(calculation.form(words), request.query_params), words)


def _calculators(
    request: Request, library: OwnLibrary, game: str, words: Words
) -> tuple[Mapping[str, Calculator], str]:
    """Each list's calculator, for the query's `scenario` if it has one, and the chosen `list`."""
    printing, query = definition_named(game).printing, request.query_params
    if printing.calculators is None:
        return {"": Calculator("", printing.CALCULATIONS)}, ""
    scenario = query.get("scenario")
    played = catalog.read_scenario(library.find(scenario)) if scenario else None
    if played and played.id != game:
        raise NotFound
    lists = printing.calculators(played, words)
    chosen = query.get("list") or next(iter(lists))
    if chosen not in lists:
        raise NotFound
    return lists, chosen


def _calculation(kinds: Mapping[str, Calculation], kind: str) -> Calculation:
    if kind not in kinds:
        raise NotFound
    return kinds[kind]


def _answers(form: Mapping[str, Sequence[Field]], given: Mapping[str, str]) -> Answers:
    """The form as filled in. Only listed options are accepted, which bounds the work."""
    answers = {}
    for field in (field for fields in form.values() for field in fields):
        answers[field.key] = answer = given.get(field.key, field.default)
        if answer not in ([option.value for option in field.options] or ["", "on"]):
            raise ServerError(Message("server.bad-request"))
    return answers
