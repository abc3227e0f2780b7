from tests.games.afrika_korps.desert import desert
from tests.server.skirmish import skirmish


def typed():
    match = skirmish()
    match.dice = match.dice._replace(secret=None)
    return match


def seat_both(club, match):
    north, south = club.seat(match)
    north.post("/ui/join", token=south.link("seat", "south"))
    return north


def test_a_game_asks_by_name_for_the_rolls_that_it_begins_with(club):
    browser, faces, asked = club.browser(), [], []
    while (reply := browser.post("/ui/games", scenario="no-mans-land", dice=faces)).is_error:
        asked.append(reply.json()["wanted"]["purpose"])
        assert "Britain, the second for Germany" in reply.json()["wanted"]["roller"]
        faces += [1, len(asked)]  # a tie, the first time
    browser.id = reply.json()["id"]
    assert asked == ["roll-off", "roll-off"]
    assert browser.view["summary"]["dice_rolled"] == len(faces) == 4
    assert browser.post("/ui/games", scenario="no-mans-land", dice=[*faces, 6]).status_code == 422


def test_an_order_waits_for_each_of_its_rolls_and_nothing_else_can_be_done_meanwhile(club):
    table = seat_both(club, typed())
    view = table.give("next", "shoot a at z").json()
    assert (view["wanted"]["count"], view["decision"]) == (6, None)
    assert table.give("next").json()["rule"] == table.change("/undo").json()["rule"] == "turn"
    for wrong in ([6] * 5, [6] * 7, [6] * 5 + [7]):
        assert table.change("/dice", faces=wrong).status_code == 422
    second = table.change("/dice", faces=[6, 6, 6, 1, 1, 1]).json()["wanted"]
    assert (second["count"], second["purpose"] != view["wanted"]["purpose"]) == (3, True)
    view = table.change("/dice", faces=[6, 6, 1]).json()
    assert (view["summary"]["units"]["z"]["count"], view["wanted"]) == (8, None)
    assert table.change("/dice", faces=[6]).status_code == 403


def test_a_roll_says_which_attack_it_is_for_but_never_where_a_piece_is_heading(club):
    view = seat_both(club, typed()).give("next", "SHOOT a at z").json()
    assert view["wanted"]["roller"] == "North rolls for the 1st Light infantry."
    assert view["wanted"]["order"] == "Shoot at the 1st Infantry with the 1st Light infantry."

    match = desert(
        commonwealth=["inf british INF 0501"],
        axis=["mg italian HMG 1008"],
        markers={"minefield": {"0502": 1}},
    ).match
    mover = next(seat for seat in club.seat(match) if seat.view["decision"])
    view = mover.give("activate inf", "move inf 0502").json()
    assert set(view["wanted"]) == {"count", "first", "purpose", "roller"}
    assert view["wanted"]["roller"].endswith(" rolls for the infantry platoon.")


def test_the_player_throws_for_the_computer_too(club):
    [north] = club.seat(typed(), {"south": "recruit"})
    north.give("next", "next", "next")
    while (view := north.until(lambda v: v["wanted"] or v["decision"]))["wanted"]:
        count = view["wanted"]["count"]
        north.change("/dice", faces=[1 + (view["revision"] + n) % 3 for n in range(count)])
    assert view["summary"]["turn"] == 2
    assert any(
        e["side"] == "south" and e["events"] and e["events"][0]["rolls"] for e in view["entries"]
    )
