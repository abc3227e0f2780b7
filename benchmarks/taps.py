"""How many taps a turn takes on a phone, counted on the real controls.

python -m benchmarks.taps [BATTLE ...] [--seeds 3] [--turns 4] [--by-hand] [--chromium PATH]

A scripted player takes one side against the recruit, by touch, at 390 by 844. It advances on one
goal with whole groups, takes each shot that is worth taking, and never charges. It reads the
position for free, as a player's eyes would, and picks the cheapest way that the page offers.
A tap, a drag, a zoom and a swipe to reach a button each count as one. Setting up is not counted.

With --by-hand it uses no kept destination, proposed volleys, "Fire all" or "Move and end".
"""

import argparse
import math
import shutil
import tempfile
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from playwright.sync_api import Browser, Locator, Page, sync_playwright

from sangar import catalog
from tests.browser.conftest import UNPAINTED
from tests.browser.game_page import AfrikaKorpsPage
from tests.serving import Server

PHONE: dict[str, Any] = {
    "viewport": {"width": 390, "height": 844},
    "has_touch": True,
    "is_mobile": True,
}
WORTH_A_SHOT = 15
"""In percent."""
MOST_DECISIONS = 400
ASK = """([url, about]) => fetch(url, {
    method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(about),
}).then((reply) => reply.json())"""
IS_ON_THE_BOARD = """([x, y]) => {
    const found = document.elementFromPoint(x, y);
    return Boolean(found?.closest("#window") && !found.closest(".stack-popup"));
}"""
IS_IN_SIGHT = """(button) => {
    const { x, y, width, height } = button.getBoundingClientRect();
    return button.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""


class Battle(NamedTuple):
    side: str
    goal: str | tuple[float, float]
    """A hex; or on a table, how far the army advances, in centimetres east and south."""


BATTLES = {
    "girba": Battle("axis", "0701"),
    "nibeiwa": Battle("commonwealth", "1309"),
    "bleid": Battle("french", (0, -45)),
    "serre": Battle("british", (0, -45)),
}


class Player:
    """Works the page by touch, and counts each gesture under the turn in which it was made."""

    def __init__(self, page: Page, battle: Battle, *, by_hand: bool) -> None:
        self.page, self.battle, self.by_hand = page, battle, by_hand
        self.screen = AfrikaKorpsPage(page)
        self.gestures: defaultdict[int, Counter[str]] = defaultdict(Counter)
        self.turn = 0

    def play(self, turns: int) -> list[Counter[str]]:
        for _ in range(MOST_DECISIONS):
            self.screen.rest()
            view = self.screen.game()
            self.turn = view["summary"]["turn"]
            if self.turn > turns or view["summary"]["result"]:
                return [self.gestures[turn] for turn in range(1, self.turn)]
            if view["decision"]:
                self.decide(view["summary"], view["decision"])
        raise AssertionError(f"stuck in turn {self.turn}")

    def decide(self, summary: Any, decision: Any) -> None:
        raise NotImplementedError

    def ask(self, query: str, **about: object) -> Any:
        return self.page.evaluate(ASK, [f"{self.screen.routes}/ask/{query}", about])

    def press(self, button: Locator | str) -> None:
        button = self.page.locator(button) if isinstance(button, str) else button
        # Dice fade by themselves, so clearing them is not counted.
        self.page.locator("#last-roll").dispatch_event("click")
        if not button.evaluate(IS_IN_SIGHT):
            self._count("swipe")
        button.tap()
        self._count("tap")
        self.screen.rest()

    def touch(self, point: Sequence[float]) -> None:
        """Taps a point of the board, which is in its picture's units."""
        [at] = self._on_screen(point)
        self.page.touchscreen.tap(*at)
        self._count("tap")
        self.screen.rest()

    def drag(self, start: Sequence[float], end: Sequence[float]) -> None:
        self.screen.touch_drag(*self._on_screen(start, end))
        self._count("drag")
        self.screen.rest()

    def select(self, id: str) -> None:
        if self.selected() != id:
            self.press(f'#ready [value="{id}"]')

    def selected(self) -> str | None:
        chip = self.page.locator("#ready [aria-pressed=true]")
        return chip.get_attribute("value") if chip.count() else None

    def offers(self, title: str) -> bool:
        """Whether the page has proposed, unasked, the card that starts with this title."""
        return not self.by_hand and self.page.inner_text("#card h2").startswith(title)

    def confirm(self, *, rather: str = "") -> None:
        """Presses the second confirm button if it has that label."""
        self.screen.read()
        second = self.page.locator("#extra", has_text=rather)
        self.press(second if rather and not self.by_hand and second.is_visible() else "#confirm")

    def end(self) -> None:
        self.page.tap("#end")
        self._count("tap")
        self.page.wait_for_timeout(100)
        if self.page.locator("dialog.question:not(.ending)").count():
            self.press("dialog.question .primary")

    def _on_screen(self, *points: Sequence[float]) -> list[Sequence[float]]:
        def places() -> list[Sequence[float]]:
            return [self.screen.spot(x / 10, y / 10) for x, y in points]

        if not all(self.page.evaluate(IS_ON_THE_BOARD, at) for at in places()):
            self.page.tap("#zoom-fit")
            self._count("zoom")
        return places()

    def _count(self, kind: str) -> None:
        self.gestures[self.turn][kind] += 1


