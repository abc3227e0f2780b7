"""The small choices reach every kind of order, lead only to legal ones, and have no dead end."""

from itertools import islice

import pytest

import sangar
from sangar.catalog import GAMES
from sangar.core import Order
from sangar.games import afrika_korps, over_the_top
from sangar.games.over_the_top.legal_orders import volleys
from sangar.games.over_the_top.rl.menus import can_shoot
from sangar.rl.pettingzoo_env import _as_known
from tests.rl.masked import AFRIKA_KORPS, OVER_THE_TOP, open_actions, play, take


def orders_in(menu, depth):
    """Every order within so many choices. Those that are made late are left to whole games."""
    choices = list(menu)
    assert choices, "a dead end"
    assert len(dict(choices)) == len(choices)
    for action, outcome in choices:
        if isinstance(outcome, Order):
            yield outcome
        elif depth > 1 and not callable(outcome):
            yield from orders_in(
                outcome, 2 if action in ("move", "without", "ambush") else depth - 1
            )


def gist(order):
    """An order, without the paths, points and companions that a suggestion only samples."""
    verb, *words = order.split()
    if verb in ("move", "deploy", "place", "unload", "barrage"):
        return {(verb, words[0])}
    if verb in ("fire", "bombard", "assault", "load"):
        return {(verb, words[0], word) for word in words[1:]}
    return {(verb, *words)}


@pytest.mark.parametrize(
    ("scenario", "game", "seeds", "every"),
    [(AFRIKA_KORPS, afrika_korps, range(8), 2), (OVER_THE_TOP, over_the_top, range(2), 3)],
    ids=["afrika-korps", "over-the-top"],
)
def test_the_menus_hold_all_that_is_suggested_and_only_what_is_legal(scenario, game, seeds, every):
    envs, offered = (
        [sangar.rl.env(scenario, rules={"fog_of_war": on}) for on in (False, True)],
        set(),
    )
    for env, seed in [*((envs[0], seed) for seed in seeds), (envs[1], 0)]:
        for match in islice(play(env, seed), seed % every, None, every):
            if match.to_act is None or (match.log.number and match.state.phase == "setup"):
                continue
            menu = GAMES[match.game.id].rl.menu(_as_known(match))
            orders = set(map(match.game.write, orders_in(menu, depth=5)))
            for order in orders:
                match.plan(order)
            gists = set().union(*map(gist, orders))
            assert set().union(*map(gist, match.suggestions())) <= gists
            offered |= orders
    words = {word for order in offered for word in order.split()}
    optional = {"smoke", "airstrike", "lay", "lift", "enter", "call"}  # not in these scenarios
    optional |= set() if game is afrika_korps else {"exit", "west", "east"}
    assert set(game.notation.VERBS) - words - optional <= {"concede", "north", "south"}
    assert words >= ({"without", "all"} if game is afrika_korps else {"rifle", "artillery"})


@pytest.mark.parametrize("scenario", [listed.id for listed in sangar.scenarios()])
def test_every_built_in_scenario_opens_with_no_dead_end(scenario):
    env = sangar.rl.env(scenario)
    *_, match = islice(play(env, 0), 25)
    assert match.log.number == 24
    assert env.observation_space(match.to_act).contains(env.last()[0])


@pytest.mark.parametrize(
    "scenario", [AFRIKA_KORPS, OVER_THE_TOP], ids=["afrika-korps", "over-the-top"]
)
@pytest.mark.parametrize("place", [0, -1])
def test_a_policy_that_never_varies_still_ends_the_game(scenario, place):
    env = sangar.rl.env(scenario)
    env.reset(seed=0)
    for _ in range(10_000):
        if env.match.to_act:
            take(env, open_actions(env)[place])
    assert env.match.summary()["result"]


def afrika_korps_after(*orders):
    env = sangar.rl.env(AFRIKA_KORPS)
    env.reset(seed=0)
    env._give("ready")
    if env.agent_selection != "commonwealth":
        env._give("pass")
    for order in orders:
        env._give(order)
    return env


@pytest.mark.parametrize(
    ("before", "actions", "order"),
    [
        ((), "piece maj, without, piece hmg, done", "activate maj without hmg"),
        (("activate maj",), "piece inf, move, hex 0305, hex 0205, done", "move inf 0305 0205"),
        (
            ("activate maj",),
            "piece inf, assault, hex 0505, piece maj, done",
            "assault 0505 with inf maj",
        ),
        (("activate quad",), "piece quad, unload, piece field, done", "unload quad field"),
    ],
)
def test_choices_in_afrika_korps_spell_an_order(before, actions, order):
    env = afrika_korps_after(*before)
    take(env, *actions.split(", "))
    assert env._match.log.order == order


def test_choices_in_over_the_top_spell_an_order():
    env = sangar.rl.env("no-mans-land")
    env.reset(seed=0)
    assert open_actions(env) == ["north", "south"]
    take(env, "north")
    unit = open_actions(env)[0]
    take(env, unit, "place 0,0", "done")
    x, y = sangar.position(env.match).units[unit.split()[1]].centre
    assert max(x, y) < 15

    env = sangar.rl.env(OVER_THE_TOP)
    env.reset(seed=0)
    while env._match.state.phase != "movement" or env.agent_selection != "british":
        take(env, open_actions(env)[-1])
    take(env, "unit b3", "heading 270", "5 cm", "done")
    assert env._match.log.order == "move b3 by -5,0"


def test_a_unit_can_be_deployed_and_moved_into_cover():
    env = sangar.rl.env("no-mans-land")
    env.reset(seed=0)
    take(env, "north")
    take(env, open_actions(env)[0], "place 2,1", "cover")
    arrays = env.unpack(env.last()[0])["map"]
    figures, cover = arrays[..., :2].sum(axis=-1), arrays[..., env.features["map"].index("cover")]
    assert figures[cover > 0].sum() == figures.sum() > 0
    assert any(" to " in match.log.order for match in play(env, 0))


def test_remembered_targets_are_the_rules_own_among_woods():
    answers = []
    for match in islice(play(sangar.rl.env("shattered-wood"), 1), 0, 120, 2):
        state = match.state
        for unit in state.army(state.side) if state.phase == "shooting" else ():
            legal = [volley.target for volley in volleys(state, unit)]
            for target in () if unit.broken else state.enemies(unit.side):
                answers.append(can_shoot(state, unit, target))
                assert answers[-1] == (target in legal)
    assert set(answers) == {True, False}
