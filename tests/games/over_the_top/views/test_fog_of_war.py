"""The views under fog of war. Each is given a viewer's fork, as the server gives it."""

import json
from random import Random

import pytest

from sangar import Refusal, catalog
from sangar.core.fog import SPECTATOR
from sangar.core.patches import patched
from sangar.games.over_the_top import views
from sangar.games.over_the_top.views import text
from sangar.i18n import Wording
from sangar.interfaces.views import run_query
from tests.conformance import twins
from tests.games.over_the_top.rules.battle import area, battle, setting_up, unit
from tests.games.over_the_top.views.queries import TRENCH, notes
from tests.scripted import RAW

FOG = {"fog_of_war": True}


def ask(game, viewer, query, **about):
    fork = game.match.fork(0, viewer)
    return run_query(
        views.QUERIES[query], fork, about, catalog.wording_for(fork.game, Wording("en"))
    )


def rules_cited(card):
    return [note["rule"] for note in card["notes"]]


def all_views(match, viewer, seed, language="en"):
    """Every query, for every unit that the viewer knows and one that it does not."""
    fork, random = match.fork(seed, viewer), Random(seed)
    game, summary, known = fork.game, fork.summary(), [*fork.state.units]
    words = catalog.wording_for(game, Wording(language))
    at, by = (random.randrange(1000), random.randrange(900)), (40, random.choice([-90, 90]))
    ready = views.decision(fork, words)["ready"] or ["extra"]
    asked = [("unit", {"unit": id}) for id in [*known, "extra"]]
    asked += [("aim", {"unit": ready[0], "target": id}) for id in [*known, "extra"]]
    asked += [("fire", {"side": side}) for side in game.sides]
    asked += [
        ("ground", {"at": at}),
        ("call", {"kind": "smoke", "at": at}),
        ("drop", {"unit": ready[0], "at": at, "by": by}),
        ("figures", {"unit": ready[0], "figures": [at]}),
        ("bounds", {"units": ready}),
        ("group-drop", {"units": ready, "at": at, "by": by, "seek_cover": False}),
        ("go-on", {"destinations": dict.fromkeys(ready, at)}),
        ("volleys", {"units": ready}),
        ("line", {"ends": [at, (0, 0)]}),
        ("sight", {"points": [at]}),
    ]
    assert {query for query, _ in asked} == set(views.QUERIES)
    found = [views.decision(fork, words), views.layout(game, words), text.names(game, words)]
    found += [text.position(game, summary, words), text.sketch(game, summary, words, 80)]
    for query, about in asked:
        try:
            found.append(run_query(views.QUERIES[query], fork, about, words))
        except Refusal as refusal:
            found.append(words.say(refusal.message))
    if viewer == match.to_act:
        found.append(views.hint(fork, random.choice(fork.legal_orders()), words))
    return found


def sentences(value):
    if isinstance(value, dict):
        value = [value[key] for key in ("title", "text", "prompt", "why", "notes") if key in value]
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | tuple):
        for part in value:
            yield from sentences(part)


@pytest.mark.parametrize(("seed", "language"), [(0, "en"), (1, "es")])
def test_games_that_differ_only_in_a_secret_give_the_same_views(seed, language):
    pair, phases = twins.over_the_top(seed), set()
    for n, _ in enumerate(twins.play(pair, seed, most=60)):
        if n % 3:
            continue
        for viewer in (pair.viewer, SPECTATOR):
            plain, secret = (all_views(match, viewer, n, language) for match in pair[:2])
            assert json.dumps(plain) == json.dumps(secret)
            assert not [line for line in sentences(plain) if RAW.search(line)]
        phases.add(pair.plain.state.phase)
    assert {"deployment", "movement", "shooting"} <= phases
    [owner] = set(pair.plain.game.sides) - {pair.viewer}
    assert all_views(pair.plain, owner, 0) != all_views(pair.secret, owner, 0)