def percent(text: str) -> int:
    return int("".join(filter(str.isdigit, text)))


class DesertPlayer(Player):
    def __init__(self, page: Page, battle: Battle, *, by_hand: bool) -> None:
        super().__init__(page, battle, by_hand=by_hand)
        self.tried: set[tuple[int, str]] = set()
        self.has_moved = False

    def decide(self, summary: Any, decision: Any) -> None:
        if summary["phase"] == "opportunity":
            self.confirm()
        elif summary["phase"] == "segment":
            self._begin_segment(summary, decision)
        elif self.page.is_enabled("#confirm"):  # the rest of a move, or a recovery
            self.confirm(rather="Move and end")
        elif not (decision["select"] and self._act(summary, decision["select"])):
            self.end()

    def _begin_segment(self, summary: Any, decision: Any) -> None:
        self.has_moved = False
        offered = [self.selected()] if self.offers("On to") else []
        for id in (*offered, *decision["commanders"]):
            if (self.turn, id) not in self.tried:
                self.tried.add((self.turn, id))
                if self._act(summary, id):
                    return
        self.end()

    def _act(self, summary: Any, id: Any) -> bool:
        """Fires, recovers or advances, if the piece can."""
        card = self.ask("piece", piece=id)
        odds = {hex: percent(text) for hex, text in card.get("targets", {}).items()}
        if max(odds.values(), default=0) >= WORTH_A_SHOT:
            self.select(id)
            self.touch(self.screen.centre(max(odds, key=odds.__getitem__)))
            self.confirm(rather="Fire all")
            return True
        if card.get("only_task"):
            self.select(id)
            self.press("#card .actions button >> nth=0")
            self.confirm()
            return True
        return not self.has_moved and self._advance(summary, id, card)

    def _advance(self, summary: Any, id: str, card: Any) -> bool:
        taken = {piece["at"] for piece in summary["pieces"].values()}
        goal = self.screen.centre(self.battle.goal)

        def remaining(hex: str) -> float:
            return math.dist(self.screen.centre(hex), goal)

        start = summary["pieces"][id]["at"]
        free = [hex for hex in card.get("reach", {}) if hex not in taken]
        step = min([start, *free], key=remaining)
        if step == start:
            return False
        self.select(id)
        if not self.offers("On to"):
            widest = self.page.locator("#card .picker button").last
            if widest.count() and widest.get_attribute("aria-pressed") == "false":
                self.press(widest)
            near = self.by_hand or self.battle.goal in taken
            self.touch(self.screen.centre(step) if near else goal)
        self.has_moved = self.page.is_enabled("#confirm")
        if self.has_moved:
            self.confirm(rather="Move and end")
        return self.has_moved


