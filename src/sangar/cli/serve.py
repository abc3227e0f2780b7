"""`sangar` and `sangar serve`."""

import os
import subprocess
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Annotated
from urllib.parse import urlsplit

import typer

from sangar.cli.data_folder import Data, report_recovery
from sangar.cli.options import Lang, as_path, bad_value, option
from sangar.cli.terminal import Terminal, plain

if TYPE_CHECKING:
    from sangar.server.data_folder import RunningServer

LOOPBACK = "127.0.0.1"


def serve(
    ctx: typer.Context,
    host: Annotated[str, option("host", "host")] = LOOPBACK,
    port: Annotated[int | None, option("port", "number", min=0, max=65535)] = None,
    data: Data = None,
    url: Annotated[str | None, option("url", "url")] = None,
    no_browser: Annotated[bool, option("no-browser")] = False,
    lang: Lang = None,
) -> None:
    terminal: Terminal = ctx.obj
    words = terminal.words

    def ready(running: "RunningServer") -> None:
        _say_where(terminal, "cli.serve.ready", running)
        if port is None and urlsplit(running.local_url).port != startup.DEFAULT_PORT:
            terminal.say(words("cli.serve.other-port", port=str(startup.DEFAULT_PORT)))
        terminal.say(words("cli.serve.stop"))
        if not no_browser:
            open_browser(running.for_browser)

    origin = url and _origin(ctx, url)
    with suppress(KeyboardInterrupt):  # the usual way to stop
        from sangar.server import startup  # slow, and no other command needs it
        from sangar.server.data_folder import FolderInUse

        folder = as_path(data) or startup.default_folder()
        try:
            startup.serve(
                host, port, folder, origin or None, ready, partial(_recover, terminal, folder)
            )
        except FolderInUse as error:
            if error.running is None:
                raise
            _say_where(terminal, "cli.serve.already", error.running)
            if url or port or host != LOOPBACK:
                terminal.say(words("cli.serve.options-unused"))
            if not no_browser:
                open_browser(error.running.for_browser)


def _recover(terminal: Terminal, folder: Path) -> None:
    from sangar.server.services.recovery import recover

    terminal.error(terminal.words("recovery.starting"), "yellow")
    report_recovery(terminal, recover(folder, terminal.words))


def _say_where(terminal: Terminal, code: str, running: "RunningServer") -> None:
    words = terminal.words
    # A narrow terminal must not break the link.
    terminal.out.print(plain(words(code, url=running.link), "bold"), soft_wrap=True)
    if running.token:
        terminal.say(words("cli.serve.owner"))
    if running.address:
        terminal.say(words("cli.serve.hosted", url=running.address))


def _origin(ctx: typer.Context, url: str) -> str:
    """The URL's origin, as a browser sends it. A URL with a path is refused."""
    with suppress(ValueError):
        parts = urlsplit(url.lower().rstrip("/"))
        usual_port = {"http": 80, "https": 443}.get(parts.scheme)
        if usual_port and parts.hostname and parts[2:] == ("", "", "") and "@" not in parts.netloc:
            return f"{parts.scheme}://{parts.netloc}".removesuffix(
                f":{usual_port}" if parts.port else ""
            )
    raise bad_value(ctx, "--url")


def open_browser(url: str) -> None:
    """Open the URL from a detached process, so that a text-mode browser cannot take the terminal.

    Without TERM, `webbrowser` does not even look for one. Ctrl-C here leaves the browser open.
    """
    with suppress(OSError):  # the address is on the screen anyway
        opener = subprocess.Popen(
            [sys.executable, "-I", "-m", "webbrowser", "-t", url],
            env={name: value for name, value in os.environ.items() if name != "TERM"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        # Some browsers keep the opener until they close, and a second `sangar` must exit.
        Thread(target=opener.wait, daemon=True).start()
