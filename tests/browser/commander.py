"""A player at the desert map."""

import json

from playwright.sync_api import expect

from tests.browser.player import Player


class Commander(Player):
    def hex(self, name):
        layout = json.loads(self.page.locator("#page-data").text_content())["layout"]
        x, y = layout["centres"][name]
        return self.spot(x / 10, y / 10)

    def piece(self, id):
        return self.game()["summary"]["pieces"][id]

    def tap_hex(self, name):
        self.page.mouse.click(*self.hex(name))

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
