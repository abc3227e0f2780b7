"""What the page needs in order to draw any position."""

from typing import get_args

from sangar.drawing.svg import Markup, join
from sangar.games.over_the_top.drawing import draw_table, figure_symbols, side_colours
from sangar.games.over_the_top.drawing.markers import marker_symbols
from sangar.games.over_the_top.game import OverTheTop
from sangar.games.over_the_top.rules.coherency import LINK
from sangar.games.over_the_top.rules.conditions import EXITS_WITHIN
from sangar.games.over_the_top.rules.edges import strip
from sangar.games.over_the_top.rules.fog_of_war import CLOSE_BY, HEARD_WITHIN
from sangar.games.over_the_top.rules.measuring import BASE
from sangar.games.over_the_top.rules.scenario import Objective, Scenario
from sangar.games.over_the_top.rules.state import Phase
from sangar.games.over_the_top.views import briefing
from sangar.games.over_the_top.views.conditions import victory_text
from sangar.games.over_the_top.views.formations import waves
from sangar.games.over_the_top.views.payloads import FogLayout, Layout
from sangar.i18n import Wording


def picture(game: OverTheTop) -> str:
    return draw_table(game.scenario)


def layout(game: OverTheTop, words: Wording) -> Layout:
    scenario = game.scenario
    return {
        "size": scenario.table,
        "colours": side_colours(scenario),
        "phases": {phase: words(f"ott.phase.{phase}") for phase in get_args(Phase)},
        "sequence": ["movement", "shooting", "combat"],
        "aims": briefing.aims(scenario, words, listing=False),
        "rules": [rule.payload() for rule in briefing.rules_in_force(game, words)],
        "forces": {
            unit.id: {"began": unit.strength, "tally": words("ott.report.lost")}
            for unit in scenario.units
        },
        "scored": briefing.is_scored(scenario) and not scenario.grading.needs,
        "conditions": victory_text(scenario, words).layout(),
        "chapters": {"ott.event.turn": 1, "ott.event.sequence": 2},
        "brief": [],
        "symbols": join(Markup(figure_symbols(scenario)), marker_symbols(scenario)),
        "base": BASE,
        "link": LINK,
        "figures": {id: kind.figure for id, kind in scenario.types.units.items()},
        "weapons": {
            id: {
                "figure": arm.figure,
                "crew": arm.crew,
                "dice": arm.dice,
                "indirect": arm.indirect,
                "bursts": arm.ignores_cover or arm.pierces_armour,
                "one_use": arm.one_use,
            }
            for id, arm in scenario.types.weapons.items()
        },
        "own_weapons": {id: kind.weapon.id for id, kind in scenario.types.units.items()},
        "objectives": [
            {
                "outline": objective.outline.points,
                "points": objective.points,
                "name": objective_name(objective, words),
                "label": _label(scenario, n, words),
            }
            for n, objective in enumerate(scenario.objectives)
        ],
        "bombardments": any(side.bombardments for side in scenario.sides.values()),
        "waves": waves(scenario),
        "exits": [
            {"side": side, "outline": strip(scenario.table, edge, EXITS_WITHIN).points}
            for side, edges in scenario.exit_edges.items()
            for edge in edges
        ],
        "fog": _fog(scenario) if scenario.rules.fog_of_war else None,
    }


def _label(scenario: Scenario, index: int, words: Wording) -> str:
    in_conditions = any(index in each.holds + each.clear for each in scenario.conditions)
    in_events = any(str(index + 1) in (*each.takes, *each.enemy_takes) for each in scenario.events)
    numbered = (in_conditions or in_events) and not scenario.objectives[index].name
    return words("ott.victory.label", number=index + 1) if numbered else ""


def _fog(scenario: Scenario) -> FogLayout:
    shapes = [piece.shape for piece in scenario.terrain if piece.hits_lost]
    return {
        "cover": [{"points": shape.points, "width": shape.width} for shape in shapes],
        "close_by": CLOSE_BY + BASE,
        "heard_within": HEARD_WITHIN + BASE,
    }


def objective_name(objective: Objective, words: Wording) -> str:
    return words.text(objective.name) if objective.name else words("ott.card.objective")