class TablePlayer(Player):
    def __init__(self, page: Page, battle: Battle, *, by_hand: bool) -> None:
        super().__init__(page, battle, by_hand=by_hand)
        self.goals: dict[str, complex] = {}
        self.moved_in = 0

    def decide(self, summary: Any, decision: Any) -> None:
        phase = summary["phase"]
        if phase == "initiative":
            self.press('#choices [data-order="first"]')
        elif phase == "movement" and self.moved_in < self.turn:
            self.moved_in = self.turn
            self._advance(summary, decision["ready"])
        elif phase != "shooting" or not self._fire(summary, decision):
            self.end()

    def _advance(self, summary: Any, ready: Sequence[str]) -> None:
        """The whole army goes as one group, until its first unit has arrived."""
        places = {id: _middle(summary["units"][id]) for id in ready}
        way = complex(*map(float, self.battle.goal)) * 10
        self.goals = self.goals or {id: at + way for id, at in places.items()}
        if self.offers("On to"):
            self.confirm(rather="Move and end")
            return
        if not ready or abs(left := self.goals[ready[0]] - places[ready[0]]) < 50:
            return
        self.select(ready[0])
        if ready[1:]:
            self.press(self.page.locator("#card label", has_text="As a group"))
            self.press(self.page.locator("#card").get_by_role("button", name="All", exact=True))
        by = left * min(1, 160 / abs(left)) if self.by_hand else left
        x, y = (10 * along for along in summary["units"][ready[0]]["figures"][0])
        self.drag((x, y), (x + by.real, y + by.imag))
        if self.page.is_enabled("#confirm"):
            self.confirm(rather="Move and end")

    def _fire(self, summary: Any, decision: Any) -> bool:
        if self.offers("Best volleys"):
            self.confirm()
            return True
        for id in sorted(decision["ready"], key=lambda id: id != self.selected()):
            target, odds = next(iter(self.ask("unit", unit=id)["targets"].items()))
            if percent(odds) >= WORTH_A_SHOT:
                self.select(id)
                self.touch([10 * along for along in summary["units"][target]["figures"][0]])
                self.confirm()
                return True
        return False


def _middle(unit: Any) -> complex:
    return sum(complex(*figure) for figure in unit["figures"]) * 10 / len(unit["figures"])


def count(
    browser: Browser, server: Server, scenario: str, seed: int, turns: int, *, by_hand: bool
) -> list[Counter[str]]:
    """The gestures of each whole turn, by kind."""
    battle, match = BATTLES[scenario], catalog.start(scenario, seed=seed)
    recruit = catalog.bot("recruit", seed)
    while match.state.phase in ("edge", "deployment", "setup"):
        match.order(recruit.choose(match))
    bots = {side: "recruit" for side in match.game.sides if side != battle.side}
    with browser.new_context(**PHONE) as context:
        context.add_cookies(Server.owners)
        context.add_init_script(
            f"""localStorage.setItem("sangar.speed", '"instant"');{UNPAINTED}"""
        )
        page = context.new_page()
        kind = DesertPlayer if isinstance(battle.goal, str) else TablePlayer
        player = kind(page, battle, by_hand=by_hand)
        page.goto(server.plant(match, bots))
        return player.play(turns)


def report(scenario: str, games: Sequence[Sequence[Counter[str]]]) -> str:
    turns = [turn for game in games for turn in game]
    kinds = sorted(sum(turns, Counter[str]()).items())
    each = "; ".join(" ".join(str(turn.total()) for turn in game) for game in games)
    return (
        f"{scenario}: {fmean(turn.total() for turn in turns):.1f} a turn "
        f"({', '.join(f'{kind} {total / len(turns):.1f}' for kind, total in kinds)}). "
        f"By turn: {each}"
    )


def main(arguments: Sequence[str] | None = None, browser: Browser | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("battles", nargs="*", help=f"by default {', '.join(BATTLES)}")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--turns", type=int, default=4)
    parser.add_argument("--by-hand", action="store_true")
    parser.add_argument("--chromium", default=shutil.which("chromium"))
    asked = parser.parse_args(arguments)
    with ExitStack() as stack:
        if browser is None:
            playwright = stack.enter_context(sync_playwright())
            browser = playwright.chromium.launch(executable_path=asked.chromium)
        server = Server(Path(stack.enter_context(tempfile.TemporaryDirectory())))
        stack.callback(server.kill)
        for scenario in asked.battles or BATTLES:
            games = [
                count(browser, server, scenario, seed, asked.turns, by_hand=asked.by_hand)
                for seed in range(asked.seeds)
            ]
            print(report(scenario, games), flush=True)


if __name__ == "__main__":
    main()
