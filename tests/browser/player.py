"""Someone at the screen, who finds things by looking and uses only the mouse."""

import math
import re

FIGURES_ON_SCREEN = """(selector) => [...document.querySelectorAll(selector)].map((circle) => {
    const box = circle.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
})"""
ON_SCREEN = """([x, y]) => {
    const stage = document.querySelector("#stage");
    const point = new DOMPoint(x, y).matrixTransform(stage.getScreenCTM());
    return [point.x, point.y];
}"""


class Player:
    def __init__(self, page):
        self.page = page

    def wait(self):
        """Until it is for us to decide, or the game is over. Returns the phase."""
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
        self.page.locator("#card h2", has_text=re.compile(f"{unit.upper()}\\)?$")).wait_for()

    def drag(self, start, end, *, drop=True):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=3)
        if drop:
            self.page.mouse.up()

    def drag_unit(self, unit, to, *, drop=True):
        """By the figure nearest to its middle."""
        figures = self.figures(unit)
        middle = [sum(axis) / len(figures) for axis in zip(*figures, strict=True)]
        self.drag(min(figures, key=lambda at: math.dist(at, middle)), self.spot(*to), drop=drop)

    def read(self):
        """A tap that comes sooner is taken for half of a double one."""
        self.page.wait_for_timeout(500)

    def confirm(self):
        self.page.click("#confirm")
        return self.wait()

    def end(self):
        self.end_quietly()
        return self.wait()

    def end_quietly(self):
        """Without waiting for the next decision, which may be someone else's."""
        with self.page.expect_response("**/orders"):
            self.page.click("#end")
            if self.page.locator("dialog.question:not(.ending)").count():
                self.page.click("dialog.question .primary")

    def choose(self, order):
        self.choose_quietly(order)
        return self.wait()

    def choose_quietly(self, order):
        with self.page.expect_response("**/orders"):
            self.page.click(f'#choices [data-order="{order}"]')

    def type(self, order):
        self.page.click('#tabs [data-tab="text"]')
        self.page.fill("#typed-order", order)
        self.page.keyboard.press("Enter")
        return self.wait()
