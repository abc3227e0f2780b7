"""How to win and the rules in force, read from what the referee plays by."""

from collections.abc import Iterator
from typing import Literal

from sangar.files.faults import Faults
from sangar.games.afrika_korps.files import chart_files, unit_list
from sangar.games.afrika_korps.files.schema import RulesEntry
from sangar.games.afrika_korps.files.spreadsheets import inline_rows
from sangar.games.afrika_korps.game import AfrikaKorps
from sangar.games.afrika_korps.rules.charts import Charts
from sangar.games.afrika_korps.rules.hexes import name
from sangar.games.afrika_korps.rules.routes import points
from sangar.games.afrika_korps.rules.scenario import DAYLIGHT, Condition, Scenario
from sangar.games.afrika_korps.rules.setup import opening_position
from sangar.games.afrika_korps.rules.surrender import AS_PRINTED
from sangar.games.afrika_korps.rules.victory import LOSS_POINTS, ScoreLine, loss_kind, score_lines
from sangar.i18n import Message, Wording
from sangar.interfaces.views import RuleInForce, changed_first

OPTIONS = ("manhandling", "limited_intelligence", "track_bonus")
"""The switches that players may set too."""
_RULE_OF = {
    "surrender": "surrender",
    "surrender_to_tanks": "surrender",
    "prisoners_count": "surrender",
    "manhandling": "manhandling",
    "limited_intelligence": "limited-intelligence",
    "track_bonus": "track-bonus",
    "roads": "terrain",
    "tracks": "terrain",
    "exit": "exit",
    "mixed_command": "command",
    "marsh_modifier": "salt-marsh",
    "marsh_exactly_five": "salt-marsh",
    "visibility": "sight",
    "night": "sight",
    "daybreak": "sight",
    "efficient": "efficiency",
}


def aims(scenario: Scenario, words: Wording) -> str:
    sentences = [Message("ak.aim.score", {"turns": scenario.turns})]
    if scenario.margin:
        sentences.append(Message("ak.aim.margin", {"margin": scenario.margin}))
    possible, start = _possible_losses(scenario), opening_position(scenario)
    ways = {side: _ways(score_lines(start, side), possible) for side in scenario.sides}
    first, second = ways.values()
    if shared := [way for way in first if way in second]:
        sentences.append(Message("ak.aim.each-side", {"ways": shared}))
    for side, its_ways in ways.items():
        if own := [way for way in its_ways if way not in shared]:
            sentences.append(Message("ak.aim.one-side", {"side": side, "ways": own}))
    if worthless := [kind for kind in possible if not LOSS_POINTS[kind]]:
        sentences.append(Message("ak.aim.nothing", {"kinds": worthless}))
    if scenario.scoring_hexes:
        sentences.append(Message("ak.aim.no-units"))
    return " ".join(map(words.say, sentences))


def terms(condition: Condition) -> list[Message]:
    _, _, holds, inflicts, suffers = condition
    held = [Message("ak.text.holds", {"hexes": [*map(name, holds)]})] if holds else []
    return held + [
        Message(code, {"points": limit})
        for code, limit in (("ak.text.inflicts", inflicts), ("ak.text.suffers", suffers))
        if limit is not None
    ]


def _possible_losses(scenario: Scenario) -> list[str]:
    pieces, rules = scenario.pieces.values(), scenario.rules
    kinds = {"step", *map(loss_kind, pieces)}
    if rules.surrender and not rules.prisoners_count:
        kinds.add("prisoner")
    if any(piece.counter.captured for piece in pieces):
        kinds.add("burst")
    return [kind for kind in LOSS_POINTS if kind in kinds]


def _ways(lines: list[ScoreLine], possible: list[str]) -> list[Message]:
    ways, flags = [], sum(line.each for line in lines if line.part == "objectives")
    for part, subject, each, _ in lines:
        if isinstance(subject, Condition):
            ways.append(Message("ak.aim.condition", {"points": each, "terms": terms(subject)}))
        elif part == "exits":
            ways.append(Message("ak.aim.exit", {"points": each, "edge": subject}))
        elif each and subject in possible:
            ways.append(Message(f"ak.aim.loss.{subject}", {"points": each}))
    return [*ways, Message("ak.aim.objectives", {"points": flags})] if flags else ways


def rules_in_force(game: AfrikaKorps, words: Wording) -> list[RuleInForce]:
    tables = [*_changed_charts(game.scenario.charts), *_changed_units(game)]
    changed = [RuleInForce(words.say(table), "charts", "changed") for table in tables]
    return changed_first([*_switches(game, words), *changed])


def _switches(game: AfrikaKorps, words: Wording) -> Iterator[RuleInForce]:
    rules, usual = RulesEntry.model_validate(game.document["rules"]), RulesEntry()
    idle = {
        "surrender_to_tanks": not rules.surrender,
        "prisoners_count": not rules.surrender,
        "daybreak": not rules.daybreak,
    }
    # The printed rules leave every other switch to the scenario.
    against_print = {
        "surrender_to_tanks": rules.surrender_to_tanks != AS_PRINTED,
        "efficient": "australian" in rules.efficient,
    }
    for key, value in rules:
        if idle.get(key):
            continue
        origin: Literal["changed", "scenario", "usual"] = "usual"
        if value != getattr(usual, key):
            origin = "changed" if against_print.get(key) else "scenario"
        setting = value if isinstance(value, str) else "on" if value else "off"
        text = words(f"ak.rule.{key}-{setting}", value=value, daylight=DAYLIGHT)
        yield RuleInForce(text, _RULE_OF[key], origin, key if key in OPTIONS else None)


def _changed_charts(charts: Charts) -> Iterator[Message]:
    usual = chart_files.built_in()
    for chart, own, printed in (
        ("direct-fire", charts.direct_fire, usual.direct_fire),
        ("bombardment", charts.bombardment, usual.bombardment),
        ("assault", charts.assault, usual.assault),
    ):
        if own != printed:
            yield Message("ak.changed.chart", {"chart": chart})
    for row, costs in charts.costs.items():
        for mobility, cost in costs.items():
            if cost != (was := usual.costs[row][mobility]):
                values = {"now": str(points(cost)), "was": str(points(was))}
                yield Message("ak.changed.cost", {"row": row, "mobility": mobility, **values})
    for modifier, value in charts.values.items():
        if value != (was := usual.values[modifier]):
            yield Message("ak.changed.modifier", {"name": modifier, "now": value, "was": was})


def _changed_units(game: AfrikaKorps) -> Iterator[Message]:
    rows = game.document["units"]
    own = unit_list.changed_by(inline_rows(rows, Faults(""), "units", unit_list.COLUMNS))
    usual = unit_list.changed_by([])
    in_play = {
        type.id
        for piece in game.scenario.pieces.values()
        for type in (piece.type, piece.counter.on_foot or piece.type)
    }
    changed = [
        Message("ak.changed.unit", {"nation": nation, "type": type})
        for nation, type in ((row["nation"], str(row["type"])) for row in rows)
        if type in in_play and own.find(nation, type) != usual.find(nation, type)
    ]
    if changed:
        yield Message("ak.changed.units", {"units": changed})
