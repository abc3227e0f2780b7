from sangar import catalog
from sangar.server.services import open_games
from sangar.server.services.broadcast import Broadcast
from sangar.server.services.games import GameService
from tests.serving import planted


def opened(store, scenarios):
    """For a game of each scenario, opened in turn: whether it is still in memory."""
    games = GameService(store, Broadcast())
    ids = [planted(store, catalog.start(scenario, seed=1)).id for scenario in scenarios]
    for id in ids:
        for _ in range(2):
            games.change(games.open(id), lambda match: match.order(match.suggestions()[0]))
    return [games.cache.get(store.games.listing(id)) is not None for id in ids]


def test_the_games_that_were_changed_last_stay_open(store, monkeypatch):
    monkeypatch.setattr(open_games, "MOST_GAMES", 2)
    assert opened(store, ["girba"] * 3) == [False, True, True]


def test_games_of_one_scenario_count_once_against_the_limit_on_scenarios(store, monkeypatch):
    monkeypatch.setattr(open_games, "MOST_SCENARIOS", 2)
    scenarios = ["girba", "girba", "raid", "raid", "halfaya", "halfaya"]
    assert opened(store, scenarios) == [False, False, True, True, True, True]
