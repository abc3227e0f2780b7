"""The bots' set-up, when zones and defences leave it all to them."""

from pathlib import Path

import pytest

from sangar import catalog

SCENARIO = Path(__file__).parents[1] / "free_setup.toml"


def set_up(seed, fog):
    """By a new bot for each order, as on the server."""
    match = catalog.start(SCENARIO, seed=seed, rules={"fog_of_war": fog})
    for n in range(60):
        if match.state.phase != "setup":
            return match.state
        match.order(catalog.bot("regular", f"{seed}/{n}").choose(match))
    raise AssertionError("the set-up does not end")


@pytest.fixture(scope="module", params=[False, True], ids=["clear", "fog"])
def openings(request):
    return [set_up(seed, request.param) for seed in range(4)]


def test_no_two_openings_are_alike(openings):
    for side in ("axis", "commonwealth"):
        assert len({tuple(p.at for p in state.army(side)) for state in openings}) == len(openings)
    assert len({state.laid for state in openings}) == len(openings)


def test_the_defender_holds_its_objectives_behind_all_its_defences(openings):
    for state in openings:
        mines = state.obstacles.minefields
        assert len(state.laid) == sum(state.scenario.sides["axis"].defences.counts.values())
        assert all(state.units(hex, "axis") for hex in state.scenario.scoring_hexes)
        assert all(state.units(hex, "axis") for hex in state.entrenchments)
        assert all(hex > 500 and hex not in state.stacks for hex in mines)


def test_the_attacker_starts_forward_and_led(openings):
    for state in openings:
        army, distance = state.army("commonwealth"), state.scenario.grid.distance
        leaders = [piece.at for piece in army if not piece.type.is_unit]
        foot = [piece.at for piece in army if piece.type.kind == "foot"]
        assert all(hex in foot and hex < 1900 for hex in leaders)
        assert sum(any(distance(hex, at) <= 1 for at in leaders) for hex in foot) >= len(foot) - 1


def test_mines_are_shared_among_objectives_that_lie_far_apart():
    for seed in range(2):
        match, bot = catalog.start("sidi-omar", seed=seed), catalog.bot("regular", seed)
        while match.to_act == "axis":
            match.order(bot.choose(match))
        mines, grid = match.state.obstacles.minefields, match.game.scenario.grid
        for camp in (609, 1508):
            assert any(mines[hex] and grid.distance(hex, camp) <= 4 for hex in mines)
