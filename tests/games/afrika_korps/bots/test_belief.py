"""How every level plays under fog of war."""

import pytest

from sangar import catalog
from sangar.games.afrika_korps.bots.belief import Belief, believed_state
from sangar.games.afrika_korps.rules.hexes import NOWHERE
from tests.games.afrika_korps.bots.play import LEADER, TANK, Player, objective, verbs
from tests.games.afrika_korps.desert import desert

FOG = {"fog_of_war": True}
every_level = pytest.mark.parametrize("level", ["recruit", "regular", "veteran"])


def assumed(game):
    state = game.match.fork(0, "commonwealth").state
    return {found.piece.at: found for found in Belief(state, "commonwealth").assumed}


@pytest.mark.parametrize(("at", "guessed"), [("0505", {1205, 1206}), ("1005", set())])
def test_it_guesses_at_defenders_until_it_has_looked_from_close_by(at, guessed):
    game = desert(
        commonwealth=[TANK.format(at)],
        objectives=objective("1205", held_by="axis"),
        markers={"entrenchment": ["1206"]},
        rules=FOG,
    )
    assert set(assumed(game)) == guessed


def test_it_remembers_a_gun_that_it_has_lost_from_sight():
    game = desert(
        commonwealth=[TANK.format("0905")],
        axis=["gun italian 47mm 1205"],
        rules=FOG | {"visibility": 3},
    )
    assert not assumed(game)
    game.order("activate t")
    game.order("move t 0605")
    [found] = assumed(game).values()
    assert (found.piece.id, found.piece.at, found.is_guess) == ("gun", 1205, False)


@every_level
def test_it_searches_for_an_enemy_when_only_losses_can_win(level):
    orders, _ = Player(level).battle(
        commonwealth=[TANK.format("0202")],
        axis=["e italian INF 2020"],
        rules=FOG | {"visibility": 6},
    )
    assert {"fire", "assault"} & set(verbs(orders))


@every_level
def test_a_scout_goes_first(level):
    foot = [LEADER.format("0505"), "a british INF 0505", "b british INF 0505"]
    game = desert(
        commonwealth=[*foot, "car british Rolls-Royce 0508"],
        objectives=objective("2006", held_by="axis"),
        rules=FOG,
    )
    assert Player(level).choice(game) == "activate car"


@every_level
def test_it_gives_its_standing_order_once(level):
    orders, _ = Player(level).battle(
        commonwealth=["gun british 2-pdr 0505 dug_in=true"], rules=FOG, turns=3
    )
    assert verbs(orders).count("ambush") == 1


@every_level
@pytest.mark.parametrize(
    ("fog", "enemy", "fires"),
    [(False, "german PzIII", True), (True, "german PzIII", False), (True, "italian L3/35", True)],
)
def test_a_concealed_gun_keeps_still_for_a_poor_shot(level, fog, enemy, fires):
    orders, _ = Player(level).battle(
        commonwealth=["gun british 2-pdr 0505 dug_in=true"],
        axis=[f"e {enemy} 0509"],
        rules={"fog_of_war": fog},
        turns=3,
    )
    assert ("antitank" in verbs(orders[: orders.index("pass")])) == fires


def test_its_set_up_varies_with_the_seed():
    def set_up(seed, fog):
        match, bot = catalog.start("bardia", rules={"fog_of_war": fog}), Player("regular", seed)
        orders = []
        while match.state.phase == "setup":
            orders.append(bot.choose(match))
            match.order(orders[-1])
        assert len(orders) <= len(match.state.army("commonwealth")) + 1
        return orders

    assert set_up(1, fog=True) != set_up(2, fog=True)
    assert set_up(1, fog=False) == set_up(1, fog=False) != set_up(2, fog=False)


def test_troops_that_have_nowhere_to_hide_are_left_out_of_the_believed_state(monkeypatch):
    match = catalog.start("desert-4-assault", seed=1, rules={"fog_of_war": True})
    bot, lost = catalog.bot("regular", 1), []
    while not lost:
        match.order(bot.choose(match))
        state = match.fork(0).state
        lost = [id for id in state.fog.marks.last_seen if state.pieces[id].type.is_troops]
    monkeypatch.setattr(Belief, "hiding_place", lambda *_: NOWHERE)
    assert believed_state(state, match.to_act).pieces[lost[0]].at == NOWHERE
