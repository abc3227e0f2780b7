"""The position and the orders as tables of text."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import ceil

from sangar.games.over_the_top.game import OverTheTop
from sangar.games.over_the_top.notation import centimetres
from sangar.games.over_the_top.rules.cover import unit_cover
from sangar.games.over_the_top.rules.measuring import Point, centre, gap
from sangar.games.over_the_top.rules.shapes import Shape
from sangar.games.over_the_top.rules.terrain import Piece
from sangar.games.over_the_top.summary import Summary, UnitSummary
from sangar.games.over_the_top.views.briefing import GEOGRAPHY, aims, rules_in_force
from sangar.games.over_the_top.views.conditions import victory_text
from sangar.games.over_the_top.views.markers_text import markers_table
from sangar.games.over_the_top.views.names import names
from sangar.games.over_the_top.views.text_board import figures_of, in_millimetres, sketch, zones
from sangar.games.over_the_top.views.type_text import list_table
from sangar.i18n import Wording
from sangar.interfaces.views import TextTable, briefing_sheets

__all__ = ["briefing", "names", "orders", "position", "sketch", "status"]

ORDERS = (
    "edge",
    "deploy",
    "initiative",
    "move-by",
    "move-to",
    "shoot",
    "shoot-with",
    "charge",
    "call",
    "exit",
    "next",
    "concede",
)
MOST_CORNERS_LISTED = 6


def status(summary: Summary, words: Wording) -> str:
    return words("ott.event.turn", **summary) + " · " + words(f"ott.phase.{summary['phase']}")


def briefing(game: OverTheTop, words: Wording) -> Sequence[TextTable]:
    return briefing_sheets(aims(game.scenario, words), rules_in_force(game, words), words)


def position(game: OverTheTop, summary: Summary, words: Wording) -> Sequence[TextTable]:
    words = replace(words, names=names(game, words, ids=True))
    tables = [
        _score(game, summary, words),
        *(_force(game, side, summary, words) for side in game.sides),
        _zones(game, summary, words),
        _objectives(game, summary, words),
        markers_table(summary, words),
        *victory_text(game.scenario, words).tables(summary),
        list_table(game.scenario.types, words),
        _terrain(game, words),
        _table(game, words),
        _figures(summary, words),
        *briefing(game, words),
    ]
    return [table for table in tables if table.rows]


def orders(words: Wording) -> TextTable:
    rows = [[words(f"ott.text.order.{id}"), words(f"ott.text.does.{id}")] for id in ORDERS]
    return TextTable(words("ott.text.title.orders"), _header(words, "order", "does"), rows)


def _header(words: Wording, *columns: str) -> list[str]:
    return [words(f"ott.text.column.{column}") for column in columns]


def _score(game: OverTheTop, summary: Summary, words: Wording) -> TextTable:
    edges = summary["edges"]
    rows = [
        [
            words("ott.text.side", side=side),
            words(f"ott.edge.{edges[side]}" if side in edges else "ott.text.no-edge"),
            words.number(summary["score"][side]),
            _as_far_as_known(game, side, summary["points"][side], words),
            words.number(summary["destroyed"][side]),
        ]
        for side in game.sides
    ]
    header = _header(words, "side", "edge", "score", "points", "destroyed")
    return TextTable(words("ott.text.title.score"), header, rows)


def _as_far_as_known(game: OverTheTop, side: str, points: int, words: Wording) -> str:
    unseen = game.scenario.sides[side].unseen
    return words("ott.text.points-seen", points=points) if unseen else words.number(points)


def _force(game: OverTheTop, side: str, summary: Summary, words: Wording) -> TextTable:
    rows = []
    for unit in game.scenario.units:
        if unit.side != side:
            continue
        now = summary["units"][unit.id]
        rows.append(
            [
                words.names["piece"][unit.id],
                words("ott.text.strength", count=now["count"], size=unit.bought.type.size),
                words("ott.text.yes" if now["leader"] else "ott.text.no"),
                words("ott.text.teams", teams=now["teams"]) or words("ott.text.no"),
                _state(now, words),
                _place(game, now, words),
                _nearest_enemy(now, summary, words),
            ]
        )
    header = _header(words, "unit", "strength", "leader", "teams", "state", "place", "enemy")
    return TextTable(words("ott.text.side", side=side), header, rows)


def _state(unit: UnitSummary, words: Wording) -> str:
    if mark := unit.get("last_seen"):
        return words("ott.text.state.last-seen", turn=mark["turn"])
    status = [words(f"ott.text.status.{unit['status']}")] if "status" in unit else []
    if status and not unit["figures"]:
        return status[0]
    if not unit["figures"]:
        return words("ott.text.state.waiting" if unit["count"] else "ott.text.state.destroyed")
    states = [
        words("ott.text.state.broken" if unit["broken"] else "ott.text.state.steady"),
        *status,
    ]
    if unit.get("concealed"):
        states.append(words("ott.text.state.concealed"))
    if watchers := unit.get("seen_by"):
        states.append(words("ott.text.state.seen-by", units=[id.upper() for id in watchers]))
    return ", ".join(states)


def _place(game: OverTheTop, unit: UnitSummary, words: Wording) -> str:
    if mark := unit.get("last_seen"):
        return _written([in_millimetres(mark["at"])])
    if not (figures := figures_of(unit)):
        return ""
    at = _written([centre(figures)])
    takes_cover = game.scenario.types.units[unit["type"]].takes_cover
    cover = unit_cover(game.scenario.terrain, figures) if takes_cover else None
    return words("ott.text.in-cover", at=at, kind=cover.kind.id) if cover else at


def _nearest_enemy(unit: UnitSummary, summary: Summary, words: Wording) -> str:
    own = figures_of(unit)
    gaps = [
        (gap(figure, enemy), id)
        for id, other in summary["units"].items()
        if other["side"] != unit["side"]
        for enemy in figures_of(other)
        for figure in own
    ]
    if not gaps:
        return ""
    least, id = min(gaps)
    # Rounded up, so that a target just out of range never reads as in range.
    return words("ott.text.enemy", id=id.upper(), gap=ceil(least))


def _zones(game: OverTheTop, summary: Summary, words: Wording) -> TextTable:
    rows = [
        [
            words.text(name) if name else words("ott.text.side", side=side),
            _where(zone, words, exactly=True),
        ]
        for side, name, zone in zones(game, summary)
    ]
    return TextTable(words("ott.text.title.zones"), _header(words, "side", "place"), rows)


def _objectives(game: OverTheTop, summary: Summary, words: Wording) -> TextTable:
    held = zip(game.scenario.objectives, summary["objectives"], strict=True)
    rows = [
        [
            f"{number}. {words.text(objective.name)}" if objective.name else str(number),
            str(objective.points),
            words("ott.text.side", side=holder) if holder else words("ott.text.nobody"),
            _where(objective.outline, words),
        ]
        for number, (objective, holder) in enumerate(held, 1)
    ]
    header = _header(words, "objective", "score", "holder", "place")
    return TextTable(words("ott.text.title.objectives"), header, rows)


def _terrain(game: OverTheTop, words: Wording) -> TextTable:
    rows = [
        [words(f"ott.terrain.{piece.kind.id}"), _effects(piece, words), _where(piece.shape, words)]
        for piece in game.scenario.terrain
    ]
    return TextTable(words("ott.text.title.terrain"), _header(words, "kind", "does", "place"), rows)


def _effects(piece: Piece, words: Wording) -> str:
    effects = [words("ott.text.slows", slows=piece.grade.slows)] if piece.grade.slows else []
    if piece.hits_lost:
        effects.append(words("ott.text.covers", lost=piece.hits_lost))
    if piece.kind.blocks_sight:
        effects.append(words("ott.text.blocks"))
    rule = GEOGRAPHY.get(piece.kind.id)
    return ". ".join(filter(None, [", ".join(effects), words.say(rule) if rule else ""]))


def _table(game: OverTheTop, words: Wording) -> TextTable:
    rows = [[words("ott.text.axes", **game.scenario.table._asdict())]]
    return TextTable(words("ott.text.title.table"), _header(words, "conditions"), rows)


def _figures(summary: Summary, words: Wording) -> TextTable:
    rows = [
        [id.upper(), _written(figures_of(unit))]
        for id, unit in summary["units"].items()
        if unit["figures"]
    ]
    return TextTable(words("ott.text.title.figures"), _header(words, "unit", "figures"), rows)


def _where(shape: Shape, words: Wording, *, exactly: bool = False) -> str:
    if shape.width:
        return words("ott.text.line", points=_written(shape.points), width=shape.width)
    west, north, east, south = map(round, shape.box)
    bounds = {"west": west, "north": north, "east": east, "south": south}
    box = {name: str(centimetres(length)) for name, length in bounds.items()}
    if set(shape.points) == {(x, y) for x in (west, east) for y in (north, south)}:
        return words("ott.text.box", **box)
    if exactly or len(shape.points) <= MOST_CORNERS_LISTED:
        return words("ott.text.corners", points=_written(shape.points))
    return words("ott.text.patch", **box)


def _written(points: Iterable[Point]) -> str:
    """Points as an order has them, whatever the reader's decimal mark."""
    return " ".join(f"{centimetres(x)},{centimetres(y)}" for x, y in points)
