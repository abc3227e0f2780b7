from sangar.core import Dice
from sangar.server.store.seats import Seat
from tests.games.afrika_korps.desert import desert
from tests.server.services.test_play import give, until_asked


def approach():
    """The Commonwealth's infantry is about to walk past a machine gun."""
    game = desert(
        commonwealth=["lt british lieutenant 0501", "inf british INF 0501"],
        axis=["mg italian HMG 0505"],
    )
    game.match.dice = game.match.dice._replace(secret=Dice.seeded(1).secret)
    return game.match


def stand(client, game, side, **orders):
    client.app.state.services.store.seats.put(
        game.split("/")[-1], Seat.with_id(side, standing_orders=orders)
    )


def told(view):
    return [event["code"] for entry in view["entries"] for event in entry["events"]]


def test_they_answer_as_ordinary_logged_orders_and_end_the_undo(client, plant):
    game = plant(approach())
    stand(client, game, "axis", usual="hold")
    view = give(client, game, "activate lt", "move inf 0502 0503").json()
    assert told(view).count("ak.event.holds") == 2
    assert (view["summary"]["pieces"]["inf"]["at"], view["can_undo"]) == ("0503", False)


def test_a_seat_that_wants_to_be_asked_is_not_shown_the_rest_of_the_path(client, plant):
    game = plant(approach())
    stand(client, game, "axis", usual="ask")
    reply = give(client, game, "activate lt", "move inf 0502 0503 0603")
    assert reply.json()["summary"]["phase"] == "opportunity"
    replies = [reply, client.get(game), client.post(f"{game}/ask/piece", json={"piece": "inf"})]
    assert not any("0603" in each.text for each in [*replies, client.get(f"{game}/text")])


def test_only_the_orders_of_the_side_at_the_screen_can_be_read_or_set(client, plant):
    game = plant(approach())
    stand(client, game, "axis", usual=77)
    orders = {"usual": "ask", "exceptions": {"inf": 50, "mg": "hold"}}
    client.post(f"{game}/standing-orders", json={"orders": orders})
    assert client.post(f"{game}/standing-orders", json={}).json() == {
        "side": "commonwealth",
        "orders": {"usual": "ask", "exceptions": {"inf": 50}},
    }


def test_they_answer_the_computers_moves(installed_bots, client, plant):
    game = plant(approach(), bots={"commonwealth": "approaches"})
    stand(client, game, "axis", usual=100)
    view = until_asked(client, game)
    assert (told(view).count("ak.event.holds"), view["summary"]["phase"]) == (2, "segment")
