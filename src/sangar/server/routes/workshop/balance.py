"""The routes of "Test balance"."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Depends, FastAPI, Request, Response
from fastapi.responses import HTMLResponse

from sangar import catalog
from sangar.core import JsonObject
from sangar.server.errors import NotFound
from sangar.server.routes.dependencies import Server, Visitor, Words
from sangar.server.routes.workshop.drafts import Draft
from sangar.server.services import balance_tests
from sangar.server.services.balance_tests import Trials
from sangar.server.services.scheduler import current_address
from sangar.simulation import Batch, report


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    app.state.trials = Trials()
    yield
    app.state.trials.stop()


def _trials_of(request: Request) -> Trials:
    found: Trials = request.app.state.trials
    return found


Running = Annotated[Trials, Depends(_trials_of)]
router = APIRouter(prefix="/ui/workshop/trials", lifespan=_lifespan)


@router.post("", status_code=HTTPStatus.CREATED)
def begin(
    draft: Draft, visitor: Visitor, server: Server, running: Running, words: Words
) -> JsonObject:
    batch = Batch.of(draft.document(words), games=balance_tests.GAMES)
    return {"id": running.begin(batch, current_address.get(), visitor, server.scheduler.background)}


@router.get("/{id}")
def progress(id: str, running: Running, words: Words) -> JsonObject:
    trial = running.find(id)
    over, series = not trial.running, trial.totals.first
    if trial.error:
        raise trial.error
    names = catalog.wording_for(series.game, words).names["side"]
    colours = series.simulation.colours(series.game)
    return {
        "over": over,
        "played": series.games,
        "games": len(trial.totals.batch.seeds),
        "sides": [
            {"name": names[side], "colour": colours[side], "wins": series.ends[side]}
            for side in series.sides
        ],
    }


@router.post("/{id}/stop", status_code=HTTPStatus.NO_CONTENT)
def stop(id: str, running: Running) -> None:
    running.find(id).stop()


@router.get("/{id}/report")
def show_report(id: str, running: Running, words: Words) -> Response:
    trial = running.find(id)
    if trial.running:
        raise NotFound
    return HTMLResponse(report(trial.totals, words, "/web/styles/report.css"))
