"""A batch's totals for other programs. These names are public."""

from collections import Counter

from sangar.core import JsonObject
from sangar.files.spreadsheets import write_table
from sangar.i18n import Wording
from sangar.simulation.intervals import Estimate
from sangar.simulation.single_game import UnitStats
from sangar.simulation.totals import DRAW, Measures, Series, Totals

_PLACES = 4


def as_json(totals: Totals) -> JsonObject:
    first, *others = totals.series
    variants = [_series(each) | {"difference": _means(each.changes_from(first))} for each in others]
    return _series(first) | {
        "seconds": round(totals.seconds, _PLACES),
        "complete": totals.complete,
        "variants": variants,
    }


def as_csv(totals: Totals, words: Wording) -> bytes:
    """A CSV file with a row for each game. Only the separator depends on the language."""
    sides = totals.first.sides
    by_side = [f"{column}_{side}" for column in ("score", "losses", "failures") for side in sides]
    rows: list[list[str | int]] = [
        ["changes", "seed", "result", "turns", "orders", *by_side, "level"]
    ]
    for series in totals.series:
        for seed, result, turns, orders, *columns, level in series.outcomes:
            cells = [column[side] for column in columns for side in sides]
            rows.append([series.label, seed, result or "", turns, orders, *cells, level or ""])
    if not any(end.level for series in totals.series for end in series.outcomes):
        rows = [row[:-1] for row in rows]
    return write_table("", rows, words, "csv")


def _series(series: Series) -> JsonObject:
    sides, stats = series.sides, series.stats
    return {
        "changes": series.label,
        "bots": series.bots,
        "games": series.games,
        "wins": {side: series.ends[side] for side in sides},
        "major_wins": {side: series.major_wins(side) for side in sides},
        "draws": series.ends[DRAW],
        "unfinished": series.ends[None],
        "orders": stats.orders.total(),
        "failures": {side: series.failures(side) for side in sides},
        "shares": {result: estimate_json(series.share(result)) for result in (*sides, DRAW)},
        "means": _means(series.measures()),
        "order_kinds": {side: _under(stats.orders, side) for side in sides},
        "units": {
            id: unit._asdict() | _unit_stats(stats.units.get(id, UnitStats()))
            for id, unit in series.units.items()
        },
        "rules": {
            rule: {"games": games, "events": _under(stats.events, rule)}
            for rule, games in sorted(series.games_with.items())
        },
    }


def _means(measures: Measures) -> JsonObject:
    *by_side, turns = measures
    return {
        name: {side: estimate_json(estimate) for side, estimate in each.items()}
        for name, each in zip(Measures._fields, by_side, strict=False)
    } | {"turns": estimate_json(turns)}


def estimate_json(estimate: Estimate) -> JsonObject:
    return {name: value and round(value, _PLACES) for name, value in estimate._asdict().items()}


def _under(counts: Counter[tuple[str, str]], head: str) -> dict[str, int]:
    return {key: count for (first, key), count in sorted(counts.items()) if first == head}


def _unit_stats(unit_stats: UnitStats) -> JsonObject:
    return {
        "orders": dict(sorted(unit_stats.orders.items())),
        "inflicted": round(unit_stats.inflicted, _PLACES),
        "lost": unit_stats.lost,
        "destroyed": unit_stats.destroyed,
    }
