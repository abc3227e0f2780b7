"""The manual's nginx set-up, with TLS."""

import ssl

import httpx2 as httpx
import pytest
from websockets.sync.client import connect

from tests.nginx import behind_nginx


@pytest.fixture(scope="module")
def proxy(tmp_path_factory):
    with behind_nginx(tmp_path_factory.mktemp("proxy")) as proxy:
        yield proxy


@pytest.fixture
def tls(proxy):
    return ssl.create_default_context(cafile=proxy.certificate)


@pytest.fixture
def browser(proxy, tls):
    headers = {"Origin": proxy.url}
    with httpx.Client(
        timeout=60, base_url=proxy.url, verify=tls, headers=headers, trust_env=False
    ) as client:
        yield client


def test_a_game_is_made_followed_and_played_through_it(proxy, tls, browser):
    made = browser.post("/ui/games", json={"scenario": "girba"})
    assert "; Secure" in made.headers["set-cookie"]
    path = f"/ui/games/{made.json()['id']}"
    assert browser.post(f"{path}/sharing", json={"tokens": []}).json()["address"] == proxy.url
    cookie = {"Cookie": f"sangar-visitor={browser.cookies['sangar-visitor']}"}
    address = f"{proxy.url.replace('https', 'wss')}{path}/news"
    with connect(address, ssl=tls, additional_headers=cookie, origin=proxy.url, proxy=None) as news:
        browser.post(f"{path}/orders", json={"orders": ["pass"], "revision": 0}).raise_for_status()
        assert next(word for word in news if not word.startswith("alive")) == "1"
    log = (proxy.server.folder / "access.log").read_text()
    assert path in log
    assert not any(token in log for token in made.json()["tokens"].values())


def test_another_site_is_refused(browser):
    foreign = {"Origin": "https://elsewhere.example"}
    assert browser.post("/ui/games", json={"scenario": "girba"}, headers=foreign).status_code == 403


def test_the_largest_import_reaches_sangar_and_gets_its_own_answer(browser):
    reply = browser.post("/ui/imports?name=big.json", content=b"{}".ljust(19_999_000))
    assert (reply.status_code, "big.json" in reply.json()["message"]) == (422, True)


def test_a_visitor_cannot_pass_for_another_address_to_escape_a_limit(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "hosting.toml").write_text("[limits]\nnew_games_a_day = 1\n")
    with behind_nginx(tmp_path) as proxy:
        tls = ssl.create_default_context(cafile=proxy.certificate)

        def make(source, claimed):
            transport = httpx.HTTPTransport(verify=tls, local_address=source)
            with httpx.Client(
                timeout=60, transport=transport, headers={"X-Forwarded-For": claimed}
            ) as client:
                return client.post(f"{proxy.url}/api/games", json={"scenario": "girba"}).status_code

        visits = [
            ("127.0.0.2", "127.0.0.8"),
            ("127.0.0.2", "127.0.0.9"),
            ("127.0.0.3", "127.0.0.8"),
        ]
        assert [make(*visit) for visit in visits] == [201, 429, 201]
