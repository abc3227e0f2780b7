"""The arrays say what the summary says."""

from collections import Counter
from dataclasses import astuple
from pathlib import Path

import numpy as np
import pytest

import sangar
from tests.rl.masked import AFRIKA_KORPS, OVER_THE_TOP, open_actions, play, take


def named(env, agent=None):
    """Each array as a dict by feature."""
    arrays = env.unpack(env.observe(agent or env.agent_selection))
    return {
        name: dict(zip(env.features[name], np.moveaxis(array, -1, 0), strict=True))
        for name, array in arrays.items()
    }


def by_hex(plane):
    return {f"{x + 1:02}{y + 1:02}": plane[y, x] for y, x in np.argwhere(plane)}


def check_game(game, summary, sides, keys):
    assert (game["turn"], game["turns"]) == (summary["turn"], summary["turns"])
    assert game[summary["phase"]] == 1
    for number, side in enumerate(sides):
        assert game[f"to_act_{number}"] == (summary["to_act"] == side)
        for key in keys:
            assert game[f"{key}_{number}"] == pytest.approx(summary[key][side])


@pytest.mark.parametrize("seed", range(3))
def test_afrika_korps_s_arrays_follow_the_summary(seed):
    env = sangar.rl.env(AFRIKA_KORPS)
    sides = env.possible_agents
    for match in play(env, seed):
        summary, arrays = match.summary(), named(env)
        board, rows, ids = arrays["map"], arrays["pieces"], list(summary["pieces"])
        check_game(arrays["game"], summary, sides, ["score", "losses", "initiative", "tally"])
        assert arrays["game"]["night"] == summary["night"]
        for key in ("wire", "ditch"):
            assert sorted(by_hex(board[key])) == summary[key]
        assert by_hex(board["level"]) == summary["levels"]
        assert by_hex(board["minefield"]) == summary["minefields"]
        assert by_hex(board["ditch_work"]) == summary["ditch_work"]
        for key in ("active", "led"):
            assert [ids[n] for n in np.flatnonzero(rows[key])] == summary[key]
        steps = [Counter(), Counter()]
        for n, piece in enumerate(summary["pieces"].values()):
            row = {feature: values[n] for feature, values in rows.items()}
            assert sides[int(row["side"])] == piece["side"]
            assert 100 * row["column"] + row["row"] == int(piece["at"] or 0)
            assert [None, *ids][int(row["aboard"])] == piece["aboard"]
            assert row["on_map"] == (piece["status"] == "on-map")
            for key in ("steps", "spent", "dug_in", "digging", "exposed"):
                assert row[key] == piece[key]
            for state in ("disrupted", "demoralised"):
                assert row[state] == (piece["state"] == state)
            if piece["at"]:
                steps[int(row["side"])][piece["at"]] += piece["steps"]
        for n, side in enumerate(sides):
            assert by_hex(board[f"steps_{n}"] + board[f"leaders_{n}"]) == steps[n]
            held = {hex for hex, holder in summary["control"].items() if holder == side}
            assert set(by_hex(board[f"held_{n}"])) == held


def test_afrika_korps_s_arrays_hold_the_file_s_ground_and_the_counters_values():
    env = sangar.rl.env(AFRIKA_KORPS)
    arrays = named(env)
    assert by_hex(arrays["map"]["objective_points"]) == {"0505": 3, "0408": 2}
    assert sorted(by_hex(arrays["map"]["wadi"])) == ["0408", "0409", "0508", "0509"]
    assert arrays["map"]["low_column"][0, :3].tolist() == [1, 0, 1]
    for n, piece in enumerate(sangar.position(env.match).pieces.values()):
        row = {feature: values[n] for feature, values in arrays["pieces"].items()}
        assert (row[piece.kind], row["morale"], row["move"]) == (1, piece.morale, piece.move)
        for fire in ("direct", "bombard", "anti_tank"):
            assert (row[fire], row[f"{fire}_range"]) == astuple(getattr(piece, fire))
    assert np.reshape(env.actions[:90], (9, 10))[4, 2] == "hex 0305"


@pytest.mark.parametrize("seed", range(2))
def test_over_the_top_s_arrays_follow_the_summary(seed):
    env = sangar.rl.env(OVER_THE_TOP)
    for match in play(env, seed):
        summary, arrays = match.summary(), named(env)
        check_game(arrays["game"], summary, env.possible_agents, ["score", "destroyed"])
        cells = [Counter(), Counter()]
        for n, unit in enumerate(summary["units"].values()):
            row = {feature: values[n] for feature, values in arrays["units"].items()}
            assert all(row[key] == unit[key] for key in ("count", "leader", "broken"))
            assert (row[unit["type"]], row["sniper"]) == (1, unit["teams"].count("sniper"))
            figures = zip(*(values[n] for values in arrays["figures"].values()), strict=True)
            places = [[x, y] for present, x, y in figures if present]
            np.testing.assert_allclose(places, unit["figures"], atol=0.001)
            cells[int(row["side"])].update((y // 5, x // 5) for x, y in unit["figures"])
        for n in range(2):
            plane = arrays["map"][f"figures_{n}"]
            assert {(y, x): plane[y, x] for y, x in np.argwhere(plane)} == cells[n]


def test_over_the_top_s_map_holds_the_file_s_terrain():
    board = named(sangar.rl.env(OVER_THE_TOP))["map"]
    ground = ("cover", "slows", "blocks_sight", "objective_points")
    cells = {
        "building": (3, 10, [3, 7, 1, 0]),
        "a thin wall": (7, 10, [3, 7, 0, 0]),
        "crater and objective": (6, 7, [1, 2, 0, 2]),
        "open ground": (0, 0, [0, 0, 0, 0]),
    }
    for what, (row, column, values) in cells.items():
        assert [board[feature][row, column] for feature in ground] == values, what


def test_only_the_side_to_act_sees_its_choices_and_its_mask():
    env = sangar.rl.env(AFRIKA_KORPS)
    take(env, first := open_actions(env)[0])
    mine, theirs = named(env, "commonwealth"), named(env, "axis")
    assert {action: n for action, n in mine["chosen"].items() if n} == {first: 1}
    assert not any(theirs["chosen"].values())
    assert not env.observe("axis")["action_mask"].any()
    assert theirs["observer"] == {"commonwealth": 0, "axis": 1}


def test_the_rest_of_a_path_does_not_show():
    seen = []
    for path in ("0305 0306", "0305 0205"):
        env = sangar.rl.env(
            AFRIKA_KORPS, rules={"night": False, "daybreak": None, "visibility": 12}
        )
        env.reset(seed=0)
        env._give("ready")
        for order in ["pass"] * (env.agent_selection == "axis") + ["activate maj"]:
            env._give(order)
        env._give(f"move inf {path}")
        assert env._match.state.move.path
        seen.append(env.observe("axis"))
    np.testing.assert_equal(*seen)


@pytest.mark.parametrize(
    "scenario", [AFRIKA_KORPS, OVER_THE_TOP], ids=["afrika-korps", "over-the-top"]
)
def test_the_manual_names_every_feature(scenario):
    manual = (Path(__file__).parents[2] / "docs" / "bots.md").read_text("utf-8")
    features = sangar.rl.env(scenario, rules={"fog_of_war": True}).features
    names = {name for array in features.keys() - {"chosen", "observer"} for name in features[array]}
    names = {name.replace("_0", "_N").replace("_1", "_N") for name in (*names, *features)}
    assert {name for name in names if f"`{name}`" not in manual} == set()
