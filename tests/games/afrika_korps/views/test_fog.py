"""The views under fog of war."""

import json
from random import Random

import pytest

from sangar import catalog
from sangar.core import Refusal
from sangar.core.fog import SPECTATOR
from sangar.core.forced_answers import give_orders
from sangar.games.afrika_korps import views
from sangar.games.afrika_korps.views import text
from sangar.i18n import LANGUAGES, Wording
from tests.conformance import twins
from tests.conformance.playing import SOAK
from tests.games.afrika_korps.desert import active, desert
from tests.games.afrika_korps.views.queries import ask, texts
from tests.scripted import RAW

FOG = {"fog_of_war": True, "visibility": 4}
TANK = "t british A13 0505"


def known(match, viewer="commonwealth", language="en"):
    fork = match.fork(0, viewer)
    return fork, catalog.wording_for(fork.game, Wording(language))


def rows(match, viewer="commonwealth"):
    fork, words = known(match, viewer)
    tables = text.position(fork.game, fork.summary(), words)
    return {row[0]: list(row[1:]) for table in tables for row in table.rows}


@pytest.fixture
def lost_from_sight():
    game = active("t", commonwealth=[TANK], axis=["z italian truck 0509"], rules=FOG)
    game.order("move t 0504")
    return game


def test_a_piece_lost_from_sight_says_where_and_when_it_was_last_seen(lost_from_sight):
    game = lost_from_sight
    assert "0509 earlier this turn" in texts(ask(game.match, "piece", piece="z"))[0]
    game.order("end")
    game.next_turn()
    game.next_turn()
    card = ask(game.match, "card", viewer="commonwealth", piece="z")
    assert "0509 on turn 1, 2 turns ago" in texts(card)[0]
    assert "the truck" in texts(ask(game.match, "ground", viewer="commonwealth", hex="0509"))[0]
    assert rows(game.match)["Truck (z)"][1] == "last seen in 0509 on turn 1"


def test_the_text_board_marks_where_a_piece_was_last_seen(lost_from_sight):
    fork, words = known(lost_from_sight.match)
    parts = [part for line in text.sketch(fork.game, fork.summary(), words, 200) for part in line]
    assert parts.count(("A? ", "axis")) == 1


def test_ground_is_spotted_to_the_visibility_of_the_turn_asked_about():
    match = desert(commonwealth=[TANK], rules=FOG | {"night": True, "daybreak": 3}).match
    night, day = (set(ask(match, "spotting", turn=n, hexes=["0505"])["seen"]) for n in (1, 3))
    assert ("0509" in night, "0510" in night) == (True, False)
    assert ("0517" in day, "0518" in day) == (True, False)


def test_a_wadi_counts_as_spotted_only_from_close_by():
    match = desert(
        ". . . v v .", commonwealth=["t british A13 0101"], rules={"fog_of_war": True}
    ).match
    seen = ask(match, "spotting", turn=1, hexes=["0101"])["seen"]
    assert [hex in seen for hex in ("0401", "0501", "0601")] == [True, False, True]


def test_only_a_known_enemy_puts_a_piece_in_view():
    army = [TANK, "b british INF 1505"]
    enemy = ["z italian INF 0509", "hidden italian INF 1509 dug_in=true"]
    match = desert(commonwealth=army, axis=enemy, rules=FOG).match
    assert match.summary("axis")["pieces"]["b"]["at"] == "1505"
    assert ask(match, "in-enemy-view", enemy="axis")["pieces"] == ["t"]
    in_view, out_of_view = (texts(ask(match, "card", piece=id))[1] for id in "tb")
    assert (in_view[:8], out_of_view[:12]) == ("In sight", "Out of sight")


def test_a_minefield_s_strength_and_a_dummy_are_told_only_to_their_owner():
    data = twins.foggy("halfaya")
    data["markers"]["mines_laid_by"] = "axis"
    dummy, real, *_ = data["markers"]["minefield"]
    data["markers"]["minefield"] |= {dummy: 0, real: 3}
    scout = {"id": "scout", "nation": "british", "type": "INF"}
    data["sides"]["commonwealth"]["pieces"].append(scout | {"at": f"{int(dummy) + 100:04d}"})
    for side in data["sides"].values():
        side["zone"] = []
    match = twins.begun(data, 1)
    ours, theirs = (
        " ".join(texts(ask(match, "ground", viewer=side, hex=dummy)))
        for side in ("axis", "commonwealth")
    )
    assert "A dummy minefield" in ours
    assert "unknown strength" in theirs
    assert f"{dummy} (dummy)" in rows(match, "axis")["minefield"][0]
    assert f"{dummy} (?)" in rows(match)["minefield"][0]


