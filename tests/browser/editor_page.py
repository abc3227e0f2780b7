"""Someone in the editor, who finds things by their names and draws with the mouse."""

import tomllib
from pathlib import Path

from sangar.games.afrika_korps.drawing.coordinates import centre
from sangar.games.afrika_korps.rules.hexes import Grid
from tests.browser.game_page import ON_SCREEN

ANY_MAP = Grid(99, 99)


class EditorPage:
    def __init__(self, page):
        self.page = page

    def wait(self):
        self.page.wait_for_selector("body[data-state=ready]")

    def press(self, name, within="body"):
        self.wait()
        self.page.locator(within).get_by_role("button", name=name, exact=True).click()
        self.wait()

    def menu(self, name):
        self.page.locator("[popovertarget=menu]").click()
        self.press(name)

    def spot(self, place):
        """Where a hex, or a point of the table in centimetres, is on the screen."""
        if isinstance(place, str):
            at = centre(ANY_MAP, int(place))
            return self.page.evaluate(ON_SCREEN, [at.real, at.imag])
        return self.page.evaluate(ON_SCREEN, [10 * along for along in place])

    def tap(self, *places):
        for place in places:
            self.page.mouse.click(*self.spot(place))
            self.wait()

    def drag(self, start, *places):
        self.page.mouse.move(*self.spot(start))
        self.page.mouse.down()
        for place in places:
            self.page.mouse.move(*self.spot(place), steps=3)
        self.page.mouse.up()
        self.wait()

    def field(self, label):
        return self.page.locator("#widgets").get_by_label(label, exact=True)

    def type(self, label, text):
        self.field(label).fill(text)
        self.field(label).blur()
        self.wait()

    def choose(self, label, option):
        self.page.get_by_role("combobox", name=label, exact=True).select_option(label=option)
        self.wait()

    def download(self):
        with self.page.expect_download() as download:
            self.menu("Download")
        return Path(download.value.path())

    def data(self):
        return tomllib.loads(self.download().read_text("utf-8"))
