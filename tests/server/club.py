"""A server for strangers, and the browsers that visit it."""

import secrets

from fastapi.testclient import TestClient

from sangar.server.bodies import ClubTerms
from tests.serving import planted

ADDRESS = "https://club.example"


def client_at(client, address):
    """A client of the same server, from another address."""
    other = TestClient(client.app, base_url=ADDRESS, client=(address, 1))
    other.portal = client.portal  # the server has one event loop
    return other


class Club:
    def __init__(self, client):
        self.client = client
        self.store = client.app.state.services.store

    def browser(self, token=None):
        browser = Browser(self.client)
        if token:
            browser.id = browser.post("/ui/join", token=token).json()["id"]
        return browser

    def seat(self, match, bots=None):
        """A browser for each seat of a prepared match."""
        return [self.browser(token) for token in planted(self.store, match, bots).tokens.values()]

    def invite(self, scenario="no-mans-land", side="german", **more):
        """The browser that made the game, and the invitation."""
        browser = self.browser()
        made = browser.post("/ui/games", scenario=scenario, invite=[side], **more).json()
        browser.id = made["id"]
        return browser, made["invitations"][side]

    def friends(self, scenario="no-mans-land", side="german", **more):
        first, invitation = self.invite(scenario, side, randomness="one", player="Ana", **more)
        second = self.browser(invitation)
        assert second.post("/seat", randomness="two", player="Bea").status_code == 201
        return first, second

    def table(self, match, bots=None, **terms):
        """A browser for each person's seat of a prepared match on those `ClubTerms`, by seat."""
        made = planted(self.store, match, bots, terms=ClubTerms(**terms))
        return {seat: self.browser(token) for seat, token in made.tokens.items()}


class Browser:
    """A path that does not start with /ui/ is one of its game's."""

    def __init__(self, client):
        self.client = client
        self.headers = {"Cookie": f"sangar-visitor={secrets.token_urlsafe(24)}"}
        self.id = None
        self.received = []

    def send(self, method, path, **options):
        if not path.startswith("/ui/"):
            path = f"/ui/games/{self.id}{path}"
        return self._heard(self.client.request(method, path, headers=self.headers, **options))

    def page(self, path=None):
        return self._heard(self.client.get(path or f"/games/{self.id}", headers=self.headers))

    def get(self, path=""):
        return self.send("GET", path)

    def post(self, path, **body):
        return self.send("POST", path, json=body)

    @property
    def view(self):
        return self.get().json()

    def change(self, path, **body):
        return self.post(path, revision=self.view["revision"], **body)

    def give(self, *orders):
        return self.change("/orders", orders=orders)

    def link(self, kind, side):
        return self.post("/links", kind=kind, side=side).json()["token"]

    def chat(self):
        return [line["text"] for line in self.get("/chat").json()["lines"]]

    def until(self, condition):
        address = f"wss://club.example/ui/games/{self.id}/news"
        with self.client.websocket_connect(address, headers=self.headers) as news:
            for _ in range(1000):
                if condition(view := self.view):
                    return view
                news.receive_text()
        raise AssertionError("it never came about")

    def _heard(self, reply):
        self.received.append(reply.text)
        return reply
