"""For `benchmarks.crashes`: two teams of two, with an umpire, under fog of war and on the clock."""

import secrets
from collections import Counter
from contextlib import suppress
from random import Random
from time import monotonic

from benchmarks.hosted import NO_REPLY, Page
from benchmarks.promises import require, require_whole_log
from sangar import catalog
from sangar.core import JsonObject
from sangar.files.document import Document
from sangar.files.verification import verify
from tests.serving import Server

BANK_SECONDS = 3600
MOST_ORDERS = 150
"""A side then concedes, so that many games are verified."""


class ClubGame:
    """Any seat that may decide gives one of its suggested orders, at random."""

    def __init__(self, server: Server, scenario: str, random: Random, tally: Counter[str]) -> None:
        self._server, self._scenario, self._random, self._tally = server, scenario, random, tally
        self._pages: dict[str, Page] = {}

    async def sit(self) -> None:
        self.close()
        asked = {
            "scenario": self._scenario,
            "rules": {"fog_of_war": True},
            "teams": dict.fromkeys(catalog.start(self._scenario).game.sides, 2),
            "clock": {"seconds": BANK_SECONDS},
            "umpire": True,
        }
        host = Page(self._server.port)
        made = (await host.send("/api/games", asked)).json()
        host.close()
        self._tokens = made["tokens"] | {"umpire": made["umpire"]}
        self._pages = {s: await Page(host.port).join(token) for s, token in self._tokens.items()}
        self._orders = 0
        self._unanswered: tuple[str, JsonObject] | None = None
        self._acknowledged: tuple[str, JsonObject] | None = None
        await self._look()

    async def play(self) -> None:
        """Until the server dies, or the game ends."""
        with suppress(*NO_REPLY):
            while self._truth["summary"]["to_act"]:
                seat = self._random.choice([s for s, c in _commands(self._truth) if c["deciding"]])
                status = await self._api(seat, "?suggestions=true")
                orders = [self._random.choice(status["suggestions"])]
                if self._orders >= MOST_ORDERS:
                    return
                receipt = {"revision": status["revision"], "receipt": secrets.token_hex(8)}
                self._unanswered = seat, receipt
                view = (await self._pages[seat].post("orders", orders=orders, **receipt)).json()
                self._unanswered, self._acknowledged = None, (seat, view)
                self._orders += 1
                self._tally["club"] += 1
                await self._look()

    async def check(self, down_seconds: float) -> None:
        """After a restart, during which the server was down for at least that long."""
        before, looked, landed = self._truth, self._looked, False
        if self._unanswered:
            seat, receipt = self._unanswered
            landed = (await self._pages[seat].post("receipt", **receipt)).json()["landed"]
            self._tally["landed" if landed else "lost"] += 1
        if not landed:
            seat, view = self._acknowledged or ("umpire", before)
            now = await self._pages[seat].view()
            require(now["summary"] == view["summary"], "a commander's position is kept")
            require(_commands(now) == _commands(view), "who commands what, and is done, is kept")
        self._unanswered = self._acknowledged = None
        await self._look()
        up = monotonic() - looked - down_seconds
        for seat, status in before["company"]["seats"].items():
            used = status["clock"]["seconds"] - _seconds_left(self._truth, seat)
            require(used <= up, "time while the server was down is not charged")
        for seat, page in self._pages.items():
            require_whole_log(view := await page.view())
            known = {view["company"]["seats"][id]["side"] for id, _ in _commands(view)}
            require(len(known) == (2 if seat == "umpire" else 1) or view["report"], "fog stays")
        if self._orders >= MOST_ORDERS or not self._truth["summary"]["to_act"]:
            await self.finish()
            await self.sit()

    async def finish(self) -> None:
        for seat, status in self._truth["company"]["seats"].items():
            if status["side"] == self._truth["summary"]["to_act"]:
                (await self._pages[seat].post("concede", revision=0)).checked()
        save = await self._api("umpire", "/export")
        verified = verify(Document("export", save), catalog.read_scenario)  # which raises if not
        require(verified.finished, "a team that concedes together has lost")
        self._tally["verified"] += 1

    def close(self) -> None:
        for page in self._pages.values():
            page.close()

    async def _look(self) -> None:
        asked = monotonic()
        self._truth, self._looked = await self._pages["umpire"].view(), asked

    async def _api(self, seat: str, path: str) -> JsonObject:
        page = self._pages[seat]
        address = page.path.replace("/ui/", "/api/") + path
        return (await page.send(address, token=self._tokens[seat])).json()


def _commands(view: JsonObject) -> list[tuple[str, JsonObject]]:
    return [
        (id, seat["command"]) for id, seat in view["company"]["seats"].items() if seat["command"]
    ]


def _seconds_left(view: JsonObject, seat: str) -> float:
    return view["company"]["seats"][seat]["clock"]["seconds"]
