"""The environments keep the promises of PettingZoo and Gymnasium."""

import copy
import pickle
import subprocess
import sys
from importlib import metadata

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

import sangar
from sangar import catalog
from tests.rl.masked import AFRIKA_KORPS, OVER_THE_TOP, open_actions, play, take

both_games = pytest.mark.parametrize(
    "scenario", [AFRIKA_KORPS, OVER_THE_TOP], ids=["afrika-korps", "over-the-top"]
)


@both_games
@pytest.mark.filterwarnings("ignore:We recommend agents to be named")
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
def test_it_passes_pettingzoo_s_tests(scenario):
    api_test(sangar.rl.env(scenario), num_cycles=1000)
    seed_test(lambda: sangar.rl.env(scenario), num_cycles=100)


@both_games
@pytest.mark.filterwarnings("error")
def test_it_passes_gymnasium_s_check(scenario):
    check_env(sangar.rl.gym_env(scenario), skip_render_check=scenario == OVER_THE_TOP)


@both_games
def test_a_game_replays_from_its_seed_and_rewards_its_result(scenario):
    env = sangar.rl.env(scenario)
    *_, end = play(env, 5)
    again = catalog.start(scenario, seed=5)
    for entry in end.log.since(1):
        again.order(entry.order)
    assert again.summary() == end.summary()

    rewards = {}
    for agent in env.agent_iter():
        rewards[agent] = env.last()[1]
        env.step(None)
    assert sorted(rewards.values()) == [-1, 1]
    assert rewards[end.summary()["result"]] == 1


def test_a_draw_rewards_nobody(tmp_path):
    (file := tmp_path / "truce.toml").write_text(
        AFRIKA_KORPS.read_text("utf-8").replace("margin = 1", "margin = 999"), "utf-8"
    )
    env = sangar.rl.env(file)
    while env.match.to_act:
        env._give(env.match.suggestions()[-1])
    assert env.rewards == {"commonwealth": 0, "axis": 0}
    assert all(env.terminations.values())


def test_one_seed_settles_the_games_that_follow_and_they_differ():
    secrets = []
    for env in (sangar.rl.env(AFRIKA_KORPS), sangar.rl.env(AFRIKA_KORPS)):
        for seed in (7, None, None):
            env.reset(seed=seed)
            secrets.append(env._match.dice.secret)
    assert secrets[:3] == secrets[3:]
    assert len(set(secrets)) == 3


@pytest.mark.parametrize("action", [0, -1, 10**6, None, "ready", 1.5])
def test_a_forbidden_action_is_refused_and_changes_nothing(action):
    env = sangar.rl.env(AFRIKA_KORPS)
    before = env.last()[0]
    with pytest.raises(sangar.SangarError, match="action_mask"):
        env.step(action)
    np.testing.assert_equal(env.last()[0], before)


@both_games
@pytest.mark.parametrize("twin_of", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_made_halfway_through_an_order_goes_on_alike(scenario, twin_of):
    env = sangar.rl.env(scenario)
    take(env, open_actions(env)[0])
    twin = twin_of(env)
    for _ in range(30):
        np.testing.assert_equal(twin.last()[0], env.last()[0])
        action = open_actions(env)[0]
        take(env, action)
        take(twin, action)


def test_the_picture_is_rgb_and_changes_only_where_a_piece_moved():
    env = sangar.rl.env(AFRIKA_KORPS)
    before = env.render()
    assert (before.dtype, before.shape[0], before.shape[2]) == (np.uint8, 960, 3)
    env._give("place portee 0205")
    assert 0.001 < (env.render() != before).any(axis=-1).mean() < 0.05


@pytest.mark.parametrize("side", ["commonwealth", "axis"])
def test_one_side_plays_a_whole_game_against_a_bot(side):
    env = sangar.rl.gym_env(AFRIKA_KORPS, side=side, opponent="recruit")
    env.action_space.seed(1)
    (observation, _), over = env.reset(seed=1), False
    while not over:
        assert env.match.to_act == side
        assert env.action_masks().tolist() == observation["action_mask"].tolist()
        action = env.action_space.sample(observation["action_mask"])
        observation, reward, over, _, info = env.step(action)
        assert not info["forbidden"]
    assert reward == {side: 1, "draw": 0}.get(env.match.summary()["result"], -1)


def test_forbidden_actions_against_a_bot_change_nothing_and_end_with_a_warning(monkeypatch):
    monkeypatch.setattr("sangar.rl.gymnasium_env.MOST_FORBIDDEN", 2)
    env = sangar.rl.gym_env(AFRIKA_KORPS)
    before, _ = env.reset(seed=np.int64(0))
    np.testing.assert_equal(env.step(0), (before, 0, False, False, {"forbidden": True}))
    with pytest.warns(UserWarning, match="action_mask"):
        assert env.step(0)[1:4] == (0, False, True)
    assert env.match.summary()["result"] is None


@both_games
def test_a_plain_sample_is_always_an_open_action(scenario):
    single, both = sangar.rl.gym_env(scenario, opponent="random"), sangar.rl.env(scenario)
    single.reset(seed=1)
    both.reset(seed=1)
    for space in (single.action_space, *both.action_spaces.values()):
        space.seed(1)
    for _ in range(12):
        assert single.step(single.action_space.sample())[2:] == (False, False, {"forbidden": False})
        both.step(both.action_space(both.agent_selection).sample())


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"side": "martians"}, "commonwealth and axis"),
        ({"opponent": "napoleon"}, "recruit"),
        ({"render_mode": "smell"}, "rgb_array"),
    ],
)
def test_a_bad_setting_says_what_would_do(settings, cause):
    with pytest.raises(sangar.SangarError, match=cause):
        sangar.rl.gym_env(AFRIKA_KORPS, **settings)


def test_the_base_install_needs_no_extra_and_says_how_to_get_it():
    script = """
import sys, sangar
match = sangar.start("girba")
sangar.position(match), match._repr_svg_(), sangar.bot("recruit").choose(match)
extras = {"gymnasium", "pettingzoo", "resvg_py", "PIL"}
assert not extras & sys.modules.keys(), extras & sys.modules.keys()
sys.modules.update(dict.fromkeys(extras))
sangar.rl.env("girba")
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert 'pip install "sangar[rl]"' in run.stderr.splitlines()[-1]
    always = [need for need in metadata.requires("sangar") if "extra ==" not in need]
    assert not [n for n in always if n.startswith(("gymnasium", "pettingzoo", "resvg"))]
