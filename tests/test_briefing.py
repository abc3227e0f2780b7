"""How to win, the rules in force and the end screen, against the code that scores."""

import pytest

import sangar
from sangar import catalog
from sangar.core.branching import redacted_copy
from sangar.games.afrika_korps.files.schema import RulesEntry
from sangar.games.over_the_top.rules.scenario import HouseRules
from sangar.i18n import LANGUAGES, Wording
from tests.games.afrika_korps.desert import active, always, desert
from tests.games.over_the_top.rules.battle import battle, box, row, unit
from tests.scripted import RAW

CHANGE_SURRENDER = {"beda-fomm", "girba", "nibeiwa", "pilastrino"}
ADD_A_UNIT = {"bir-el-gubi"}
TANK_AND_ITALIAN = {"commonwealth": ["t british A13 0505"], "axis": ["z italian INF 0506"]}


def told(match, language="en"):
    """The layout and the end screen."""
    board = catalog.GAMES[match.game.id].board
    words = catalog.wording_for(match.game, Wording(language))
    return board.layout(match.game, words), board.report(match, words)


def rows_of(match):
    return {label: cells for label, *cells in told(match)[1].rows}


def changed(match):
    return [rule["text"] for rule in told(match)[0]["rules"] if rule["origin"] == "changed"]


def left_of(piece):
    if "count" in piece:
        return piece["count"]
    return piece["steps"] if piece["status"] in ("on-map", "waiting", "exited") else 0


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("scenario", ["girba", "nibeiwa", "mechili", "raid", "pillbox"])
def test_the_end_screen_adds_up_to_the_score_and_counts_losses_as_forces_does(scenario, seed):
    match, bot = catalog.start(scenario, seed=seed), catalog.bot("recruit", seed=seed)
    while match.to_act:
        match.order(bot.choose(match) if match.log.number < 350 else "concede")
    (layout, report), summary, rows = told(match), match.summary(), rows_of(match)
    pieces = summary.get("pieces") or summary["units"]
    for column, side in enumerate(match.game.sides):
        if layout["scored"]:
            *lines, total = (row[column + 1] for row in report.rows[: report.totals[0] + 1])
            assert sum(int(cell.split()[-1]) for cell in lines) == summary["score"][side]
            assert int(total) == summary["score"][side]
        for tally in {each["tally"] for each in layout["forces"].values()}:
            own = [
                (each["began"], left_of(pieces[id]))
                for id, each in layout["forces"].items()
                if each["tally"] == tally and pieces[id]["side"] == side
            ]
            began, left = sum(n for n, _ in own), sum(n for _, n in own)
            assert rows[tally][column] == f"{began - left} of {began}"
        if "Steps lost" in rows:
            scored = [cells[1 - column] for label, cells in rows.items() if "Enemy" in label]
            lost = rows["Steps lost"][column].split()[0]
            assert sum(int(cell.split()[0]) for cell in scored) == int(lost)


def test_a_truck_is_a_step_lost_that_scores_nothing():
    axis = ["z italian truck 0507", "far italian INF 2424"]
    game = active("a", commonwealth=["a british HMG 0505"], axis=axis, charts=always("X"))
    game.play("fire 0507 with a @ 33", "concede")
    assert "Nothing is scored for trucks." in told(game.match)[0]["aims"]
    rows = rows_of(game.match)
    assert (rows["Enemy trucks"], rows["Total score"]) == (["1 × 0 = 0", "0"], ["0", "0"])
    assert rows["Steps lost"] == ["0 of 2", "1 of 3"]


def test_prisoners_that_do_not_count_are_said_to_score_nothing():
    game = desert(**TANK_AND_ITALIAN, rules={"surrender": True, "prisoners_count": False})
    game.order("demand 0506", "66")
    assert "Nothing is scored for prisoners." in told(game.match)[0]["aims"]
    assert rows_of(game.match)["Enemy steps taken prisoner"] == ["2 × 0 = 0", "0"]


def test_how_to_win_gives_each_side_its_own_rates():
    sides = {"axis": {"loss_rate": 3, "exit_points": {"north": 2}}}
    aims = told(desert(**TANK_AND_ITALIAN, sides=sides).match)[0]["aims"]
    assert "Commonwealth scores 1 for each enemy step lost" in aims
    assert "Axis scores 3 for each enemy step lost, 6 instead for each tank step and 2 for" in aims
    assert "leaves" not in told(desert(sides=sides, rules={"exit": False}).match)[0]["aims"]


def test_a_head_start_is_not_called_a_draw():
    aims = told(battle(sides={"south": {"score": 2}}).match)[0]["aims"]
    assert ("starts with 2 points" in aims, "drawn" in aims) == (True, False)


