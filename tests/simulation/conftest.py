import pytest

from tests.simulation.skirmishes import install_bots


@pytest.fixture
def misfits(tmp_path, monkeypatch):
    install_bots(tmp_path, monkeypatch)
    return tmp_path
