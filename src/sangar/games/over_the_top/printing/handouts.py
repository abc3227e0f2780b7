"""The scenario card, and army rosters."""

from collections.abc import Iterator, Sequence

from sangar.core import JsonObject
from sangar.core.fog import Viewer
from sangar.games.over_the_top.files.scenario import read_purchases, types_of
from sangar.games.over_the_top.files.type_lists import built_in
from sangar.games.over_the_top.fog.redaction import known_game
from sangar.games.over_the_top.game import OverTheTop
from sangar.games.over_the_top.printing.maps import set_up, where, written
from sangar.games.over_the_top.printing.play_aid import weapons
from sangar.games.over_the_top.rules import morale
from sangar.games.over_the_top.rules.army import Unit, cost
from sangar.games.over_the_top.rules.deployment import STRIP
from sangar.games.over_the_top.rules.measuring import Table, centre
from sangar.games.over_the_top.rules.scenario import HouseRules, Scenario, Side
from sangar.games.over_the_top.rules.state import State
from sangar.games.over_the_top.views import briefing
from sangar.games.over_the_top.views.briefing import budget_rules
from sangar.i18n import Wording
from sangar.interfaces.printing import Block, DataTable, Handout, Paragraphs

_EMPTY_TABLE = State(
    Scenario(0, 0, Table(0, 0), (), (), HouseRules(), {}, (), built_in()), {}, {}, "over", ""
)
"""An empty table, for working out the morale of a unit with no cover."""


def before_set_up(game: OverTheTop, viewer: Viewer) -> OverTheTop:
    return known_game(game, viewer, frozenset())


def card(game: OverTheTop, words: Wording) -> list[Handout]:
    scenario, document = game.scenario, game.document
    objectives = [
        [f"{n}. {words.text(aim.name or '')}", str(aim.points), where(aim.outline, words)]
        for n, aim in enumerate(scenario.objectives, 1)
    ]
    header = [*map(words, ("print.objective", "ott.text.column.score", "print.ott.where"))]
    blocks: list[Block] = [
        Paragraphs("", words.text(document["briefing"]).splitlines()),
        set_up(scenario),
        Paragraphs(words("print.aims"), [briefing.aims(scenario, words)]),
        DataTable("", header, objectives),
        Paragraphs(words("print.rules"), list(_rules(game, words))),
    ]
    for side in scenario.sides.values():
        units = [unit for unit in scenario.units if unit.side == side.id and not side.unseen]
        blocks += [_terms(side, units, words), _forces(units, words)]
    subtitle = words("print.subtitle", game=words("ott.title"), turns=scenario.turns)
    subtitle += " · " + words("print.ott.table", **scenario.table._asdict())
    return [Handout(words.text(document["title"]) or words("print.part.card"), subtitle, blocks)]


def rosters(game: OverTheTop, words: Wording) -> list[Handout]:
    return [
        _roster([unit for unit in game.scenario.units if unit.side == side], name, words)
        for side, name in words.names["side"].items()
        if not game.scenario.sides[side].unseen
    ]


def army_roster(
    type_list: JsonObject, entries: list[JsonObject], title: str, words: Wording
) -> Handout:
    army = enumerate(read_purchases(entries, types_of(type_list)), 1)
    return _roster([Unit(str(n), "", bought, (), waiting=True) for n, bought in army], title, words)


def _roster(units: Sequence[Unit], title: str, words: Wording) -> Handout:
    rows = [
        [
            *_described(unit, words),
            _strength_boxes(unit),
            f"{morale.need(morale.modifiers(_EMPTY_TABLE, unit))}+",
            str(unit.bought.points),
        ]
        for unit in units
    ]
    columns = ("ott.text.column.strength", "print.ott.topic.morale", "ott.list.column.points")
    carried = {weapon for unit in units for weapon in (unit.weapon, *unit.teams)}
    blocks: list[Block] = [
        DataTable("", [*_header(words), *map(words, columns)], rows),
        Paragraphs("", [words("print.ott.roster-key")]),
        weapons(carried, words),
    ]
    total = {"units": len(units), "points": cost(unit.bought for unit in units)}
    return Handout(title or words("print.part.roster"), words("print.ott.total", **total), blocks)


def _strength_boxes(unit: Unit) -> str:
    """A box for each figure, to cross off from the left, and a bar where tests begin."""
    size, boxes = unit.bought.type.size, ""
    for left in range(size, 0, -1):
        boxes += "□" if left <= unit.strength else "■"
        after = unit.at([(0, 0)] * (left - 1))
        if morale.is_shaken(after) and "|" not in boxes:
            boxes += "|"
    return " ".join(boxes)


def _header(words: Wording) -> list[str]:
    return ["", *(words(f"ott.text.column.{id}") for id in ("unit", "leader", "teams"))]


def _described(unit: Unit, words: Wording) -> list[str]:
    bought = unit.bought
    kind = words.text(bought.type.name)
    return [
        unit.id.upper(),
        f"{words.text(bought.name)} ({kind})" if bought.name else kind,
        words("ott.text.yes" if unit.leader else "ott.text.no"),
        " + ".join(words.text(weapon.name) for weapon in unit.teams),
    ]


def _forces(units: Sequence[Unit], words: Wording) -> DataTable:
    rows = [
        [
            *_described(unit, words),
            str(unit.strength),
            written([centre(unit.figures)], words)
            if unit.figures
            else words("ott.text.status.reserve" if unit.reserve else "ott.text.state.waiting"),
        ]
        for unit in units
    ]
    columns = ("ott.text.column.strength", "print.ott.where")
    return DataTable("", [*_header(words), *map(words, columns)], rows)


def _terms(side: Side, units: Sequence[Unit], words: Wording) -> Paragraphs:
    terms = [words("print.ott.edge", edge=side.edge) if side.edge else words("print.ott.roll-off")]
    if side.zone:
        terms.append(words("print.ott.zone", where=where(side.zone, words)))
    elif any(unit.waiting for unit in units):
        terms.append(words("print.ott.strip", depth=STRIP))
    if side.score:
        terms.append(words("print.ott.score", score=side.score))
    if side.unseen:
        terms.append(words("print.secret-forces"))
    return Paragraphs(words.names["side"][side.id], [" ".join(terms)])


def _rules(game: OverTheTop, words: Wording) -> Iterator[str]:
    if not any(budget_rules(game.scenario, words)):
        yield words("print.ott.limit", points=game.scenario.points)
    for rule in briefing.rules_in_force(game, words):
        yield rule.marked(words)
