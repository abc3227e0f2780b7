"""How to win, the rules in force, the options of a new game, and the report at its end."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from sangar.core import Event, JsonObject, Match, total_of
from sangar.core.victory import Award, Condition
from sangar.files.faults import Faults
from sangar.games.afrika_korps.files import chart_files, nations, unit_list
from sangar.games.afrika_korps.files.schema import RulesEntry
from sangar.games.afrika_korps.files.spreadsheets import inline_rows
from sangar.games.afrika_korps.game import AfrikaKorps
from sangar.games.afrika_korps.rules import victory
from sangar.games.afrika_korps.rules.air_strikes import described
from sangar.games.afrika_korps.rules.charts import Charts, at_most
from sangar.games.afrika_korps.rules.hexes import Grid, name, on_board
from sangar.games.afrika_korps.rules.nations import Nations, usually_efficient
from sangar.games.afrika_korps.rules.pieces import Piece, UnitType
from sangar.games.afrika_korps.rules.routes import points
from sangar.games.afrika_korps.rules.scenario import DAYLIGHT, Objective, Scenario
from sangar.games.afrika_korps.rules.setup import opening_position
from sangar.games.afrika_korps.rules.state import State
from sangar.games.afrika_korps.rules.surrender import AS_PRINTED
from sangar.games.afrika_korps.rules.victory import LOSS_POINTS, ScoreLine, loss_kind, score_lines
from sangar.games.afrika_korps.views.conditions import victory_text
from sangar.games.afrika_korps.views.formations import added_rules
from sangar.games.afrika_korps.views.setup import rules_of_setup
from sangar.i18n import Message, Wording
from sangar.interfaces.payloads import RuleOrigin
from sangar.interfaces.views import RuleInForce, Switch, TextTable, changed_first

OPTIONS = ("fog_of_war", "manhandling", "limited_intelligence", "track_bonus", "smoke")
"""The rule switches that players may set for a new game."""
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
    "smoke": "smoke",
    "smoke_rounds": "smoke",
    "nightfall": "nightfall",
    "night_visibility": "nightfall",
    "sandstorm_from": "sandstorms",
    "sandstorm_until": "sandstorms",
    "efficient": "efficiency",
    "fog_of_war": "fog-of-war",
}


def aims(scenario: Scenario, words: Wording, *, listing: bool = True) -> str:
    """How to win. Without `listing` the conditions are left out, for a page that shows them."""
    text = victory_text(scenario, words)
    sentences = [] if scenario.grading.needs else _scoring(scenario)
    sentences += text.grades()
    if scenario.scoring_hexes:
        sentences.append(Message("ak.aim.no-units"))
    return " ".join(map(words.say, sentences + (text.listed() if listing else [])))


def _scoring(scenario: Scenario) -> list[Message]:
    sentences = [Message("ak.aim.score", {"turns": scenario.turns})]
    if scenario.margin:
        sentences.append(Message("ak.aim.margin", {"margin": scenario.margin}))
    possible, start = _possible_losses(scenario), opening_position(scenario)
    ways = {side: _ways_to_score(score_lines(start, side), possible) for side in scenario.sides}
    first, second = ways.values()
    if shared := [way for way in first if way in second]:
        sentences.append(Message("ak.aim.each-side", {"ways": shared}))
    for side, its_ways in ways.items():
        if own := [way for way in its_ways if way not in shared]:
            sentences.append(Message("ak.aim.one-side", {"side": side, "ways": own}))
    if worthless := [kind for kind in possible if not LOSS_POINTS[kind]]:
        sentences.append(Message("ak.aim.nothing", {"kinds": worthless}))
    return sentences


def _possible_losses(scenario: Scenario) -> list[str]:
    pieces, rules = scenario.pieces.values(), scenario.rules
    kinds = {"step", *map(loss_kind, pieces)}
    if any(side.unseen for side in scenario.sides.values()):  # the enemy may have any kind
        kinds.update(LOSS_POINTS.keys() - {"prisoner", "burst"})
    if rules.surrender and not rules.prisoners_count:
        kinds.add("prisoner")
    if any(piece.counter.captured for piece in pieces):
        kinds.add("burst")
    return [kind for kind in LOSS_POINTS if kind in kinds]


def _ways_to_score(lines: list[ScoreLine], possible: list[str]) -> list[Message]:
    ways, for_objectives = [], sum(line.each for line in lines if line.part == "objectives")
    for part, subject, each, _ in lines:
        if part == "exits":
            ways.append(Message("ak.aim.exit", {"points": each, "edge": subject}))
        elif each and subject in possible:
            ways.append(Message(f"ak.aim.loss.{subject}", {"points": each}))
    if for_objectives:
        ways.append(Message("ak.aim.objectives", {"points": for_objectives}))
    if any(line.part == "conditions" for line in lines):
        ways.append(Message("ak.victory.conditions"))
    return ways


def switches(game: AfrikaKorps, words: Wording) -> list[Switch]:
    return [
        Switch(
            key,
            words(f"ak.switch.{key}"),
            words(f"ak.switch.{key}.detail"),
            _RULE_OF[key],
            getattr(game.scenario.rules, key),
        )
        for key in OPTIONS
    ]


def switched(scenario: JsonObject, switches: Mapping[str, bool]) -> JsonObject:
    chosen = {key: switches[key] for key in OPTIONS if key in switches}
    return scenario | {"rules": scenario.get("rules", {}) | chosen}


def rules_in_force(game: AfrikaKorps, words: Wording) -> list[RuleInForce]:
    sides = game.scenario.sides.items()  # the new-game page has no match to name them
    names = {id: words.text(side.name or words(f"ak.side.{id}")) for id, side in sides}
    words = Wording(words.language, {**words.names, "side": names})
    tables = [*_changed_charts(game.scenario.charts), *_changed_units(game)]
    changed = [RuleInForce(words.say(table), "charts", "changed") for table in tables]
    return changed_first(
        [
            *added_rules(game, words),
            *rules_of_setup(game.scenario, words),
            *_switch_settings(game, words),
            *_flights(game.scenario, words),
            *_boards(game.scenario.grid, words),
            *_own_nations(game.scenario.nations, words),
            *changed,
        ]
    )


def _switch_settings(game: AfrikaKorps, words: Wording) -> Iterator[RuleInForce]:
    rules = RulesEntry.model_validate(game.document["rules"])
    known = game.scenario.nations
    usual = RulesEntry(efficient=usually_efficient(known))
    irrelevant = {
        "surrender_to_tanks": not rules.surrender,
        "prisoners_count": not rules.surrender,
        "daybreak": not rules.daybreak,
        "smoke_rounds": not rules.smoke,
        "nightfall": not rules.nightfall,
        "night_visibility": not rules.nightfall,
        "sandstorm_from": not rules.sandstorm_from,
        "sandstorm_until": not rules.sandstorm_until,
    }
    # The printed rules leave every other switch to the scenario.
    against_print = {
        "surrender_to_tanks": rules.surrender_to_tanks != AS_PRINTED,
        "efficient": any(known[id].never_efficient for id in game.scenario.rules.efficient),
    }
    for key, value in rules:
        if irrelevant.get(key):
            continue
        origin: RuleOrigin = "usual"
        if value != getattr(usual, key):
            origin = "changed" if against_print.get(key) else "scenario"
        setting = value if isinstance(value, str) else "on" if value else "off"
        text = words(f"ak.rule.{key}-{setting}", value=value, daylight=DAYLIGHT)
        yield RuleInForce(text, _RULE_OF[key], origin, key if key in OPTIONS else None)


def _boards(grid: Grid, words: Wording) -> Iterator[RuleInForce]:
    """How to lay the boards, and how their hexes are named."""
    rows: list[list[str]] = []
    for board in grid.boards:
        rows += [] if board.west else [[]]
        said = words("ak.boards.turned", board=board.number) if board.turned else str(board.number)
        rows[-1].append(said)
    for board in grid.boards[-1:]:
        example = name(on_board(board.number, 101))
        laid = "; ".join(map(", ".join, rows))
        facts = {"rows": laid, "example": example, "printed": name(101), "board": board.number}
        yield RuleInForce(words("ak.boards.in-force", **facts), "terrain", "scenario")


def _own_nations(known: Nations, words: Wording) -> Iterator[RuleInForce]:
    """What the rules make of each nation that the scenario adds, or whose ways it changes."""
    for id, nation in known.items():
        usual = nations.built_in().get(id)
        if usual and (usual.traits, usual.command) == (nation.traits, nation.command):
            continue
        allies = [n.name for n in known.values() if n.command == nation.command and n.id != id]
        code = "ak.nations.commanded-with" if allies else "ak.nations.commanded-alone"
        # Whose tanks are efficient has a line of its own.
        traits = [Message(f"ak.nations.trait.{t}") for t in nation.traits if "efficient" not in t]
        facts = [*traits, Message(code, {"nations": allies})]
        text = words("ak.nations.in-force", nation=nation.name, facts=facts)
        yield RuleInForce(text[:1].upper() + text[1:], "pieces", "changed" if usual else "scenario")


def _flights(scenario: Scenario, words: Wording) -> Iterator[RuleInForce]:
    for side in scenario.sides.values():
        for flight in side.air:
            text = words("ak.rule.air", side=side.id, flight=described(flight))
            yield RuleInForce(text, "air-strikes", "scenario")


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
    known = game.scenario.nations
    own = unit_list.changed_by(inline_rows(rows, Faults(""), "units", unit_list.COLUMNS), known)
    usual = unit_list.changed_by([], known)
    in_play = {
        type.id
        for piece in game.scenario.pieces.values()
        for type in (piece.type, piece.counter.on_foot or piece.type)
    }
    changed = [
        Message("ak.changed.unit", {"nation": nation, "type": type})
        for nation, type in ((row["nation"], str(row["type"])) for row in rows)
        if type in in_play and _values(own.find(nation, type)) != _values(usual.find(nation, type))
    ]
    if changed:
        yield Message("ak.changed.units", {"units": changed})


def _values(type: UnitType | None) -> UnitType | None:
    """Without `anti-aircraft`, which the guns of a game saved before there were aircraft lack."""
    return type and replace(type, traits=tuple(t for t in type.traits if t != "anti-aircraft"))


class _Roll(NamedTuple):
    side: str
    chance: Fraction
    succeeded: bool


def report(match: Match[State], words: Wording) -> TextTable:
    state, sides = match.state, list(match.state.scenario.sides)
    if state.scenario.grading.needs:
        score = victory_text(state.scenario, words).report_rows(sides, victory.times_of(state))
    else:
        score = _score_rows(state, words)
    rows = [*score, *_loss_rows(state, words), *_luck_rows(match, words)]
    header = ["", *(words.names["side"][side] for side in sides)]
    return TextTable("", header, rows, totals=[len(score) - 1])


def loss_tally(piece: Piece) -> str:
    """The catalogue code of the total that the piece's losses add to."""
    return "ak.report.steps-lost" if piece.type.is_unit else "ak.report.leaders-lost"


