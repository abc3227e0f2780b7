"""Someone taking a lesson, by touch."""

from playwright.sync_api import expect

from tests.browser.commander import Commander


class Learner(Commander):
    def begin(self, lesson):
        self.page.tap(f'#lessons [data-lesson="{lesson}"]')
        self.until("going", "done")

    def until(self, *states):
        """Until the coach has made up its mind so, and the page has stopped asking."""
        self.page.wait_for_selector(", ".join(f"body[data-lesson={state}]" for state in states))
        while self._pending:
            self.page.wait_for_timeout(30)

    def touch(self, at):
        """Only the board may be under the finger."""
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
            self.page.tap("#confirm.pointed")

    def go_on(self):
        self.until("done")
        step = self.page.inner_text("#coach-step")
        self.read()
        self.page.tap("#coach-on")
        expect(self.page.locator("#coach-step")).not_to_have_text(step)
        self.until("going", "done")
