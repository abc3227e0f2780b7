import pytest

from tests.server.conftest import client, club, host, store  # noqa: F401
from tests.workshop.bench import Bench


@pytest.fixture
def desert(client):  # noqa: F811
    return Bench.opening(client, "blank/afrika-korps")


@pytest.fixture
def table(client):  # noqa: F811
    return Bench.opening(client, "blank/over-the-top")
