"""A draft, edited through the routes as the page edits it."""

from sangar import catalog
from sangar.files.document import Document
from sangar.games.afrika_korps.drawing.coordinates import centre
from sangar.games.afrika_korps.rules.hexes import Grid

ROUTES = "/ui/workshop"


class DraftClient:
    def __init__(self, client, opened):
        self.client, self.data, self.source = client, opened["data"], opened["source"]
        self.background = ""

    @classmethod
    def opening(cls, client, route):
        return cls(client, client.get(f"{ROUTES}/{route}").raise_for_status().json())

    @classmethod
    def uploading(cls, client, content):
        return cls(client, upload(client, content).raise_for_status().json())

    def ask(self, **step):
        step = {"data": self.data, "background": self.background} | step
        return self.client.post(f"{ROUTES}/edit", json=step)

    def view(self, *page, selected=()):
        return self._accepted(self.ask(view={"page": page, "selected": selected}))

    def use(self, tool, keys=(), value=None, along=()):
        return self._accepted(self.attempt(tool, keys, value, along))

    def attempt(self, tool, keys=(), value=None, along=()):
        points = [self.point(place) for place in along]
        return self.ask(edit={"tool": tool, "keys": keys, "value": value, "points": points})

    def place(self, side, type, hex, **more):
        nation = "italian" if side == "axis" else "british"
        piece = {"nation": nation, "type": type} | more
        return self.use("place", ("sides", side, "pieces"), piece, [hex])

    def point(self, place):
        """A hex, or a point of the table in centimetres."""
        if not isinstance(place, str):
            return [10 * along for along in place]
        odd = self.data["map"].get("low_columns", "odd") == "odd"
        at = centre(Grid(99, 99, odd), int(place))
        return [at.real, round(at.imag, 1)]

    def file(self):
        filed = {"data": self.data, "source": self.source}
        return self.client.post(f"{ROUTES}/file", json=filed).raise_for_status().content

    def save(self, id=None, **more):
        filed = {"data": self.data, "source": self.source, "saved_as": id} | more
        return self.client.post(f"{ROUTES}/scenarios", json=filed)

    def scenario(self):
        return catalog.read_scenario(Document("draft", self.data)).scenario

    def _accepted(self, reply):
        assert reply.status_code == 200, reply.text
        shown = reply.json()
        self.data = shown["data"]
        if shown["background"]:
            self.background = shown["background"]["id"]
        return shown


def upload(client, content, name="mine.toml"):
    return client.post(f"{ROUTES}/upload", params={"name": name}, content=content)


def with_forces(ak_draft):
    ak_draft.place("axis", "INF", "0101")
    ak_draft.place("commonwealth", "INF", "1612")
    return ak_draft


def flat(widgets):
    for widget in widgets:
        yield widget
        yield from widget.get("tabs", ())
        yield from (
            cell for row in widget.get("rows", ()) for cell in row if isinstance(cell, dict)
        )
