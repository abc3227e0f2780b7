"""A player at the desert map."""

import json

from playwright.sync_api import expect

from tests.browser.player import Player


class Commander(Player):
    def __init__(self, page):
        super().__init__(page)
        self._pending = set()
        page.on("request", lambda request: self._pending.add(request))
        for ending in ("requestfinished", "requestfailed"):
            page.on(ending, lambda request: self._pending.discard(request))

    def rest(self):
        """Until the page has stopped selecting, and going on with moves, by itself."""
        quiet = 0
        while quiet < 2:
            phase = self.wait()
            self.page.evaluate("new Promise((done) => setTimeout(done, 30))")
            quiet = 0 if self._pending else quiet + 1
        return phase

    def hex(self, name):
        layout = json.loads(self.page.locator("#page-data").text_content())["layout"]
        x, y = layout["centres"][name]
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
        expect(self.page.locator("#card h2")).to_contain_text(f"({id})")

    def press(self, label):
        self.page.locator("#card").get_by_role("button", name=label).click()

    def confirm_as(self, label):
        expect(self.page.locator("#confirm")).to_have_text(label)
        return self.confirm()

    def activate(self, hex):
        self.tap_hex(hex)
        self.confirm_as("Activate")
        expect(self.page.locator("#ready [aria-pressed=true]")).to_be_visible()
