"""The question to the enemy of a moving unit, and its answers."""

import pytest

import sangar
from sangar import catalog
from tests.games.afrika_korps.desert import Desert, active, always, amounts, rolls

MOVERS = ["lt british lieutenant 0502", "i british INF 0502", "j british INF 0502"]
GUNNER = ["h italian HMG 0508"]
ARMOUR = ["t british A13 0502 tank_leader=true"]


def asked(*, axis=GUNNER, **entries):
    """The infantry is in 0504 on its way to 0505, and has just come into range."""
    game = active("lt", commonwealth=MOVERS, axis=axis, **entries)
    game.order("move i 0503 0504 0505")
    return game


def test_the_move_pauses_in_each_hex_where_a_unit_can_fire():
    game = asked()
    assert (game["to_act"], game["question"]) == ("axis", {"pieces": ["i"], "hex": "0504"})
    assert game.match.suggestions() == ["fire 0504 with h", "hold", "hold all"]
    game.order("hold")
    assert game["question"]["hex"] == "0505"
    game.order("hold")
    assert (game["to_act"], game["moving"]["used"], game.piece("h")["spent"]) == (
        "commonwealth",
        3,
        False,
    )


def test_hold_all_covers_the_rest_of_that_move_and_no_other():
    game = active("lt", commonwealth=MOVERS, axis=GUNNER)
    game.play("move i 0504", "hold all", "move i 0505")
    assert game["to_act"] == "commonwealth"
    game.order("move j 0504")
    assert game["to_act"] == "axis"


def test_a_mover_still_in_good_order_drops_its_path_and_keeps_its_points():
    game = asked()
    game.order("fire 0504 with h", "11")
    assert (game["to_act"], game.piece("i")["at"], game.piece("h")["spent"]) == (
        "commonwealth",
        "0504",
        True,
    )
    assert (game.ruling("move i 0505"), game.ruling("move i 0506")) == (None, "movement")


@pytest.mark.parametrize(
    ("result", "dice", "state", "rule"),
    [
        ("M", "45", "disrupted", "movement"),
        ("M", "66", "demoralised", "command"),
        ("2X", "", "good", "command"),
    ],
)
@pytest.mark.parametrize("holds", [0, 1, 2])
def test_a_mover_shaken_or_killed_at_any_step_goes_no_further(holds, result, dice, state, rule):
    game = active("lt", commonwealth=MOVERS, axis=["h italian HMG 0507"], charts=always(result))
    game.play("move i 0505", *["hold"] * holds, f"fire 050{3 + holds} with h @ 11{dice}")
    assert game.piece("i")["at"] == (f"050{3 + holds}" if dice else None)
    assert (game.piece("i")["state"], game.ruling("move i 0602")) == (state, rule)
    assert (game["to_act"], game.ruling("dig j")) == ("commonwealth", None)


def test_the_question_is_repeated_while_another_can_fire_even_at_a_stopped_mover():
    game = asked(axis=[*GUNNER, "k italian HMG 0508"], charts=always("M"))
    game.order("fire 0504 with h", "11 45")
    assert (game["to_act"], game.ruling("fire 0504 with h")) == ("axis", "opportunity-fire")
    game.order("hold")
    assert (game["to_act"], game.piece("i")["at"]) == ("commonwealth", "0504")


def test_a_unit_has_two_direct_shots_a_turn():
    game = asked()
    game.play("fire 0504 with h @ 11", "move i 0505", "fire 0505 with h @ 11", "move j 0505")
    assert game["to_act"] == "commonwealth"
    game.next_turn()
    game.play("activate i", "move i 0504")
    assert game["to_act"] == "axis"


@pytest.mark.parametrize(
    ("firer", "shots"), [("german 50mm", 1), ("german PzIII", 2), ("italian M13/40", 1)]
)
def test_a_unit_has_one_anti_tank_shot_or_two_if_efficient(firer, shots):
    game = active("t", commonwealth=ARMOUR, axis=[f"g {firer} 0507"])
    for row in range(3, 3 + shots):
        game.order(f"move t 050{row}")
        assert amounts(game.plan("antitank t with g").shot.modifiers)["opportunity"] == -1
        assert game.ruling(f"fire 050{row} with g") == "opportunity-fire"
        game.order("antitank t with g", "11")
    game.order("move t 0506")
    assert game["to_act"] == "commonwealth"