def test_men_who_fled_are_told_apart_from_the_killed():
    south = [unit("z", *row(50, 115, 3)), unit("far", (175, 115))]
    objectives = [{"outline": box(170, 110, 180, 120), "points": 2}]
    game = battle(south=south, objectives=objectives)
    game.match.state.put(game.match.state.units["z"]._replace(broken=True))
    game.end_sequence()
    game.end_sequence("1 61")
    later = redacted_copy(game.match)
    for match in (game.match, later):
        match.order("concede")
    rows = rows_of(game.match)
    assert [rows[label][1] for label in ("Figures lost", "– killed", "– fled")] == [
        "3 of 4",
        "0",
        "3",
    ]
    assert rows["Objective: 1"] == rows["Total score"] == ["0", "2"]
    rows = rows_of(later)
    assert (rows["– fled"][1], rows["– before this game was opened"][1]) == ("0", "3")


def test_just_the_battles_that_change_a_rule_or_the_unit_list_are_marked():
    desert_battles = [each.id for each in sangar.scenarios() if each.game == "afrika-korps"]
    marked = {id: changed(catalog.start(id, seed=1)) for id in desert_battles}
    assert {id for id, rules in marked.items() if rules} == CHANGE_SURRENDER | ADD_A_UNIT
    assert "only of demoralised Italians" in marked["girba"][0]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_switch_changes_what_the_rules_in_force_say(language):
    def said(game):
        layout = told(game.match, language)[0]
        texts = [rule["text"] for rule in layout["rules"]]
        assert not RAW.search(" ".join([*texts, layout["aims"]]))
        return texts

    base = {"surrender": True, "night": True, "daybreak": 3, "nightfall": 5, "sandstorm_from": 2}
    base |= {"smoke": True}
    others = {"surrender_to_tanks": "any", "marsh_modifier": 1, "visibility": 3, "daybreak": 2}
    others |= {"efficient": [], "cover_removes": "shots"}
    others |= {"smoke_rounds": 1}
    others |= {"nightfall": 4, "night_visibility": 1, "sandstorm_from": 3, "sandstorm_until": 4}
    for key, value in RulesEntry(**base):
        rules = base | {key: others.get(key, not value)}
        if key == "night":
            rules["daybreak"] = None
        assert said(desert(rules=rules)) != said(desert(rules=base)), key
    for key, value in HouseRules()._asdict().items():
        assert said(battle(rules={key: others.get(key, not value)})) != said(battle()), key


def test_changed_tables_are_marked():
    charts = {
        "assault": always("X")["assault"],
        "terrain": [{"terrain": "wadi", "tracked": 5}],
        "modifiers": [{"modifier": "direct-night", "value": -3}],
    }
    units = [{"nation": "british", "type": "INF", "move": 9}]
    chart, cost, modifier, values = changed(desert(charts=charts, units=units).match)
    assert "own chart for assault" in chart
    assert "wadi, tracked: 5 instead of" in cost
    assert "“direct-night” is -3 instead of -1" in modifier
    assert "own values for INF (British)." in values
    assert changed(desert().match) == changed(battle().match) == []
    assert changed(battle(turns=4).match)[0].startswith("The game lasts 4 turns")


def test_a_refusal_that_comes_from_a_switch_says_so():
    rules = {"surrender": True, "surrender_to_tanks": "demoralised"}
    with pytest.raises(sangar.Refusal, match="This scenario changes the printed rule"):
        desert(**TANK_AND_ITALIAN, rules=rules).match.plan("demand 0506")
    with pytest.raises(sangar.Refusal, match="No unit in 2424"):
        desert(rules=rules).match.plan("demand 2424")
    tanks = {"commonwealth": ["t british A13 0505"], "axis": ["z italian L3/35 0507"]}
    game = active("t", **tanks, rules={"efficient": []})
    game.order("antitank z with t", "11")
    with pytest.raises(sangar.Refusal, match="In this scenario its nation's tanks"):
        game.match.plan("antitank z with t")


@pytest.mark.parametrize("scenario", ["girba", "raid"])
def test_the_printed_card_gives_the_aims_and_rules_of_the_screen(scenario):
    match = catalog.start(scenario, seed=1)
    words = catalog.wording_for(match.game, Wording("en"))
    (card,) = catalog.GAMES[match.game.id].printing.PARTS["card"].make(match.game, words)
    printed = [line for block in card.blocks for line in getattr(block, "paragraphs", ())]
    layout = told(match)[0]
    assert layout["aims"] in printed
    for rule in layout["rules"]:
        mark = " [Differs from the printed rules]" * (rule["origin"] == "changed")
        assert rule["text"] + mark in printed
