import pytest

from sangar.catalog import load

PLAY = "play skirmish.toml --dice 6,1"


def test_a_volley_is_told_with_its_dice_modifiers_and_rules(sangar):
    out = sangar(f"{PLAY},4,1,5,6,6,1", ["first", "next", "shoot b1 at g1"]).out
    assert "Turn 1 of 2 · shooting · Britain to decide" in out
    assert "rifles, 4+: 4 1  (1 success)" in out
    assert "The 1st Light infantry (G1) loses 1 figure. [shooting]" in out
    out = sangar(f"{PLAY},4,1,1,5,6", ["second", "next", "shoot g1 at b1"]).out
    assert "6  (1 success)  +1 leader" in out


def test_a_refusal_gives_its_rule_and_play_goes_on(sangar):
    run = sangar(f"{PLAY} --json", ["next", "first"])
    assert "That cannot be done in this phase: initiative. [turn]" in run.err
    assert (run.status, run.json["phase"]) == (0, "movement")


@pytest.mark.parametrize("undo", ["undo", "DESHACER"])
def test_one_undo_takes_back_an_order_and_the_formality_after_it(sangar, undo):
    moved = sangar(f"{PLAY} --json", ["first", "move b1 by 0,-1"]).json
    assert moved["phase"] == "shooting"
    undone = sangar(f"{PLAY} --save game.json --json", ["first", "move b1 by 0,-1", undo]).json
    assert undone == sangar(f"{PLAY} --json", ["first"]).json == load("game.json").summary()


def test_odds_are_shown_and_nothing_is_rolled(sangar):
    run = sangar(f"{PLAY} --json", ["first", "next", "odds shoot b1 at g1"])
    assert "Chance of harming the target: 31%" in run.err  # 1 - (5/6)²
    assert run.json["dice_rolled"] == 2


def test_a_suggestion_s_number_is_good_only_until_the_position_changes(sangar):
    run = sangar(f"{PLAY} --json", ["1", "suggest", "3", "2", "1"])
    assert run.err.count("No order has that number") == 3
    assert (run.json["to_act"], run.json["phase"]) == ("german", "movement")


@pytest.mark.parametrize(
    ("word", "language", "reason"),
    [("hint", "en", "near its task"), ("consejo", "es", "cerca de su tarea")],
)
def test_a_hint_says_why_and_its_number_gives_the_order(sangar, word, language, reason):
    run = sangar(f"play bardia --seed 1 --lang {language} --json", [word, "1"])
    assert reason in run.err
    assert run.json["pieces"] != sangar("play bardia --seed 1 --json", []).json["pieces"]


@pytest.mark.parametrize(
    ("word", "shown"),
    [
        ("help", "charge UNIT at TARGET"),
        ("Ayuda", "Take back your last order"),
        ("posicion", "Nearest enemy"),
        ("posición g1", "50,30 54,30 58,30"),
        ("mapa", "@ Germany"),
        ("position b9", "Nothing matches “b9”"),
        ("odds", "Give the order too"),
        ("odds first", "no odds to show"),
        ("save", "Name the file"),
        ("undo", "nothing to take back"),
    ],
)
def test_words_are_understood_in_either_language(sangar, word, shown):
    run = sangar(PLAY, [word])
    assert shown in run.out + run.err


def test_a_game_saved_once_is_saved_after_every_order(sangar):
    sangar(PLAY, ["guardar my game.json", "first", "quit", "concede"])
    assert load("my game.json").summary()["phase"] == "movement"


def test_leaving_an_unsaved_game_asks_once(sangar):
    run = sangar(f"{PLAY} --json", ["first", "quit", "quit", "concede"])
    assert run.err.count("not saved") == 1
    assert run.json["result"] is None


def test_the_player_can_umpire_and_the_save_says_so(sangar):
    run = sangar(
        f"{PLAY} --save game.json", ["first", "umpire", "árbitro strength g1 1", "umpire fly"]
    )
    assert "strength PIECE NUMBER" in run.out
    assert "with 1 figure. [umpire]" in run.out
    assert "not one of the umpire's acts" in run.err
    assert "It is umpired" in sangar("verify game.json").out


def test_under_fog_the_player_cannot_umpire_a_piece(sangar):
    run = sangar(
        "play skirmish.toml --fog --bot german=recruit --json",
        ["umpire remove g1", "umpire score british 2"],
    )
    assert "only change the score" in run.err
    assert run.json["score"]["british"] == 2
