"""Drives a page by keyboard, and reads only its accessibility tree and live regions."""

import re

from tests.browser.game_page import AfrikaKorpsPage

LIVE_REGIONS = """window.announced = [];
const LIVE = "[aria-live], [role=log], [role=status], [role=alert], output";
new MutationObserver((changes) => {
    for (const { target, addedNodes } of changes) {
        const region = target.closest?.(LIVE);
        if (!region?.checkVisibility() || region.ariaLive === "off") continue;
        announced.push(...[...addedNodes].map((node) => node.textContent));
    }
}).observe(document, { subtree: true, childList: true });"""
MOST_TABS = 120


class ScreenReader:
    def __init__(self, page):
        self.page = page
        self.rest = AfrikaKorpsPage(page).rest
        self._devtools = page.context.new_cdp_session(page)
        page.add_init_script(LIVE_REGIONS)
        page.reload()

    def focus(self):
        """The role and name of what has the keyboard, from the accessibility tree."""
        found = self._devtools.send("Runtime.evaluate", {"expression": "document.activeElement"})
        asked = {"objectId": found["result"]["objectId"], "fetchRelatives": False}
        [node] = self._devtools.send("Accessibility.getPartialAXTree", asked)["nodes"]
        return f"{node['role']['value']} {node.get('name', {}).get('value', '')}".strip()

    def tab_to(self, wanted, key="Tab"):
        passed = [self.focus()]
        while not re.match(wanted, passed[-1]):
            assert len(passed) < MOST_TABS, f"no {wanted} among {passed}"
            self.page.keyboard.press(key)
            passed.append(self.focus())

    def press(self, key):
        self.page.keyboard.press(key)

    def use(self, control, key="Tab"):
        self.tab_to(control, key)
        self.press("Enter")

    def follow(self, control):
        """Uses a control that leads to another page."""
        with self.page.expect_navigation():
            self.use(control)

    def enter(self, text):
        self.page.keyboard.type(text)
        self.press("Enter")

    def hear(self, pattern):
        """Waits for an announcement, and forgets those up to it."""
        said = """(pattern) => {
            const at = announced.findIndex((text) => new RegExp(pattern).test(text));
            return at >= 0 && announced.splice(0, at + 1).pop();
        }"""
        for _ in range(1200):
            if text := self.page.evaluate(said, pattern):
                return re.search(pattern, text)
            self.page.wait_for_timeout(50)
        raise AssertionError(f"never heard {pattern}, only {self.page.evaluate('announced')}")

    def read(self, role, name):
        return self.page.get_by_role(role, name=name, exact=True).aria_snapshot()
