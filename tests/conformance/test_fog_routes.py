"""Two servers whose games differ only in a secret send identical bytes to all who lack it.

SANGAR_GAMES sets how many seeds are tried.
"""

import ast
import re
import time
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

from sangar import catalog
from sangar.server.app import PAGE_ROUTES
from sangar.server.routes import api
from sangar.server.services import game_page
from sangar.server.services.lobby import SeatTaker
from sangar.server.store import Store, chat, records
from sangar.server.store.tokens import Grant
from tests.conformance import twins
from tests.conformance.playing import SOAK
from tests.serving import owner_client

ID = "0123456789ab"
UI, API = "/ui/games/{id}", "/api/games/{id}"
LAST_ANNOUNCEMENT = 10**9
NOSY_ORDERS = ["activate extra", "shoot b1 at extra", "move extra by 0,1", "ambush hold extra"]
NOSY_ACTS = ["remove extra", "add extra 0505", "back 1", "look"]


def requests(view, match, enemy):
    """By route: what to ask of it. `view` and `match` are those of the game without the secret."""
    now, stale = {"revision": view["revision"]}, {"revision": view["revision"] + 1}
    pieces = [*view["summary"].get("pieces", view["summary"].get("units"))]
    about = [
        {"piece": piece, "unit": piece, "target": "extra", "hex": "0909", "to": "0612"}
        | {"at": [300, 20], "points": [[300, 20]], "side": enemy, "enemy": enemy, "scope": "stack"}
        for piece in ("extra", *pieces[:1], *pieces[-1:])
    ]
    orders = [*NOSY_ORDERS, *match.suggestions()[:3]]
    return {
        "GET /": [{}],
        "GET /ui/my-games": [{}],
        "GET /ui/games-left": [{}],
        "GET /games/{id}": [{}, {"params": {"side": enemy}}],
        f"GET {UI}": [
            *({"params": {"since": n}} for n in (-1, view["revision"] - 2, view["revision"])),
            {"params": {"side": enemy}},
        ],
        f"GET {UI}/text": [{}],
        f"GET {UI}/picture.svg": [{}],
        f"GET {UI}/ground.svg": [{}],
        f"GET {UI}/position.svg": [{}, {"params": {"side": enemy}}],
        f"GET {UI}/export": [{}],
        f"GET {UI}/advice": [{}],
        "GET /games/{id}/review": [{}],
        f"POST {UI}/review": [{}],
        f"GET {UI}/report": [{}],
        f"GET {UI}/replay": [{}, {"params": {"of": enemy}}],
        f"POST {UI}/ask/{{query}}": [
            {"query": query, "json": body}
            for query in catalog.GAMES[match.game.id].board.QUERIES
            for body in about
        ],
        f"POST {UI}/preview": [{"json": {"order": order}} for order in orders],
        f"POST {UI}/orders": [
            *({"json": now | {"orders": [order]}} for order in NOSY_ORDERS),
            {"json": stale | {"orders": ["end"]}},
        ],
        f"POST {UI}/undo": [{"json": stale}],
        f"POST {UI}/concede": [{"json": now | {"side": enemy}}],
        f"POST {UI}/dice": [{"json": now | {"faces": [1]}}],
        f"POST {UI}/standing-orders": [
            {"json": {"orders": {"usual": 20, "exceptions": {"extra": "hold"}}}}
        ],
        f"POST {UI}/take-back": [{}],
        f"POST {UI}/take-back/answer": [{"json": now | {"agreed": True}}],
        f"POST {UI}/branches": [{"json": {"moment": n}} for n in (0, 10**6)],
        f"POST {UI}/rematch": [{"json": {"randomness": "a"}}],
        f"POST {UI}/deputy": [{"json": {"side": enemy, "bot": "recruit"}}],
        f"POST {UI}/seat": [{"json": {}}],
        f"POST {UI}/sharing": [{"json": {"tokens": []}}],
        f"POST {UI}/links": [{"json": {"kind": "seat", "side": enemy}}],
        f"PUT {UI}/preferences": [{"json": {"player": "Ana", "notify": ""}}],
        f"POST {UI}/chat": [{"json": {"text": "Hello"}}],
        f"GET {UI}/chat": [{}],
        f"PATCH {UI}": [{"json": {"name": "Twins"}}],
        f"GET {UI}/steps/{{step}}": [{}],
        f"POST {UI}/steps/{{step}}": [{"json": now | {"deed": "show"}}],
        f"GET {API}": [{"params": {"suggestions": True}}],
        f"GET {API}/export": [{}],
        f"POST {API}/orders": [
            {"json": now | {"order": NOSY_ORDERS[0]}},
            {"json": stale | {"order": "concede"}},
        ],
        f"PUT {API}/standing-orders": [{"json": {"usual": 20}}],
        f"POST {API}/seats": [{}],
        f"GET {UI}/umpire": [{}],
        **{
            f"POST {path}": [{"json": now | {"act": act}} for act in NOSY_ACTS]
            for path in (f"{UI}/umpire", f"{UI}/umpire/request", f"{API}/umpire")
        },
        f"POST {UI}/umpire/seat": [{}],
        f"GET {UI}/division": [{}],
        f"POST {UI}/division": [{"json": {"commanders": {"extra": enemy}}}],
        f"PUT {API}/commanders": [{"json": {"extra": enemy}}],
        f"POST {UI}/resume": [{"json": now}],
        f"POST {UI}/fight-on": [{}],
        f"POST {UI}/marks": [{"json": {"marks": []}}],
        f"POST {UI}/unlist": [{}],
        f"POST {UI}/receipt": [
            {"json": {"revision": view["revision"] + n, "receipt": "first"}} for n in (-3, 1, 4, 0)
        ],
        f"DELETE {UI}": [{}],
        f"POST {UI}/put-back": [{}],
    }


