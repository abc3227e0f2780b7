"""The odds calculator. Every answer comes from a short list, which bounds the work."""

from collections.abc import Mapping, Sequence

from fastapi import APIRouter, Request, Response

from sangar import catalog
from sangar.core import JsonObject
from sangar.i18n import Message
from sangar.interfaces.printing import Answers, Calculation, Field
from sangar.server.errors import NotFound, ServerError
from sangar.server.routes.dependencies import Words, definition_named
from sangar.server.routes.rendering import render

router = APIRouter()


@router.get("/odds")
def calculator(request: Request, words: Words, game: str = "", kind: str = "") -> Response:
    game = game or next(iter(catalog.GAMES))
    kinds = definition_named(game).paper.CALCULATIONS
    kind = kind or next(iter(kinds))
    calculation = _calculation(game, kind)
    form = calculation.form(words)
    answers = _answers(form, request.query_params)
    return render(
        request,
        "odds.html",
        data={"game": game, "kind": kind, "card": calculation.calculate(answers, words)},
        definitions=catalog.GAMES.values(),
        kinds=kinds,
        form=form,
        answers=answers,
    )


@router.get("/ui/odds/{game}/{kind}")
def work_out(request: Request, game: str, kind: str, words: Words) -> JsonObject:
    calculation = _calculation(game, kind)
    return calculation.calculate(_answers(calculation.form(words), request.query_params), words)


def _calculation(game: str, kind: str) -> Calculation:
    kinds = definition_named(game).paper.CALCULATIONS
    if kind not in kinds:
        raise NotFound
    return kinds[kind]


def _answers(form: Mapping[str, Sequence[Field]], given: Mapping[str, str]) -> Answers:
    answers = {}
    for field in (field for fields in form.values() for field in fields):
        answers[field.key] = answer = given.get(field.key, field.default)
        if answer not in ([option.value for option in field.options] or ["", "on"]):
            raise ServerError(Message("server.bad-request"))
    return answers