@pytest.mark.parametrize("scope", ["piece", "stack"])
def test_every_move_is_said_to_be_final_and_is_never_confirmed_unasked(scope):
    match = active("t", commonwealth=[TANK, "u british A13 0505"], rules=FOG).match
    card = ask(match, "move", piece="t", hex="0506", scope=scope)
    assert (card["why"]["rule"], card["safe"]) == ("fog-of-war", False)


def test_a_group_stops_when_one_piece_halts_and_that_piece_keeps_its_points():
    army = [TANK, "u british A13 0505"]
    game = active("t", commonwealth=army, axis=["z italian truck 0511"], rules=FOG)
    give_orders(game.match, ask(game.match, "move", piece="t", hex="0509", scope="stack")["orders"])
    assert game.each("at", "t u") == ["0507", "0505"]
    assert "0509" in ask(game.match, "piece", piece="t")["reach"]


def test_with_no_enemy_seen_the_text_says_so_and_the_aims_count_every_kind_of_loss():
    match = desert(
        commonwealth=["a british INF 0101"], axis=["z italian L3/35 2020"], rules=FOG
    ).match
    assert "No piece has been seen yet." in rows(match)
    fork, words = known(match)
    assert "tank" in views.layout(fork.game, words)["aims"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_ambush_is_in_the_order_help_and_can_be_advised(language):
    fork, words = known(desert(rules=FOG).match, language=language)
    does = next(does for usage, does in text.orders(words).rows if usage.startswith("ambush"))
    assert not RAW.search(does + views.hint(fork, "ambush 40", words).text)


def everything_shown(match, viewer, seed):
    """The layout, the text, the decision, and the reply or refusal to each query."""
    fork, words = known(match, viewer, LANGUAGES[seed % 2])
    random, summary = Random(seed), fork.summary()
    pieces = [*summary["pieces"], "extra"]
    shown = {
        "layout": seed % 10 or [views.layout(fork.game, words), views.picture(fork.game)],
        "names": text.names(fork.game, words),
        "text": [text.status(summary, words), text.position(fork.game, summary, words)],
        "sketch": text.sketch(fork.game, summary, words, 80),
    }
    if viewer == match.to_act:
        shown["decision"] = views.decision(fork, words)
        shown["hint"] = views.hint(fork.copy(), random.choice(fork.suggestions()), words)
        pieces = shown["decision"]["ready"] * 20 + pieces
    piece = random.choice(pieces)
    places = [each["at"] for each in summary["pieces"].values() if each["at"]]
    hex, to = (random.choice([*places, "0612", "0909"]) for _ in range(2))
    about = {"piece": piece, "hex": hex, "to": to, "hexes": [hex], "goals": {piece: hex}}
    about |= {"enemy": "axis", "turn": summary["turn"], "order": f"dig {piece}", "kind": "wire"}
    about |= {"scope": random.choice(["piece", "group"]), "shown": random.choice(pieces)}
    for query in views.QUERIES:
        try:
            shown[query] = ask(match, query, words.language, viewer, **about)
        except Refusal as refusal:
            shown[query] = words.say(refusal.message)
    return json.loads(json.dumps(shown))


@pytest.mark.parametrize("seed", range(SOAK or 1))
def test_games_that_differ_only_in_a_secret_show_the_same(seed):
    pair, compared = twins.afrika_korps(seed), 0
    for n, _ in enumerate(twins.play(pair, seed, most=60)):
        viewer = SPECTATOR if n % 5 == 4 else pair.viewer
        assert everything_shown(pair.plain, viewer, n) == everything_shown(pair.secret, viewer, n)
        compared += 1
    assert compared > 10
    assert everything_shown(pair.plain, "axis", 0) != everything_shown(pair.secret, "axis", 0)
