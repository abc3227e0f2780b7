"""The actions and features that only a scenario with smoke, aircraft or towns has."""

from pathlib import Path

import numpy as np

from sangar import catalog
from sangar.games.afrika_korps.rl import menus, observations

BATTLE = Path(__file__).parents[1] / "games" / "afrika_korps" / "fort_under_smoke.toml"


def test_the_menus_offer_them_and_the_arrays_show_them():
    match = catalog.start(BATTLE, seed=3)
    game, before, layouts = match.game, match.state, observations.layouts(match.game)
    arrays = {key: np.zeros((*shape, len(names))) for key, (shape, names) in layouts.items()}
    observations.write(arrays, game, before, None)
    offered = dict(menus.menu(match))
    assert {*offered} <= {*menus.actions(game)}
    assert dict(offered["airstrike"])["hex 1005"] == match.parse("airstrike 1005")
    match.order(dict(offered["smoke"])["hex 0605"])
    observations.write(arrays, game, match.state, before)

    def feature(key, name):
        return arrays[key][..., layouts[key][1].index(name)]

    assert (feature("map", "smoke")[4, 5], feature("map", "smoke").sum()) == (2, 2)
    assert (feature("map", "fort")[3, 8], feature("map", "town").sum()) == (1, 5)
    assert (feature("game", "smoke_rounds_0"), feature("game", "flights_0")) == (3, 1)
