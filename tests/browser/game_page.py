"""Page objects that play a game with the mouse or by touch, as a player would."""

import json
import math

from playwright.sync_api import expect

FIGURES_ON_SCREEN = """(selector) => [...document.querySelectorAll(selector)].map((circle) => {
    const box = circle.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
})"""
ON_SCREEN = """([x, y]) => {
    const stage = document.querySelector("#stage");
    const point = new DOMPoint(x, y).matrixTransform(stage.getScreenCTM());
    return [point.x, point.y];
}"""


class GamePage:
    def __init__(self, page):
        self.page = page

    def wait(self):
        """Waits for a decision or the end of the game, and returns the phase."""
        body = self.page.wait_for_selector("body:is([data-state=deciding], [data-state=over])")
        return body.get_attribute("data-phase")

    @property
    def routes(self):
        return self.page.url.replace("/games/", "/ui/games/")

    def game(self):
        """The game as the server has it."""
        return self.page.request.get(self.routes).json()

    def unit(self, id):
        return self.game()["summary"]["units"][id]

    def lit(self, state="ready"):
        units = self.page.locator(f".unit.{state}").all()
        return [unit.get_attribute("data-unit") for unit in units]

    def figures(self, unit):
        return self.page.evaluate(FIGURES_ON_SCREEN, f'.unit[data-unit="{unit}"] .glows circle')

    def ghost(self):
        return self.page.evaluate(FIGURES_ON_SCREEN, ".ghost circle")

    def spot(self, x, y):
        """Where a point of the table, in centimetres, is on the screen."""
        return self.page.evaluate(ON_SCREEN, [x * 10, y * 10])

    def tap(self, unit):
        self.page.mouse.click(*self.figures(unit)[0])

    def select(self, unit):
        if unit not in self.lit("selected"):
            self.tap(unit)
        self.card_of(unit).locator("h2", has_not_text="…").wait_for()

    def card_of(self, piece):
        return self.page.locator(f'#card .card[data-piece="{piece}"]')

    def drag(self, start, end, *, drop=True):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=3)
        if drop:
            self.page.mouse.up()

    def touch_drag(self, start, end):
        self._move_fingers([(start, end)])

    def pinch(self, middle, before, after):
        """Two fingers, side by side, go from one distance apart to another, in pixels."""
        x, y = middle
        self._move_fingers([((x + way * before, y), (x + way * after, y)) for way in (-0.5, 0.5)])

    def _move_fingers(self, strokes, steps=4):
        """Playwright can only tap, so this goes through Chromium's own protocol."""
        session = self.page.context.new_cdp_session(self.page)
        for step in range(steps + 1):
            fingers = [
                {"id": n, "x": x + (u - x) * step / steps, "y": y + (v - y) * step / steps}
                for n, ((x, y), (u, v)) in enumerate(strokes)
            ]
            kind = "touchMove" if step else "touchStart"
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        session.detach()

    def drag_unit(self, unit, to, *, drop=True):
        """Drags a unit by the figure nearest to its middle."""
        figures = self.figures(unit)
        middle = [sum(axis) / len(figures) for axis in zip(*figures, strict=True)]
        self.drag(min(figures, key=lambda at: math.dist(at, middle)), self.spot(*to), drop=drop)

    def read(self):
        """Waits long enough that the next tap is not taken for the second of a double tap."""
        self.page.wait_for_timeout(500)

    def confirm(self):
        self.page.click("#confirm")
        return self.wait()

    def end(self):
        self.end_quietly()
        return self.wait()

    def end_quietly(self):
        """Ends the phase without waiting for the next decision, which may be someone else's."""
        with self.page.expect_response("**/orders*"):
            self.page.click("#end")
            if self.page.locator("dialog.question:not(.ending)").count():
                self.page.click("dialog.question .primary")

    def choose(self, order):
        self.choose_quietly(order)
        return self.wait()

    def choose_quietly(self, order):
        with self.page.expect_response("**/orders*"):
            self.page.click(f'#choices [data-order="{order}"]')

    def type(self, order):
        self.page.click('#tabs [data-tab="text"]')
        self.page.fill("#typed-order", order)
        self.page.keyboard.press("Enter")
        return self.wait()


class AfrikaKorpsPage(GamePage):
    def __init__(self, page):
        super().__init__(page)
        self._pending = set()
        page.on("request", lambda request: self._pending.add(request))
        for ending in ("requestfinished", "requestfailed"):
            page.on(ending, lambda request: self._pending.discard(request))

    def rest(self):
        """Waits until the page has no request pending, and returns the phase."""
        quiet = 0
        while quiet < 2:
            phase = self.wait()
            self.page.evaluate("new Promise((done) => setTimeout(done, 30))")
            quiet = 0 if self._pending else quiet + 1
        return phase

    def centre(self, name):
        """Of a hex, in the picture's units."""
        return json.loads(self.page.locator("#page-data").text_content())["layout"]["centres"][name]

    def hex(self, name):
        x, y = self.centre(name)
        return self.spot(x / 10, y / 10)

    def piece(self, id):
        return self.game()["summary"]["pieces"][id]

    def tap_hex(self, name):
        self.page.mouse.click(*self.hex(name))

    def counter_on_top(self, hex):
        under = "([x, y]) => document.elementFromPoint(x, y).closest('.counter').dataset.unit"
        return self.page.evaluate(under, self.hex(hex))

    def pick(self, id):
        self.page.click(f'#ready [value="{id}"]')
        expect(self.card_of(id)).to_be_visible()

    def press(self, label):
        self.page.locator("#card").get_by_role("button", name=label).click()

    def confirm_as(self, label):
        expect(self.page.locator("#confirm")).to_have_text(label)
        return self.confirm()

    def activate(self, hex):
        self.tap_hex(hex)
        self.confirm_as("Activate")
        expect(self.page.locator("#ready [aria-pressed=true]")).to_be_visible()


class LessonPage(AfrikaKorpsPage):
    def begin(self, lesson):
        self.page.tap(f'#lessons [data-lesson="{lesson}"]')
        self.until("going", "done")

    def until(self, *states):
        """Waits until the lesson is in one of these states, with no request pending."""
        self.page.wait_for_selector(", ".join(f"body[data-lesson={state}]" for state in states))
        while self._pending:
            self.page.wait_for_timeout(30)

    def touch(self, at):
        """Taps a point, and fails if anything covers the board there."""
        self.until("going")
        under = "([x, y]) => Boolean(document.elementFromPoint(x, y)?.closest('#window'))"
        assert self.page.evaluate(under, at)
        self.page.touchscreen.tap(*at)

    def touch_hex(self, name):
        self.until("going")
        self.touch(self.hex(name))

    def touch_unit(self, unit):
        self.until("going")
        self.touch(self.figures(unit)[0])

    def give(self, label):
        expect(self.page.locator("#confirm")).to_have_text(label)
        with self.page.expect_response("**/steps/*"):
            self.page.tap("#confirm.highlighted")

    def go_on(self):
        self.until("done")
        step = self.page.inner_text("#coach-step")
        self.read()
        self.page.tap("#coach-on")
        expect(self.page.locator("#coach-step")).not_to_have_text(step)
        self.until("going", "done")
