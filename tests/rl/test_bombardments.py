"""The actions and arrays that only an Over The Top scenario with bombardments has."""

import numpy as np

from sangar.games.over_the_top.rl import menus, observations
from tests.games.over_the_top.rules.battle import battle


def test_the_menus_offer_a_call_and_the_arrays_show_its_template():
    match = battle(list="1917", sides={"north": {"bombardments": {"smoke": 2}}}).match
    game, before, layouts = match.game, match.state, observations.layouts(match.game)
    arrays = {key: np.zeros((*shape, len(names))) for key, (shape, names) in layouts.items()}
    observations.write(arrays, game, before, None)
    across = dict(dict(menus.menu(match))["call smoke"])
    down = dict(across["x 30"])
    assert {"call smoke", *across, *down} <= {*menus.actions(game)}
    match.order(down["y 10"])
    observations.write(arrays, game, match.state, before)

    def feature(key, name):
        return arrays[key][..., layouts[key][1].index(name)]

    assert (feature("markers", "smoke_0")[1:3, 2:10] == 2).all()
    assert arrays["markers"].sum() == 2 * 16
    assert feature("bombardments", "smoke").tolist() == [1, 0]
