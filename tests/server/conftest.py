import inspect
from contextlib import ExitStack, closing

import pytest
from fastapi.testclient import TestClient

from sangar.server.app import create_app
from sangar.server.hosting import Hosting, Settings
from sangar.server.store import Store
from tests.server import bots as odd_bots
from tests.server.club import ADDRESS, Club
from tests.server.editing import DraftClient
from tests.serving import owner_client, planted


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path)) as store:
        yield store


@pytest.fixture
def client(store):
    with owner_client(store) as client:
        yield client


@pytest.fixture
def plant(store):
    """Put a prepared match on the server. Returns its routes' prefix."""

    def plant(match, bots=None, name=""):
        return f"/ui/games/{planted(store, match, bots, name).id}"

    return plant


@pytest.fixture
def host(store):
    """Start a server for strangers, with the settings of its `hosting.toml`."""
    with ExitStack() as stack:

        def host(**settings):
            hosting = Hosting(False, ADDRESS, True, Settings.model_validate(settings))
            client = TestClient(create_app(store, hosting), base_url=ADDRESS)
            return Club(stack.enter_context(client))

        yield host


@pytest.fixture
def club(host):
    return host()


@pytest.fixture
def installed_bots(tmp_path, monkeypatch):
    """Those of `tests.server.bots`, as a package would install them."""
    package = tmp_path / "site" / "odd_bots-1.dist-info"
    package.mkdir(parents=True)
    (package / "METADATA").write_text("Name: odd-bots\nVersion: 1\n")
    names = [name for name, _ in inspect.getmembers(odd_bots, inspect.isclass)]
    lines = [f"{name.lower()} = tests.server.bots:{name}" for name in names]
    (package / "entry_points.txt").write_text("\n".join(["[sangar.bots]", *lines]))
    monkeypatch.syspath_prepend(package.parent)


@pytest.fixture
def ak_draft(client):
    return DraftClient.opening(client, "blank/afrika-korps")


@pytest.fixture
def ott_draft(client):
    return DraftClient.opening(client, "blank/over-the-top")
