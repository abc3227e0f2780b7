"""`sangar backup`, `recover`, `games`, `link` and `notices`. The slow server is imported lazily."""

import time
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sangar.cli.options import AsJson, Lang, argument, as_path, option
from sangar.cli.terminal import Terminal, plain
from sangar.core import InvalidFile, JsonObject, SangarError
from sangar.files.user_text import as_name, quoted
from sangar.i18n import Message, Wording

if TYPE_CHECKING:
    from sangar.server.services.recovery import FolderReport
    from sangar.server.store import Store

Data = Annotated[str | None, option("data", "folder")]


def backup(
    ctx: typer.Context,
    copy: Annotated[str, argument("copy")],
    data: Data = None,
    as_json: AsJson = False,
    lang: Lang = None,
) -> None:
    from sangar.server.data_folder import back_up
    from sangar.server.services.recovery import inspect

    terminal: Terminal = ctx.obj
    back_up(_existing(data), Path(copy))
    report = inspect(Path(copy), terminal.words)
    if as_json:
        terminal.json({"copy": copy, **_as_json(report)})
    elif report.sound:
        terminal.say(terminal.words("backup.done", games=report.games, copy=copy))
    if not report.sound:
        _name_damaged(terminal, report)
        raise SangarError(Message("recovery.backup-damaged", {"copy": copy}))


def recover(
    ctx: typer.Context,
    data: Data = None,
    delete_lost: Annotated[bool, option("delete-lost")] = False,
    as_json: AsJson = False,
    lang: Lang = None,
) -> None:
    from sangar.server.data_folder import locked
    from sangar.server.services import recovery

    terminal: Terminal = ctx.obj
    with locked(folder := _existing(data)):
        report = recovery.recover(folder, terminal.words, delete_lost=delete_lost)
    if as_json:
        terminal.json({"kept": report.kept and str(report.kept), **_as_json(report)})
    elif report.sound:
        terminal.say(terminal.words("recovery.sound", games=report.games))
    else:
        report_recovery(terminal, report)
    if any(game.outcome == "lost" for game in report.damaged):
        raise typer.Exit(1)


def report_recovery(terminal: Terminal, report: "FolderReport") -> None:
    _name_damaged(terminal, report)
    if report.kept:
        done = terminal.words("recovery.done", games=report.games, kept=str(report.kept))
        terminal.error(done, "bold")


def _name_damaged(terminal: Terminal, report: "FolderReport") -> None:
    for id, name, outcome in report.damaged:
        what = terminal.words(f"recovery.outcome.{outcome}")
        line = terminal.words("recovery.game", name=as_name(name), id=as_name(id), what=what)
        terminal.error(line, "yellow")


def _as_json(report: "FolderReport") -> JsonObject:
    damaged = [game._asdict() for game in report.damaged]
    return {"games": report.games, "sound": report.sound, "damaged": damaged}


def games(
    ctx: typer.Context,
    search: Annotated[str, argument("search")] = "",
    data: Data = None,
    as_json: AsJson = False,
    lang: Lang = None,
) -> None:
    from sangar.server.store import Store
    from sangar.server.store.listings import STATUSES

    terminal: Terminal = ctx.obj
    words = terminal.words
    with closing(Store(_existing(data))) as store:
        ids = [id for status in STATUSES for id in store.listings.find(status, search=search)]
        found = [_described(store, id, words) for id in ids]
    if as_json:
        terminal.json(found)
        return
    for game in found:
        status = words(f"cli.games.status.{game['status']}")
        terminal.say(f"{game['id']}  {as_name(game['name'])}  ({status}) {game['updated'] or ''}")
        for side, seat in game["seats"].items():
            who = as_name(seat["player"]) if seat["taken"] else words("cli.games.empty-seat")
            terminal.say(f"    {side}  {who}".rstrip())
    terminal.say(words("cli.games.hint" if found else "cli.games.none"))


def _described(store: "Store", id: str, words: Wording) -> JsonObject:
    from sangar.server.errors import NoSuchGame
    from sangar.server.services.recovery import name_of_damaged

    try:
        listing, seats = store.games.listing(id), store.seats.of(id)
    except NoSuchGame:
        name = name_of_damaged(store, id, words)
        return {"id": id, "name": name, "status": "damaged", "updated": None, "seats": {}}
    status = "finished" if listing.headline["result"] else "going"
    return {
        "id": id,
        "name": listing.title(words),
        "status": "damaged" if store.damaged.has(id) else status,
        "updated": time.strftime("%Y-%m-%d %H:%M", time.localtime(listing.updated)),
        "seats": {side: {"player": s.player, "taken": s.taken} for side, s in seats.items()},
    }


def link(
    ctx: typer.Context,
    game: Annotated[str, argument("game-id")],
    side: Annotated[str, argument("seat")],
    data: Data = None,
    as_json: AsJson = False,
    lang: Lang = None,
) -> None:
    from sangar.server.services import campaign_seats, campaign_state
    from sangar.server.services.links import replace_seat_link
    from sangar.server.store import Store
    from sangar.server.store.tokens import Grant

    terminal: Terminal = ctx.obj
    folder, game, side = _existing(data), as_name(game), as_name(side)
    with closing(Store(folder)) as store, store.transaction():
        is_campaign = store.campaigns.exists(game)
        if not (is_campaign or store.games.exists(game)):
            params = {"id": quoted(game), "folder": str(folder)}
            raise SangarError(Message("cli.link.no-game", params))
        seats = list(
            campaign_state.load(store, game).people if is_campaign else store.seats.of(game)
        )
        if side not in seats:
            facts = {"side": quoted(side), "seats": seats or "–"}
            raise SangarError(Message("cli.link.no-seat", facts))
        if is_campaign:
            token = campaign_seats.replace_link(store, game, side, None)
        elif store.seats.of(game)[side].taken:
            token = replace_seat_link(store, game, side)
        else:
            token = store.tokens.issue(Grant(game, "invitation", side))
    address = _address(terminal, folder)
    if as_json:
        terminal.json({"id": game, "side": side, "token": token, "link": f"{address}/join#{token}"})
        return
    terminal.say(terminal.words("cli.link.done"))
    terminal.out.print(plain(f"{address}/join#{token}", "bold"), soft_wrap=True)


def notices(ctx: typer.Context, data: Data = None, lang: Lang = None) -> None:
    from sangar.server.hosting import read_settings
    from sangar.server.services.notices import notice_tokens

    terminal: Terminal = ctx.obj
    tokens = notice_tokens(read_settings(folder := _existing(data)))
    if not tokens:
        raise SangarError(Message("cli.notices.none"))
    address = _address(terminal, folder)
    terminal.say(terminal.words("cli.notices.links"))
    for name, token in tokens.items():
        terminal.out.print(plain(f"{name}: {address}/notices/{token}"), soft_wrap=True)


def _address(terminal: Terminal, folder: Path) -> str:
    from sangar.server.data_folder import last_running
    from sangar.server.startup import DEFAULT_PORT

    if running := last_running(folder):
        return running.address or running.local_url
    usual = f"http://127.0.0.1:{DEFAULT_PORT}"
    terminal.error(terminal.words("cli.link.address-unknown", url=usual), "yellow")
    return usual


def _existing(data: str | None) -> Path:
    from sangar.server.startup import default_folder
    from sangar.server.store import FILE_NAME

    folder = as_path(data) or default_folder()
    if not (folder / FILE_NAME).is_file():
        raise InvalidFile.because(str(folder), "backup.no-games")
    return folder
