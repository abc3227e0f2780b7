from pathlib import Path

import pytest

from sangar.catalog import bot, load, start

SCRIPTED = "play skirmish.toml --orders orders.txt"


def script(text, encoding="utf-8"):
    Path("orders.txt").write_bytes(text.encode(encoding))


def test_orders_recorded_through_the_api_replay_to_the_same_summary(sangar):
    match, player, orders = start("skirmish.toml", seed=4), bot("random"), []
    while match.to_act:
        orders.append(player.choose(match))
        match.order(orders[-1])
    script("\n".join(orders))
    assert sangar(f"{SCRIPTED} --seed 4 --json").json == match.summary()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_script_has_comments_and_nothing_is_answered_for_it(sangar, encoding):
    script("# Cañón\r\n\r\nFIRST\r\nmove b1 by 0,-1  # ¡ya!\r\n", encoding)
    summary = sangar(f"{SCRIPTED} --dice 6,1 --json", piped="concede\n").json
    assert summary["units"]["b1"]["figures"][0] == [50, 49]
    assert (summary["phase"], summary["result"]) == ("movement", None)


def test_a_refused_line_is_named_and_the_game_so_far_is_saved(sangar):
    script("first\n\nmove b1 by 0,16\nnext\n")
    run = sangar(f"{SCRIPTED} --dice 6,1 --save game.json --json")
    assert (run.status, run.out) == (1, "")
    assert run.err.startswith("orders.txt, line 3: The 1st Light infantry (B1) can move 15")
    assert run.err.endswith("[movement]\n")
    assert load("game.json").summary()["phase"] == "movement"


def test_an_order_after_the_end_is_refused(sangar):
    script("concede\nnext\n")
    run = sangar(SCRIPTED)
    assert (run.status, run.err) == (1, "orders.txt, line 2: The game is over. [turn]\n")


def test_a_script_skips_the_side_that_a_bot_plays(sangar):
    script("concede\n")
    run = sangar(f"{SCRIPTED} --dice 1,6,1,1,1,1,1,1,1,1,1,1,1,1 --bot German=random --json")
    assert run.json["result"] == "german"


def test_play_goes_on_after_a_script_at_a_terminal(sangar):
    script("first\n")
    assert sangar(f"{SCRIPTED} --dice 6,1 --json", typed=["concede"]).json["result"] == "german"


def test_two_bots_play_the_same_game_from_the_same_seed(sangar):
    line = "play skirmish.toml --bot british=random --bot german=random --seed 2"
    assert sangar(line) == sangar(line)
    assert sangar(f"{line} --json").json["result"] is not None


def test_dice_that_run_out_fail_when_nobody_can_roll(sangar):
    script("first\nnext\nshoot b1 at g1\n")
    run = sangar(f"{SCRIPTED} --dice 6,1,4")
    assert run.status == 1
    said = " ".join(run.err.split())
    assert "line 3: The dice have run out. 1 more die is needed: rifles." in said
    assert "Britain rolls for the 1st Light infantry (B1)." in said


def test_dice_that_run_out_are_asked_for_at_a_terminal(sangar):
    typed = ["7", "1", "first", "next", "shoot b1 at g1", "4 1", "5", "salir"]
    run = sangar("play skirmish.toml --dice 6 --json", typed)
    assert "A die shows 1 to 6, not 7." in run.err
    assert "roll-off. Germany rolls." in run.err
    assert (run.json["dice_rolled"], run.json["units"]["g1"]["count"]) == (5, 2)


def test_a_save_goes_on_with_more_dice_whatever_its_name(sangar):
    sangar("play skirmish.toml --dice 6,1 --save game", piped="first\nnext\n")
    script("shoot b1 at g1\n")
    run = sangar("play game --dice 4,4,5,5 --orders orders.txt --json")
    assert run.json["units"]["g1"]["count"] == 1


def test_ctrl_c_leaves_the_game_saved(sangar):
    run = sangar("play skirmish.toml --dice 6,1 --save game.json", typed=["first", "^C"])
    assert (run.status, run.err) == (130, "")
    assert load("game.json").summary()["phase"] == "movement"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("nowhere", "no built-in scenario has that id"),
        ("lost.json", "lost.json: It could not be read"),
        ("skirmish.toml --orders lost.txt", "lost.txt: It could not be read"),
        ("skirmish.toml --bot french=random", "There is no side “french”"),
        ("skirmish.toml --bot german=genius", "There is no opponent called “genius”"),
        ("skirmish.toml --save lost/game.json", "It could not be written"),
        ("skirmish.toml --save skirmish.toml", "will not be overwritten"),
        ("skirmish.toml --dice 6", "The dice have run out"),
    ],
)
def test_bad_input_exits_1_before_play_begins(sangar, arguments, cause):
    run = sangar(f"play {arguments}")
    assert (run.status, run.out) == (1, "")
    assert cause in run.err
