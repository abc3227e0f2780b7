"""Each example runs, briefly."""

import runpy
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

import sangar
from tests.rl.masked import AFRIKA_KORPS, OVER_THE_TOP
from tests.serving import Server

EXAMPLES = Path(__file__).parent.parent / "examples"


@pytest.mark.parametrize(
    "scenario", [AFRIKA_KORPS, OVER_THE_TOP], ids=["afrika-korps", "over-the-top"]
)
@pytest.mark.parametrize("fog", [False, True], ids=["open", "fog"])
def test_the_short_bot_plays_a_game_with_no_illegal_order(scenario, fog):
    assert len((EXAMPLES / "hothead.py").read_text("utf-8").splitlines()) <= 30
    hothead = runpy.run_path(EXAMPLES / "hothead.py")["Hothead"](seed=1)
    match, verbs = sangar.start(scenario, seed=1, rules={"fog_of_war": fog}), set()
    while match.to_act:
        match.order(order := hothead.choose(match.fork(0)))
        verbs.add(order.split()[0])
    assert "move" in verbs
    assert verbs & {"fire", "shoot"}


def test_the_masked_loop_plays_a_game_and_draws_its_end(tmp_path):
    command = [sys.executable, EXAMPLES / "masked_loop.py", AFRIKA_KORPS, tmp_path / "end.png"]
    rewards = dict(
        line.split(": ") for line in subprocess.check_output(command, text=True).splitlines()
    )
    assert rewards.keys() == {"axis", "commonwealth"}
    assert sum(map(float, rewards.values())) == 0
    with Image.open(tmp_path / "end.png") as picture:
        assert picture.height == 960


def test_the_remote_bot_plays_its_seat_to_the_end(tmp_path):
    server = Server(tmp_path)
    try:
        # -S leaves it nothing but the standard library.
        command = [sys.executable, "-S", EXAMPLES / "remote_seat.py", server.url]
        said = subprocess.check_output(command, text=True, timeout=300)
    finally:
        server.kill()
    assert said.split() in (["Result:", result] for result in ("canadian", "german", "draw"))