class Server:
    """One twin on a local server, with a browser for each seat, a spectator and the owner."""

    def __init__(self, client, match):
        self.client, self.services = client, client.app.state.services
        self.tokens = self.services.lobby.create_from_match(
            match, SeatTaker(), bots={}, id=ID
        ).tokens
        self.tokens["spectator"] = self.services.store.tokens.issue(Grant(ID, "spectator", ""))
        for who in self.tokens:
            self.join(who)

    @property
    def match(self):
        return self.services.games.open(ID).match

    def headers(self, who):
        owner = self.services.hosting.owner
        cookie = f"sangar-visitor={who:-<32}"
        if who == "owner":
            return {"Cookie": f"{cookie}; {owner.cookie}={owner.secret}"}
        return {"Cookie": cookie, "Authorization": f"Bearer {self.tokens[who]}"}

    def send(self, who, route, query="", **options):
        method, path = route.format(id=ID, query=query, step=0).split()
        return self.client.request(method, path, headers=self.headers(who), **options)

    def join(self, who):
        self.send(who, "POST /ui/join", json={"token": self.tokens[who]}).raise_for_status()

    def view(self, who):
        return self.send(who, f"GET {UI}", params={"since": 10**6}).json()

    def change(self, who, action, **body):
        body["revision"] = self.view(who)["revision"]
        return self.send(who, f"POST {UI}/{action}", json=body)

    def bytes_of(self, reply):
        """Without what differs between any two servers: the run, a seat's token, the folder."""
        text = re.sub(r'"token":"[\w-]+"', "", reply.text.replace(self.services.run, ""))
        text = text.replace(str(self.services.store.folder), "")
        return reply.status_code, reply.headers.get("etag"), text

    def hears(self, who, meanwhile):
        address = f"ws://127.0.0.1:1916/ui/games/{ID}/news"
        with self.client.websocket_connect(address, headers=self.headers(who)) as socket:
            meanwhile()
            self.services.broadcast.announce(ID, LAST_ANNOUNCEMENT)
            for _ in range(2):  # a "changed" swallows the revision that is sent with it
                if not (heard := socket.receive_text()).startswith("alive"):
                    return heard
        return None


@pytest.fixture
def clock(monkeypatch):
    """Stands still between a test's steps, so that a leak through a time shows too."""
    clock = SimpleNamespace(now=time.time(), time=lambda: clock.now)
    monkeypatch.setattr(records, "time", clock)
    monkeypatch.setattr(chat, "time", clock)
    monkeypatch.setattr(game_page, "time", clock)
    return clock


@pytest.fixture
def serve(tmp_path, clock, monkeypatch):
    monkeypatch.setattr(catalog, "ADVISER", "recruit")
    with ExitStack() as stack:

        def serve(name, match):
            store = stack.enter_context(closing(Store(tmp_path / name)))
            return Server(stack.enter_context(owner_client(store)), match)

        yield serve


