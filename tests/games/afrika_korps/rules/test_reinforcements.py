"""A reinforcement enters its hex, and meets what is there."""

from tests.games.afrika_korps.desert import codes, desert, rolls

MINES = {"minefield": {"0101": 2}}
RESERVE = "reserve british INF 0505"


def test_it_rolls_for_mines_before_the_initiative_and_may_still_act():
    game = desert(commonwealth=["i british INF 0101 arrives=2"], markers=MINES)
    assert rolls(game.next_turn("61" + "11" + "21"))[:2] == ["mines i", "morale i"]
    assert (game.piece("i")["steps"], game.piece("i")["spent"]) == (1, False)


def test_a_lorry_that_arrives_in_marsh_may_be_wrecked_and_set_its_men_down():
    party = ["t british Truck 0101 arrives=2", "i british INF aboard=t"]
    game = desert("m", commonwealth=party)
    assert "marsh-wreck" in codes(game.next_turn("5" + "21"))
    assert game.each("status", "t i") == ["eliminated", "on-map"]


def test_one_that_is_turned_aside_rolls_for_the_hex_that_it_gets():
    pieces = {"commonwealth": ["i british INF 0102 arrives=2"], "axis": ["foe italian INF 0102"]}
    game = desert(markers=MINES, **pieces)
    assert "mines-missed" in codes(game.next_turn("11" + "21"))
    assert game.piece("i")["at"] == "0101"


def test_one_that_is_destroyed_takes_no_objective():
    pieces = ["i british INF 0101 arrives=2", RESERVE]
    game = desert(commonwealth=pieces, markers=MINES, objectives=[{"hex": "0101"}])
    game.next_turn("66" + "21")
    assert game["control"] == {"0101": None}


def test_the_game_ends_if_it_was_the_last_unit_even_in_the_first_turn():
    game = desert(commonwealth=["i british INF 0101 arrives=1"], markers=MINES, start="66")
    assert game["result"] == "axis"


def test_a_piece_that_is_set_up_among_mines_rolls_nothing():
    game = desert(commonwealth=["i british INF 0101"], markers=MINES)
    assert game["dice_rolled"] == 2
