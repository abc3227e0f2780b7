import pytest

from sangar.games.over_the_top.bots.veteran import Veteran


@pytest.fixture(autouse=True)
def _a_quicker_veteran(monkeypatch):
    """Positions here are small, and a part of its budget is enough for them."""
    monkeypatch.setattr(Veteran, "work", Veteran.work // 10)