def act_unseen(server, side, clock):
    """Changes by the side to act that its enemy must not learn of. Returns how many landed."""
    before = server.services.store.games.listing(ID).revision
    clock.now += 1
    server.change(side, "receipt", receipt="lost")
    if server.match.game.id == "afrika-korps":
        server.change(side, "orders", orders=["ambush 33 extra"])
        server.send(side, f"POST {UI}/standing-orders", json={"orders": {}})
    elif server.change(side, "orders", orders=["move extra by 0,0"]).is_success:
        server.change(side, "undo")
    return server.services.store.games.listing(ID).revision - before


def compare_every_route(plain, secret, viewer, enemy):
    for who in (viewer, "spectator", "owner"):
        asked = requests(plain.view(who), plain.match.fork(0), enemy)
        if who == "owner":  # who may delete any game
            del asked[f"DELETE {UI}"]
        for route, variants in asked.items():
            for options in variants:
                a, b = (s.bytes_of(s.send(who, route, **options)) for s in (plain, secret))
                assert a == b, (who, route, options)
        for server in (plain, secret) if who == "spectator" else ():
            server.join(who)


@pytest.mark.parametrize("game", twins.GAMES)
@pytest.mark.parametrize("seed", range(2, 2 + (SOAK or 1)))
def test_twins_give_identical_bytes_on_every_route(game, seed, serve, clock):
    pair = twins.GAMES[game](seed)
    plain, secret = serve("plain", pair.plain), serve("secret", pair.secret)
    viewer, [enemy] = pair.viewer, set(pair.plain.game.sides) - {pair.viewer}
    random, bot = Random(seed), catalog.bot("recruit", seed)
    hidden_changes, to_compare, first = [], {viewer, enemy}, random.randrange(8, 16)
    for step in range(60):
        side, match = plain.match.to_act, plain.match
        if side == enemy and not hidden_changes:
            act = lambda: hidden_changes.append(act_unseen(secret, enemy, clock))  # noqa: E731
            for who in (viewer, "spectator"):
                assert secret.hears(who, act) == str(LAST_ANNOUNCEMENT)
        if side in to_compare and step >= first and hidden_changes:
            to_compare.remove(side)
            compare_every_route(plain, secret, viewer, enemy)
        clock.now += 1
        order = bot.choose(match) if random.random() < 0.7 else random.choice(match.suggestions())
        receipt = {"receipt": "first"} if side == viewer else {}
        replies = [s.change(side, "orders", orders=[order], **receipt) for s in (plain, secret)]
        assert replies[0].is_success
        now = pair._replace(plain=plain.match, secret=secret.match)
        if not to_compare or not replies[1].is_success or twins.have_parted(now):
            break
        if side == viewer:
            assert plain.bytes_of(replies[0]) == secret.bytes_of(replies[1])
    assert not to_compare, "the twins parted before both sides' turns were compared"
    assert min(hidden_changes) >= 1
    assert "extra" in secret.send(enemy, f"GET {UI}").json()["summary"].get(
        "pieces" if game == "afrika-korps" else "units"
    )


def test_every_route_of_a_game_is_compared():
    routers = [api.router, *(module.router for module in PAGE_ROUTES)]
    served = {
        f"{method} {route.path}"
        for router in routers
        for route in router.routes
        if "/games/{id}" in getattr(route, "path", "")
        for method in getattr(route, "methods", ["WEBSOCKET"])
    }
    match = catalog.start("girba", seed=0)
    compared = requests({"revision": 0, "summary": match.summary()}, match, "axis").keys()
    assert served - compared == {f"WEBSOCKET {UI}/news"}  # which `Server.hears` listens to
    assert len(served) > 30


def test_no_route_reaches_past_its_viewer_to_the_match():
    """The import contracts cannot see attributes."""
    files = [*Path(api.__file__).parent.glob("*.py")]
    used = {
        node.attr
        for file in files
        for node in ast.walk(ast.parse(file.read_text("utf-8")))
        if isinstance(node, ast.Attribute)
    }
    assert "give_orders" in used
    assert not used & {"match", "fork", "known", "listing", "games", "open_whole"}