def _score_rows(state: State, words: Wording) -> list[list[str]]:
    """Each line that either side has scored by, each condition, and then the total."""
    lines = [score_lines(state, side) for side in state.scenario.sides]
    rows: dict[tuple[int, str, int], list[str]] = {}
    for column, (side, own) in enumerate(zip(state.scenario.sides, lines, strict=True)):
        seen = Counter[str]()
        for line in own:
            if line.subject == "leader" or not (line.times or line.part == "conditions"):
                continue
            if line.part == "losses" and not state.scenario.sides[side].loss_rate:
                continue
            label = _score_label(state.scenario, line, words)
            seen[label] += 1  # two conditions may have the same terms
            key = victory.Score._fields.index(line.part), label, seen[label]
            cells = rows.setdefault(key, ["0"] * len(lines))
            counted = isinstance(line.subject, str) or line.times > 1
            cells[column] = (
                f"{line.times} × {line.each} = {line.points}" if counted else str(line.points)
            )
    total = [str(sum(line.points for line in own)) for own in lines]
    by_part = sorted(rows.items(), key=lambda row: row[0][0])
    return [*([label, *cells] for (_, label, _), cells in by_part), [words("report.total"), *total]]


def _score_label(scenario: Scenario, line: ScoreLine, words: Wording) -> str:
    subject = line.subject
    if isinstance(subject, Award):
        return words.text(subject.reason) if subject.reason else words("winning.award")
    if isinstance(subject, Condition):
        return victory_text(scenario, words).label(subject)
    if isinstance(subject, Objective):
        hex = name(subject.hex)
        place = f"{words.text(subject.name)} ({hex})" if subject.name else hex
        return words("ak.report.objective", place=place)
    if line.part == "exits":
        return words("ak.report.exits", edge=subject)
    return words(f"ak.report.loss.{subject}")


