"""A real `sangar serve`, in a process of its own."""

import os
import re
import socket
import subprocess
import sys
from contextlib import closing
from typing import ClassVar

from fastapi.testclient import TestClient

from sangar.server.app import create_app
from sangar.server.hosting import Hosting, Limits, Owner
from sangar.server.services.broadcast import Broadcast
from sangar.server.services.games import GameService
from sangar.server.services.lobby import USUAL_TERMS, Lobby, SeatTaker
from sangar.server.store import Store


def unused_port():
    with socket.create_server(("127.0.0.1", 0)) as unused:
        return unused.getsockname()[1]


class Server:
    """Set SANGAR_COMMAND to test an installed `sangar` in place of the checkout's.

    `link` is the one that it prints, and `cookies` make a client its owner.
    """

    owners: ClassVar[list] = []
    """The owner's cookie of each one started, for Playwright's `add_cookies`."""

    def __init__(self, folder, *, hosted=False, address=None):
        """A hosted one is on loopback too, but treats its visitors as strangers.

        `address` is that of a proxy in front of it.
        """
        self.folder = folder
        self.port = 0
        self.options = []
        if hosted:
            self.port = unused_port()
            self.options = ["--url", address or f"http://127.0.0.1:{self.port}"]
        self.start()

    def start(self):
        installed = os.environ.get("SANGAR_COMMAND")
        command = [installed] if installed else [sys.executable, "-m", "sangar"]
        options = ["--no-browser", "--port", str(self.port), "--data", str(self.folder / "data")]
        self.process = subprocess.Popen(
            [*command, "serve", *options, *self.options],
            cwd=self.folder,
            stdout=subprocess.PIPE,
            text=True,
        )
        for line in self.process.stdout:
            if found := re.search(r"(http://127\.0\.0\.1:(\d+))\S*", line):
                self.link, self.url, self.port = found[0], found[1], int(found[2])
                owner = Owner.of(self.folder / "data")
                self.cookies = {owner.cookie: owner.secret}
                self.owners.append({"name": owner.cookie, "value": owner.secret, "url": self.url})
                return
        raise AssertionError("the server never said where it listens")

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def plant(self, match, bots=None, name=""):
        """Put a prepared match in the server's database. Returns its page's address."""
        with closing(Store(self.folder / "data")) as store:
            return f"{self.url}/games/{planted(store, match, bots, name).id}"


def owner_client(store, hosting=None):
    """A client of a local Sangar that has opened its owner's link. Use it in a `with`."""
    hosting = hosting or Hosting()
    cookies = {hosting.owner.cookie: hosting.owner.secret}
    return TestClient(create_app(store, hosting), "http://127.0.0.1:1916", cookies=cookies)


def planted(store, match, bots=None, name="", terms=USUAL_TERMS):
    """Its id and its seats' tokens."""
    lobby = Lobby(GameService(store, Broadcast()), Limits())
    return lobby.create_from_match(match, SeatTaker(), name=name, bots=bots or {}, terms=terms)