def test_each_viewers_patches_add_up_to_its_summary():
    match, bot = catalog.start("raid", seed=2, rules=FOG), catalog.bot("recruit", 2)
    summaries = {viewer: match.summary(viewer) for viewer in (None, *match.game.sides)}
    watched = False
    while match.to_act:
        match.order(bot.choose(match))
        for viewer, before in summaries.items():
            patch = match.log.seen[viewer].patch if viewer else match.log.patch
            summaries[viewer] = patched(before, patch)
            assert summaries[viewer] == match.summary(viewer)
        watched |= any(unit["seen_by"] for unit in summaries[None]["units"].values())
    assert watched


def test_a_unit_with_no_enemy_in_sight_says_so():
    game = battle("shooting", north=[unit("a", (50, 30))], rules=FOG | {"visibility": 30})
    assert ask(game, "north", "unit", unit="a")["why"]["rule"] == "fog-of-war"


@pytest.mark.parametrize(("enemy_y", "seen_by"), [(55.5, ["z"]), (55.6, [])])
def test_a_concealed_unit_is_seen_only_by_an_enemy_close_by(enemy_y, seen_by):
    units = {"north": [unit("a", (50, 38))], "south": [unit("z", (50, enemy_y))]}
    game = battle(**units, terrain=[TRENCH], rules=FOG)
    known = game.match.summary("north")["units"]
    assert (known["a"]["concealed"], known["a"]["seen_by"]) == (True, seen_by)
    assert (known["z"]["concealed"], known["z"]["seen_by"]) == (None, [])
    assert (
        "In sight of Light infantry S (South)" in notes(ask(game, "north", "unit", unit="a"))
    ) == bool(seen_by)
    assert "In sight of Light infantry S (South)" in notes(
        ask(game, "north", "drop", unit="a", at=(400, 380), by=(-99, 0))
    )


def test_a_unit_is_not_told_of_a_watcher_that_its_side_cannot_see():
    units = {"north": [unit("a", (50, 10))], "south": [unit("z", (50, 38))]}
    game = battle(**units, terrain=[TRENCH], rules=FOG)
    assert "a" in game.match.summary("south")["units"]
    assert game.match.summary("north")["units"]["a"]["seen_by"] == []


def test_a_move_is_said_to_be_final_only_under_fog():
    drag = {"at": (500, 400), "by": (0, 100)}
    for rules in ({}, FOG):
        game = battle(north=[unit("a", (50, 30))], rules=rules)
        alone = ask(game, "north", "drop", unit="a", **drag)
        group = ask(game, "north", "group-drop", units=["a"], **drag)
        for preview in (alone, group):
            assert any("final" in note for note in notes(preview)) == bool(rules)


def test_a_unit_lost_from_sight_has_a_card_a_row_and_a_mark_that_say_when():
    units = {"north": [unit("a", (28, 30))], "south": [unit("z", (28, 70))]}
    game = battle(**units, terrain=[area("dense-wood", 30, 40, 80, 50)], rules=FOG)
    game.order("move a by 15,0")
    card = ask(game, "north", "unit", unit="z")
    assert rules_cited(card)[0] == "fog-of-war"
    assert "turn 1" in notes(card)[0]
    known = game.match.snapshot("north")
    words = catalog.wording_for(known.game, Wording("en"))
    rows = [row for table in text.position(known.game, known.summary, words) for row in table.rows]
    assert any("last seen in turn 1" in row and "28,70" in row for row in rows)
    lines = text.sketch(known.game, known.summary, words, 80)
    assert "Z?" in "".join(run for line in lines for run, _ in line)


def test_an_enemys_card_offers_nothing_during_its_turn():
    game = battle(north=[unit("a", (50, 30))], south=[unit("z", (50, 70))], rules=FOG)
    assert "reach" in ask(game, "north", "unit", unit="a")
    assert ask(game, "south", "unit", unit="a").keys() == {"title", "side", "piece", "notes"}


def test_deployment_shows_only_the_viewers_army():
    game = setting_up(north=[unit("a")], south=[unit("z")], rules=FOG)
    for viewer, ids in (("north", ["a"]), ("south", ["z"]), (SPECTATOR, [])):
        fork = game.match.fork(0, viewer)
        words = catalog.wording_for(fork.game, Wording("en"))
        assert [*views.layout(fork.game, words)["forces"]] == ids
        assert set(views.decision(fork, words)["ready"]) <= set(ids)