def test_a_truck_draws_either_kind_of_fire_but_a_firer_keeps_to_one():
    game = active(
        "lt", commonwealth=[MOVERS[0], "t british truck 0502"], axis=["g german 50mm 0507"]
    )
    game.order("move t 0503")
    assert game.match.suggestions()[:2] == ["fire 0503 with g", "antitank t with g"]
    game.play("fire 0503 with g @ 11", "move t 0504")
    assert game.match.suggestions() == ["fire 0504 with g", "hold", "hold all"]


@pytest.mark.parametrize(
    ("mover", "firer", "picture"),
    [
        ("lieutenant", "HMG 0105", ""),
        ("BREN", "HMG 0105", ""),
        ("INF", "HMG 0105 state=demoralised", ""),
        ("INF", "81mm 0105", ""),
        ("INF", "HMG 0105", ".\n.\n1"),
        ("INF", "HMG 0106", ".\nv"),
    ],
)
def test_nobody_is_asked_when_no_shot_can_be_made(mover, firer, picture):
    pieces = ["maj british major 0101", f"a british {mover} 0101", "b british INF 2401"]
    game = active("maj", picture, commonwealth=pieces, axis=[f"h italian {firer}"])
    game.order("move a 0102")
    assert game["to_act"] == "commonwealth"


def test_a_unit_that_has_acted_cannot_fire():
    game = active("h", commonwealth=MOVERS, axis=GUNNER)
    game.play("dig h", "end", "activate lt", "move i 0505")
    assert game["to_act"] == "commonwealth"


def test_firers_in_one_hex_add_up_with_their_leader_and_only_the_mover_suffers():
    crowd = ["a british INF 0504 dug_in=true", "b british INF 0504", "c british captain 0504"]
    axis = ["h italian HMG 0506", "k italian INF 0506", "cap italian captain 0506 fire=2"]
    game = active(
        "lt",
        commonwealth=MOVERS + crowd,
        axis=[*axis, "m italian HMG 0508"],
        markers={"entrenchment": ["0504"]},
    )
    game.play("move i 0503 0504", "hold")
    shot = game.plan("fire 0504 with h k").shot
    assert (shot.strength, amounts(shot.shifts), shot.column) == (11, {"opportunity": 1}, 16)
    assert game.ruling("fire 0502 with h") == "opportunity-fire"
    assert rolls(game.order("fire 0504 with h k", "66 11")) == ["direct-fire", "morale i"]
    assert game.each("steps", "i a b") == [1, 2, 2]


def test_only_answers_are_taken_while_the_question_stands():
    game = asked()
    for order in ("end", "pass", "activate h", "move h 0509", "move i 0505", "demand 0504"):
        assert game.ruling(order) == "turn"
    assert active("tommy").ruling("hold") == "turn"


def test_a_hold_cannot_be_taken_back_to_peek_down_the_path():
    game = asked()
    game.order("hold")
    assert game["to_act"] == "axis"
    with pytest.raises(sangar.Refusal) as caught:
        game.match.undo()
    assert caught.value.rule == "undo"


def test_nothing_that_the_enemy_receives_shows_the_rest_of_the_path():
    def seen(goal):
        game = active("lt", commonwealth=MOVERS, axis=GUNNER)
        events, fork = game.order(f"move i 0503 0504 {goal}"), game.match.fork(1)
        return events, game.match.summary(), game.match.suggestions(), fork.as_json()

    assert seen("0505") == seen("0605") == seen("")


def test_a_game_saved_in_the_middle_of_the_question_resumes_there(tmp_path):
    game = asked(axis=[*GUNNER, "k italian HMG 0508"])
    for order in ("hold", "fire 0505 with h @ 11", "fire 0505 with k @ 11"):
        game.match.save(tmp_path / "game.json")
        resumed = Desert(catalog.load(tmp_path / "game.json"))
        assert resumed.match.suggestions() == game.match.suggestions()
        assert resumed.play(order) == game.play(order)
        assert resumed.match.summary() == game.match.summary()
    assert (resumed["to_act"], resumed.piece("i")["at"]) == ("commonwealth", "0505")