def _loss_rows(state: State, words: Wording) -> Iterator[list[str]]:
    scenario = state.scenario
    began, lost = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for piece in scenario.pieces.values():
        began[loss_tally(piece), piece.side] += piece.steps
    for side in scenario.sides:
        steps = victory.steps_lost(state, side)
        lost["ak.report.leaders-lost", side] = steps.pop("leader")
        lost["ak.report.steps-lost", side] = sum(steps.values())
    for code in ("ak.report.steps-lost", "ak.report.leaders-lost"):
        keys = [(code, side) for side in scenario.sides]
        if any(began[key] for key in keys):
            yield [words(code), *(words("report.of", some=lost[k], all=began[k]) for k in keys)]


def _luck_rows(match: Match[State], words: Wording) -> list[list[str]]:
    state, sides = match.state, list(match.state.scenario.sides)
    rows: dict[str, list[str]] = {}
    events = [event for entry in match.log.standing() for event in entry.events]
    luck = dict.fromkeys(sides, Fraction(0))
    for code, rolls in (
        ("ak.report.attacks", [*_attack_rolls(state, events)]),
        ("ak.report.checks", [*_morale_checks(state, events)]),
    ):
        rows[code] = []
        for side in sides:
            got = sum(roll.succeeded for roll in rolls if roll.side == side)
            expected = sum(roll.chance for roll in rolls if roll.side == side)
            rows[code].append(words("ak.report.against", got=got, expected=words.number(expected)))
            luck[side] += got - expected
    rows["report.luck"] = [words("report.surplus", surplus=luck[side]) for side in sides]
    return [[words(code), *cells] for code, cells in rows.items()]


