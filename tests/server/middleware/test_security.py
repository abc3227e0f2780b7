import pytest
from fastapi.testclient import TestClient
from starlette.websockets import WebSocketDisconnect

from sangar.server.app import create_app
from sangar.server.hosting import Hosting
from sangar.server.middleware.security import LARGEST_REQUEST
from tests.server.skirmish import skirmish


@pytest.mark.parametrize("host", ["127.0.0.1:1916", "localhost:80", "[::1]:1916"])
def test_a_local_server_answers_to_its_own_names(client, host):
    assert client.get("/", headers={"Host": host, "Origin": f"http://{host}"}).status_code == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.example"},
        {"Host": "[broken"},
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://127.0.0.1:8000"},
        {"Origin": "null"},
        {"X-Forwarded-For": "192.0.2.1"},
        {"Forwarded": "for=192.0.2.1"},
    ],
)
def test_another_page_cannot_drive_it(client, store, headers):
    reply = client.post("/ui/games", json={"scenario": "no-mans-land"}, headers=headers)
    assert (reply.status_code, store.games.listings()) == (403, [])


def test_another_page_cannot_listen(client, plant):
    address = f"ws://127.0.0.1:1916{plant(skirmish())}/news"
    headers = {"Origin": "http://elsewhere.example"}
    with pytest.raises(WebSocketDisconnect), client.websocket_connect(address, headers=headers):
        pass


def test_a_server_on_a_network_answers_to_any_name(store):
    with TestClient(
        create_app(store, Hosting(local=False)), base_url="http://club.example"
    ) as client:
        assert client.get("/").status_code == 200


def test_a_huge_request_is_refused(client):
    path = "/ui/armies/over-the-top/import?name=a.csv"
    assert client.post(path, content=b"x" * (LARGEST_REQUEST + 1)).status_code == 413
    assert client.post(path, content=iter([b"x"])).status_code == 411


def test_pages_load_nothing_from_elsewhere(client):
    assert client.get("/").headers["content-security-policy"].startswith("default-src 'self';")


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_the_cookie_is_secure_if_the_public_address_is_whatever_the_proxy_says(store, scheme):
    app = create_app(store, Hosting(False, f"{scheme}://club.example", True))
    with TestClient(app, base_url="http://10.0.0.2:1916") as client:
        assert ("; Secure" in client.get("/join").headers["set-cookie"]) == (scheme == "https")
