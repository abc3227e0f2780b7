"""Set-up as the board and the learning environments offer it."""

from sangar import catalog
from sangar.games.afrika_korps.rl import menus
from tests.games.afrika_korps.bots.test_free_setup import SCENARIO
from tests.games.afrika_korps.views.queries import ask


def give(match, query, **about):
    for order in ask(match, query, **about)["orders"]:
        match.order(order)
    return match.summary()


def test_taps_add_mine_points_and_then_take_them_all_back():
    match = catalog.start(SCENARIO, seed=0)
    taps = [give(match, "defence", kind="mines", hex="0707")["minefields"] for _ in range(4)]
    assert taps == [{"0707": 1}, {"0707": 2}, {"0707": 3}, {}]


def test_a_formation_gathers_round_a_hex_without_its_fixed_piece():
    match = catalog.start(SCENARIO, seed=0)
    pieces = give(match, "move", piece="inf1", hex="0607", scope="group")["pieces"]
    scenario = match.game.scenario
    far = [
        id
        for id in scenario.members("garrison")
        if scenario.grid.distance(607, int(pieces[id]["at"])) > 1
    ]
    assert (far, pieces["post"]["at"]) == (["post"], "0704")


def test_the_learning_menu_lays_each_kind_of_defence():
    match = catalog.start(SCENARIO, seed=0, rules={"fog_of_war": True})
    actions = [action for action in menus.actions(match.game) if action.startswith("lay")]
    for action in actions:
        sites = dict(dict(menus.menu(match))[action])
        match.order(sites["hex 0707" if action == "lay dummy" else "hex 0708"])
    assert [kind for _, kind, _ in match.state.laid] == ["wire", "entrenchment", "mines", "dummy"]
