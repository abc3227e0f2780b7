"""The three combat charts, the terrain costs and the modifiers."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from pathlib import Path

from sangar.afrika_korps.reading.tables import DATA, Inline, Row, file_rows, inline_rows
from sangar.afrika_korps.reading.vocabulary import meant, spellings
from sangar.afrika_korps.rules.charts import POINT, RESULTS, Chart, Charts
from sangar.afrika_korps.rules.pieces import MOBILITIES, Mobility
from sangar.afrika_korps.rules.terrain import SURCHARGES
from sangar.core import JsonObject
from sangar.files.content import SPREADSHEETS, files_in
from sangar.files.faults import Faults
from sangar.files.spelling import hint, nearest, quoted
from sangar.files.spreadsheet import MOST_COLUMNS, whole_number

TABLES: Mapping[str, tuple[str, ...]] = {
    "direct-fire": ("roll",),
    "bombardment": ("roll",),
    "assault": ("roll",),
    "terrain": ("terrain", *MOBILITIES),
    "modifiers": ("modifier", "value"),
}
"""Each table's name, and its named columns. A combat chart's others are strengths."""
_SUFFIXES = (".csv", ".xlsx")
_COST = re.compile(r"[0-9]{1,2}(/[1-9]|\.[0-9]{1,20})?")
_ROUNDING = Fraction(1, 200)
"""How far a cost may be from a sixth, since a spreadsheet holds 2/3 as 0.67 or 0.6666667."""
_AT_LEAST = {
    "morale-demoralises-by": 1,
    "leader-move": 0,
    "loading-cost": 0,
    "spotting-concealed": 0,
    "spotting-per-level": 0,
}


@cache
def built_in() -> Charts:
    blank = Chart(0, (), {})
    return read_folder(DATA, Charts(blank, blank, blank, {}, {}))


def read_folder(folder: Path, charts: Charts | None = None) -> Charts:
    """The charts, with those replaced that the folder has a file for."""
    charts, faults = charts or built_in(), Faults(str(folder))
    found: dict[str, Path] = {}
    names = [name for table in TABLES for name in spellings("chart", table)]
    for path in _sheets_in(folder):
        if table := table_named(path):
            if found.setdefault(table, path) != path:
                faults.add(quoted(path.name), "ak.file.twice", word=table)
        elif close := nearest(path.stem, names, likeness=0.8):
            faults.add(quoted(path.name), "file.did-you-mean", word=close + path.suffix)
    if not found:
        faults.add("", "ak.file.no-charts", files=[f"{table}.csv" for table in TABLES])
    faults.raise_any()
    for table, path in found.items():
        charts = read_chart_file(path, table, charts)
    return charts


def table_named(path: Path) -> str | None:
    """The table that a file is named after, however the name is typed."""
    return meant("chart", TABLES, re.sub(r"(?i)(\.csv|\.xlsx)$", "", path.stem))


def read_chart_file(path: Path, table: str, charts: Charts) -> Charts:
    faults = Faults(str(path))
    rows = file_rows(path, faults, TABLES[table], required=TABLES[table][:1])
    charts = _replaced(charts, table, rows, faults, "")
    faults.raise_any()
    return charts


def read_inline(tables: Mapping[str, Inline], faults: Faults) -> Charts:
    charts = built_in()
    for table, inline in tables.items():
        place = f"charts.{quoted(table)}"
        if table in TABLES:
            columns = TABLES[table] if len(TABLES[table]) > 1 else None
            rows = inline_rows(inline, faults, place, columns)
            charts = _replaced(charts, table, rows, faults, place)
        else:
            faults.add(place, "file.unknown-key", hint=hint(table, TABLES))
    return charts


def write_inline(charts: Charts) -> JsonObject:
    return {
        "direct-fire": _chart_rows(charts.direct_fire),
        "bombardment": _chart_rows(charts.bombardment),
        "assault": _chart_rows(charts.assault),
        "terrain": [_cost_row(terrain, costs) for terrain, costs in charts.costs.items()],
        "modifiers": [{"modifier": name, "value": value} for name, value in charts.values.items()],
    }


def _chart_rows(chart: Chart) -> list[JsonObject]:
    headings = [str(column) for column in chart.columns]
    return [
        {"roll": roll, **dict(zip(headings, results, strict=True))}
        for roll, results in chart.rows.items()
    ]


def _cost_row(terrain: str, costs: Mapping[Mobility, int]) -> JsonObject:
    row = {"terrain": terrain}
    for mobility, cost in costs.items():
        row[mobility] = str(Fraction(cost, POINT))
    return row


def _sheets_in(folder: Path) -> list[Path]:
    """One in another format counts, unless it is only the source of a file beside it."""
    usual = files_in(folder, *_SUFFIXES)
    named = {None, *map(table_named, usual)}
    others = files_in(folder, *SPREADSHEETS, ".txt")
    return usual + [path for path in others if table_named(path) not in named]


def _replaced(
    charts: Charts, table: str, rows: Sequence[Row], faults: Faults, place: str
) -> Charts:
    if table == "terrain":
        return charts._replace(costs=_costs(charts.costs, rows))
    if table == "modifiers":
        return charts._replace(values=_values(charts.values, rows))
    if table == "assault":
        return charts._replace(assault=_chart(1, rows, faults, place))
    if table == "direct-fire":
        return charts._replace(direct_fire=_chart(2, rows, faults, place))
    return charts._replace(bombardment=_chart(2, rows, faults, place))


def _chart(dice: int, rows: Sequence[Row], faults: Faults, place: str) -> Chart:
    headings = dict.fromkeys(heading for row in rows for heading in row.cells if heading != "roll")
    if len(headings) > MOST_COLUMNS:
        faults.add(place, "file.too-many-columns", most=MOST_COLUMNS)
        return Chart(dice, (), {})
    columns = {whole_number(heading.removesuffix("+")) or 0: heading for heading in headings}
    if not columns or min(columns) < 1 or len(columns) < len(headings):
        faults.add(place, "ak.file.chart-columns")
        return Chart(dice, (), {})
    results: dict[int, tuple[str, ...]] = {}
    for row in rows:
        roll = row.number("roll", dice, 6 * dice)
        if roll != whole_number(row.text("roll")):  # already reported, and only a stand-in
            continue
        if roll in results:
            row.fault("roll", "ak.file.twice", word=roll)
        results[roll] = tuple(_result(row, heading) for _, heading in sorted(columns.items()))
    if missing := [roll for roll in range(dice, 6 * dice + 1) if roll not in results]:
        faults.add(place, "ak.file.chart-rolls", rolls=missing)
    return Chart(dice, tuple(sorted(columns)), dict(sorted(results.items())))


def _result(row: Row, heading: str) -> str:
    if not row.text(heading):
        return "-"
    return row.choice(heading, RESULTS) or "-"


def _named(rows: Sequence[Row], column: str, known: Mapping[str, object]) -> dict[str, Row]:
    """The built-in table, read when nothing is `known` yet, says which names there are."""
    named: dict[str, Row] = {}
    for row in rows:
        name = row.choice(column, known) if known else row.text(column)
        if name in named:
            row.fault(column, "ak.file.twice", word=name)
        if name:
            named[name] = row
    return named


def _costs(
    old: Mapping[str, Mapping[Mobility, int]], rows: Sequence[Row]
) -> dict[str, Mapping[Mobility, int]]:
    costs = dict(old)
    for terrain, row in _named(rows, "terrain", old).items():
        least = 0 if terrain in SURCHARGES else 1
        given = {m: _sixths(row, m, least) for m in MOBILITIES if row.cells.get(m)}
        costs[terrain] = {**old.get(terrain, {}), **given}
    return costs


def _sixths(row: Row, column: str, least: int) -> int:
    text = row.text(column).removeprefix("+").replace(",", ".") or "0"
    cost = Fraction(text) if _COST.fullmatch(text) else Fraction(-1)
    sixths = round(cost * POINT)
    if abs(cost - Fraction(sixths, POINT)) > _ROUNDING or sixths < least:
        row.fault(column, "ak.file.bad-cost", word=quoted(row.cells[column]))
    return max(sixths, least)


def _values(old: Mapping[str, int], rows: Sequence[Row]) -> dict[str, int]:
    values = dict(old)
    for name, row in _named(rows, "modifier", old).items():
        if row.cells.get("value"):
            values[name] = row.number("value", _AT_LEAST.get(name, -40), 40)
    if values["anti-tank-step-on"] > (limit := values["anti-tank-destroys-on"]):
        rows[0].faults.add("anti-tank-step-on", "file.at-most", limit=limit)
    return values
