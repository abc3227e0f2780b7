"""`sangar`, `sangar serve` and `sangar backup`."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Annotated
from urllib.parse import urlsplit

import typer

from sangar.cli.options import AsJson, Lang, argument, as_path, option
from sangar.cli.terminal import Terminal
from sangar.cli.usage import bad_value

if TYPE_CHECKING:
    from sangar.server.hosting import Hosting

Data = Annotated[str | None, option("data", "folder")]


def serve(
    ctx: typer.Context,
    host: Annotated[str, option("host", "host")] = "127.0.0.1",
    port: Annotated[int | None, option("port", "number", min=0, max=65535)] = None,
    data: Data = None,
    url: Annotated[str | None, option("url", "url")] = None,
    no_browser: Annotated[bool, option("no-browser")] = False,
    lang: Lang = None,
) -> None:
    terminal: Terminal = ctx.obj
    words = terminal.words

    def ready(here: str, hosting: "Hosting") -> None:
        terminal.say(words("cli.serve.ready", url=here), "bold")
        if hosting.address:
            terminal.say(words("cli.serve.hosted", url=hosting.address))
        terminal.say(words("cli.serve.stop"))
        if not no_browser:
            Thread(target=open_browser, args=[here], daemon=True).start()

    origin = url and _origin(ctx, url)
    with suppress(KeyboardInterrupt):  # the usual way to stop
        from sangar.server import startup  # slow, and no other command needs it

        startup.serve(host, port, as_path(data) or startup.usual_folder(), origin or None, ready)


def backup(
    ctx: typer.Context,
    copy: Annotated[str, argument("copy")],
    data: Data = None,
    as_json: AsJson = False,
    lang: Lang = None,
) -> None:
    from sangar.server.startup import usual_folder
    from sangar.server.store.backup import back_up

    terminal: Terminal = ctx.obj
    games = back_up(as_path(data) or usual_folder(), Path(copy))
    if as_json:
        terminal.json({"copy": copy, "games": games})
    else:
        terminal.say(terminal.words("backup.done", games=games, copy=copy))


def _origin(ctx: typer.Context, url: str) -> str:
    """As a browser would give it. The pages' links need Sangar to be at the root."""
    with suppress(ValueError):
        parts = urlsplit(url.lower().rstrip("/"))
        usual_port = {"http": 80, "https": 443}.get(parts.scheme)
        if usual_port and parts.hostname and parts[2:] == ("", "", "") and "@" not in parts.netloc:
            return f"{parts.scheme}://{parts.netloc}".removesuffix(
                f":{usual_port}" if parts.port else ""
            )
    raise bad_value(ctx, "--url")


def open_browser(url: str) -> None:
    """From a process with no terminal, so that a text-mode browser cannot take over ours.

    Without TERM, `webbrowser` does not even look for one. Ctrl-C here leaves the browser open.
    """
    with suppress(OSError):  # the address is on the screen anyway
        subprocess.run(
            [sys.executable, "-I", "-m", "webbrowser", "-t", url],
            env={name: value for name, value in os.environ.items() if name != "TERM"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
            check=False,
        )
