"""`sangar` and `sangar serve`."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from threading import Thread

from sangar.cli.terminal import Terminal


def serve(
    terminal: Terminal, host: str, port: int | None, data: Path | None, *, browser: bool
) -> None:
    words = terminal.words

    def ready(url: str) -> None:
        if not guard.is_loopback(host):
            terminal.complain(words("cli.serve.exposed", host=host), "yellow")
        terminal.say(words("cli.serve.ready", url=url), "bold")
        terminal.say(words("cli.serve.stop"))
        if browser:
            Thread(target=open_browser, args=[url], daemon=True).start()

    with suppress(KeyboardInterrupt):  # the usual way to stop
        from sangar.server import guard, running  # slow, and no other command needs them

        running.serve(host, port, data, ready)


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
