"""Bots that users write, named by their path or installed with an entry point."""

import json
import subprocess
import sys
from contextlib import closing

import pytest

import sangar
from sangar import catalog
from sangar.core.public import unwrapped
from sangar.server.store import Store
from tests.rl.masked import AFRIKA_KORPS
from tests.serving import owner_client

BOTS = """
class Idle:
    def choose(self, match):
        self.__class__.seen = match
        print("Thinking")
        return match.suggestions()[-1]

class Seeded(Idle):
    seeds = []
    def __init__(self, seed):
        self.seeds.append(seed)

class Clumsy:
    def choose(self, match):
        return "dance"

class Needy(Idle):
    def __init__(self, weights): ...

class Mute: ...

def idle(match): ...
"""


@pytest.fixture(autouse=True)
def _beside_some_bots(tmp_path, monkeypatch):
    (tmp_path / "my_bots.py").write_text(BOTS)
    (tmp_path / "garbled.py").write_text("class Bot(")
    (tmp_path / "wanting.py").write_text("import no_such_library")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    sys.modules.pop("my_bots", None)


@pytest.fixture
def _installed(tmp_path, monkeypatch):
    (info := tmp_path / "my_bots-1.0.dist-info").mkdir()
    (info / "METADATA").write_text("Name: my-bots\nVersion: 1.0\n")
    points = ["Sloth = my_bots:Idle", "recruit = my_bots:Mute", "ghost = nowhere:Bot"]
    (info / "entry_points.txt").write_text("\n".join(["[sangar.bots]", *points]))
    monkeypatch.syspath_prepend(tmp_path)


def run(*arguments):
    # -P keeps the current folder off the path, as the installed command does.
    command = [sys.executable, "-P", "-m", "sangar", *map(str, arguments), "--lang", "en"]
    return subprocess.run(command, capture_output=True, text=True)


def test_a_bot_in_the_current_folder_is_handed_a_fork_with_no_past_and_other_dice():
    match = sangar.start(AFRIKA_KORPS, seed=1)
    match.order("ready")
    assert sangar.bot("my_bots:Idle", seed=1).choose(match) == "pass"
    seen = sys.modules["my_bots"].Idle.seen
    assert seen.summary() == match.summary()
    assert unwrapped(seen).log.previous is None
    assert unwrapped(seen).dice.faces(0, 40, "") != unwrapped(match).dice.faces(0, 40, "")


def test_a_bot_s_seed_repeats_and_is_not_the_one_given():
    for seed in (1, 1, 2):
        sangar.bot("my_bots:Seeded", seed)
    first, again, other = sys.modules["my_bots"].Seeded.seeds
    assert first == again != other
    assert first != 1


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("nowhere:Bot", "no module “nowhere”"),
        ("nowhere.deep:Bot", "no module “nowhere.deep”"),
        ("garbled:Bot", "SyntaxError.*garbled.py, line 1"),
        ("wanting:Bot", "No module named 'no_such_library'"),
        ("my_bots:Absent", "no class “Absent”"),
        ("my_bots:Mute", r"no method choose\(match\)"),
        ("my_bots:Needy", "weights"),
        *[
            (name, "mybot:MyBot")
            for name in ("my_bots.py:Idle", "my_bots.Idle", "my_bots:", ":Idle", "../my_bots:Idle")
        ],
    ],
)
def test_a_bot_that_cannot_be_loaded_says_why(name, cause):
    with pytest.raises(sangar.SangarError, match=f"“{name}”.*{cause}"):
        sangar.bot(name)


@pytest.mark.usefixtures("_installed")
def test_installed_bots_are_listed_after_the_levels_without_being_imported():
    opponents = catalog.opponents()
    assert (opponents[0], opponents[-2:]) == ("recruit", ["Sloth", "ghost"])
    assert opponents.count("recruit") == 1
    assert "random" not in opponents
    assert "my_bots" not in sys.modules


@pytest.mark.usefixtures("_installed")
def test_an_installed_bot_plays_by_its_name_and_never_replaces_a_level():
    match = sangar.start(AFRIKA_KORPS, seed=1)
    assert sangar.bot("sloth").choose(match) == "ready"
    match.preview(sangar.bot("recruit").choose(match))
    with pytest.raises(sangar.SangarError, match=r"ghost.*nowhere"):
        sangar.bot("ghost")


def test_play_takes_a_user_s_bots_and_reports_their_failures_once():
    bots = ("--bot", "axis=my_bots:Idle", "--bot", "commonwealth=my_bots:Clumsy")
    done = run("play", AFRIKA_KORPS, *bots, "--seed", 1, "--json")
    assert json.loads(done.stdout)["result"]
    assert done.stderr.count("Traceback") == 1
    assert "failed 5 times for “commonwealth”" in done.stderr


def test_simulate_takes_a_user_s_bot():
    done = run(
        "simulate",
        AFRIKA_KORPS,
        "--bots",
        "my_bots:Idle,random",
        "--games",
        2,
        "--jobs",
        1,
        "--json",
    )
    report = json.loads(done.stdout)
    assert (report["games"], report["bots"]["commonwealth"]) == (2, "my_bots:Idle")


def test_the_server_imports_no_name_from_a_request(tmp_path):
    with (
        closing(Store(tmp_path / "data")) as store,
        owner_client(store) as client,
    ):
        asked = {"scenario": "girba", "bots": {"axis": "my_bots:Idle"}}
        reply = client.post("/api/games", json=asked)
    assert "no opponent called" in reply.json()["message"]
    assert "my_bots" not in sys.modules