def _attack_rolls(state: State, events: list[Event]) -> Iterator[_Roll]:
    """Each attack, and whether it got any result."""
    charts = state.scenario.charts
    by_code = {
        "ak.event.fires": charts.direct_fire,
        "ak.event.bombards": charts.bombardment,
        "ak.event.barrage": charts.bombardment,
        "ak.event.air-strike": charts.bombardment,
        "ak.event.assault-roll": charts.assault,
    }
    for event in events:
        params = event.params
        if chart := by_code.get(event.code):
            misses = chart.odds[params["column"]].get("-", Fraction(0))
            yield _Roll(params["side"], 1 - misses, params["result"] != "-")
        elif event.code == "ak.event.anti-tank":
            need = charts.values["anti-tank-step-on"] - total_of(event.rolls[-1].modifiers)
            yield _Roll(params["side"], 1 - at_most(need - 1), params["result"] != "miss")


def _morale_checks(state: State, events: list[Event]) -> Iterator[_Roll]:
    for event in events:
        if event.rolls and event.rolls[-1].purpose == "ak.roll.morale":
            need = event.params["morale"] - total_of(event.rolls[-1].modifiers)
            side = state.pieces[event.params["piece"]].side
            yield _Roll(side, at_most(need), event.rolls[-1].total <= need)
