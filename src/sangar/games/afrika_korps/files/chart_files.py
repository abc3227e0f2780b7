"""Finding, reading and writing the combat charts, the terrain costs and the modifiers."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import NamedTuple

from sangar.core import InvalidFile, JsonObject
from sangar.files import tables
from sangar.files.faults import Faults, Place, note_ignored
from sangar.files.reading import SPREADSHEETS, files_in
from sangar.files.spreadsheets import Sheet
from sangar.files.tables import sheet_place
from sangar.files.tables.header import MOST_COLUMNS
from sangar.files.tables.vocabulary import has_word, whole_number
from sangar.files.user_text import hint, nearest, quoted
from sangar.games.afrika_korps.files.spreadsheets import (
    DATA,
    TABLES,
    Inline,
    Row,
    band,
    id_of,
    inline_rows,
    layout_of,
    sheet_rows,
    sheets_of,
    spellings,
)
from sangar.games.afrika_korps.rules.charts import POINT, RESULTS, Chart, Charts
from sangar.games.afrika_korps.rules.pieces import MOBILITIES, Mobility
from sangar.games.afrika_korps.rules.terrain import SURCHARGES

_USUAL = (".csv", ".xlsx")
_SHAPES = ("assault", "terrain", "modifiers")
"""One table of each layout."""


class ChartSource(NamedTuple):
    table: str
    file: str
    header: tables.Header


def table_named(name: str) -> str | None:
    """The table that a file's stem or a sheet's title names, in any spelling."""
    return id_of("chart", TABLES, re.sub(r"(?i)(\.csv|\.xlsx)$", "", name))


def table_by_header(sheets: Sequence[Sheet]) -> str | None:
    """The table that the sheets' header matches. The assault chart is told by its rolls."""
    for table in _SHAPES:
        layout = layout_of(table)
        header = tables.best_header(sheets, layout)
        if header and header.fit > (True, 1):
            key = header.ids.index(layout.keys[0])
            rolls = [n or 0 for line in header.below for n in band(line.cell(key)) or ()]
            return "direct-fire" if table == "assault" and max(rolls, default=0) > 6 else table
    return None


def charts_in_sheets(
    file: str, sheets: Sequence[Sheet], named: str | None, *, by_shape: bool = False
) -> list[ChartSource]:
    """The charts in one file. A sheet's title names its table; failing that, `named` does."""
    faults, found = Faults(file), dict[str, ChartSource]()
    groups = [sheets] if sheets and sheets[0].is_csv else [[sheet] for sheet in sheets]
    for group in groups:
        sheet = group[0]
        titled = None if named and sheet.is_alone else table_named(sheet.title)
        table = titled or named or (table_by_header(group) if by_shape else None)
        header = tables.best_header(group, layout_of(table)) if table else None
        if titled and sheet.lines and (header is None or header.missing):
            raise tables.no_header(file, group, layout_of(titled))
        if table and header and not header.missing and table not in found:
            found[table] = ChartSource(table, file, header)
        elif not sheet.is_alone or sheet.is_hidden:
            tables.check_unread(sheet, [*map(layout_of, _SHAPES)], faults)
    if named and named not in found:
        raise tables.no_header(file, sheets, layout_of(named))
    faults.raise_any()
    return list(found.values())


def charts_in_folder(folder: Path) -> list[ChartSource]:
    is_file = os.path.isfile(folder)  # noqa: PTH113 (unlike Path.is_file, it never raises)
    paths = [folder] if is_file else files_in(folder, *SPREADSHEETS, ".txt")
    faults, named = Faults(str(folder)), dict[str, Path]()
    others = []
    for path in sorted(paths, key=lambda path: path.suffix.lower() not in _USUAL):
        table = table_named(path.stem)
        if table is None:
            others.append(path)
        elif (first := named.setdefault(table, path)) != path:
            if first.suffix.lower() in _USUAL and path.suffix.lower() not in _USUAL:
                note_ignored(str(path), "", "ak.sheet.exported", other=quoted(first.name))
            else:
                faults.add(quoted(path.name), "ak.file.twice", word=table)
    faults.raise_any()
    sources = [
        s for t, path in named.items() for s in charts_in_sheets(str(path), sheets_of(path), t)
    ]
    sources += [source for path in others for source in _in_other_file(path, faults)]
    found = _one_each(sources, named, faults)
    if not found and not faults.found:
        faults.add("", "ak.file.no-charts", files=[f"{table}.csv" for table in TABLES])
    faults.raise_any()
    return found


def _one_each(
    sources: Sequence[ChartSource], named: dict[str, Path], faults: Faults
) -> list[ChartSource]:
    """One source for each table. A file named after the table wins over a sheet."""
    found: dict[str, ChartSource] = {}
    for source in sources:
        table, file, header = source
        if table in named and str(named[table]) != file:
            place = tables.sheet_place(header.sheet)
            note_ignored(file, place, "ak.sheet.exported", other=quoted(named[table].name))
        elif found.setdefault(table, source) is not source:
            faults.add(quoted(Path(file).name), "ak.file.twice", word=table)
    return list(found.values())


def _in_other_file(path: Path, faults: Faults) -> list[ChartSource]:
    """The charts in a file not named after a table. A chart in an unnamed sheet is a fault."""
    names = [name for table in TABLES for name in spellings("chart", table)]
    if not has_word(path.stem, "file.words.aside", "file.words.note"):
        try:
            sheets = sheets_of(path)
        except InvalidFile:
            if path.suffix.lower() != ".txt":
                raise
            sheets = []
        if any(table_named(sheet.title) for sheet in sheets if sheet.lines):
            return charts_in_sheets(str(path), sheets, None)
        if close := nearest(path.stem, names, likeness=0.8):
            faults.add(quoted(path.name), "file.did-you-mean", word=close + path.suffix)
        elif table_by_header(sheets):
            faults.add(quoted(path.name), "ak.sheet.unnamed-chart", files=[*TABLES])
    note_ignored(str(path), "", "ak.sheet.no-chart")
    return []


_COST = re.compile(r"([0-9]{1,2} +(?=[1-5]/))?[0-9]{1,2}(/[1-9]|\.[0-9]{1,20})?|\.[0-9]{1,20}")
_SCIENTIFIC = re.compile(r"[0-9](\.[0-9]{1,20})?[eE][+-]?0?[01]")
_FRACTIONS = str.maketrans({"½": " 1/2", "⅓": " 1/3", "⅔": " 2/3", "⅙": " 1/6", "⅚": " 5/6"})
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
    charts = Charts(blank, blank, blank, {}, {})
    for table in TABLES:
        charts = read_chart_file(DATA / f"{table}.csv", table, charts)
    return charts


def read_folder(folder: Path, charts: Charts | None = None) -> Charts:
    """The charts, with those replaced that the folder, or the one workbook, has a table for."""
    return read_found(charts_in_folder(folder), charts or built_in())


def read_chart_file(path: Path, table: str, charts: Charts) -> Charts:
    return read_found(charts_in_sheets(str(path), sheets_of(path), table), charts)


def read_found(sources: Iterable[ChartSource], charts: Charts) -> Charts:
    for table, file, header in sources:
        faults = Faults(file)
        place = "" if header.sheet.is_alone else sheet_place(header.sheet)
        charts = _replaced(
            charts, table, sheet_rows(header, layout_of(table), faults), faults, place
        )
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


def _replaced(
    charts: Charts, table: str, rows: Sequence[Row], faults: Faults, place: Place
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


def _chart(dice: int, rows: Sequence[Row], faults: Faults, place: Place) -> Chart:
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
        for roll in _rolls(row, dice):
            if roll in results:
                row.fault("roll", "ak.file.twice", word=roll)
            results[roll] = tuple(_result(row, heading) for _, heading in sorted(columns.items()))
    if missing := [roll for roll in range(dice, 6 * dice + 1) if roll not in results]:
        faults.add(place, "ak.file.chart-rolls", rolls=missing)
    return Chart(dice, tuple(sorted(columns)), dict(sorted(results.items())))


def _rolls(row: Row, dice: int) -> range:
    """The rolls that a row covers. In a sheet it may be several, such as "2-4" or "11+"."""
    ends = None if row.is_inline else band(row.text("roll"))
    if ends and ends[0] != ends[1]:
        low, high = dice if ends[0] is None else ends[0], 6 * dice if ends[1] is None else ends[1]
        if dice <= low <= high <= 6 * dice:
            return range(low, high + 1)
    roll = row.number("roll", dice, 6 * dice)
    # A roll that was just refused is only a stand-in.
    return range(roll, roll + (roll == whole_number(row.text("roll"))))


def _result(row: Row, heading: str) -> str:
    if not row.text(heading) or id_of("result", ["no-effect"], row.text(heading)):
        return "-"
    return row.choice(heading, RESULTS) or "-"


def _named(rows: Sequence[Row], column: str, known: Mapping[str, object]) -> dict[str, Row]:
    """The rows by name. With nothing `known`, as for the built-in table, any name is allowed."""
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
    text = row.text(column).removeprefix("+").replace(",", ".").translate(_FRACTIONS) or "0"
    found = _COST.fullmatch(text.strip()) or _SCIENTIFIC.fullmatch(text)
    cost = sum(map(Fraction, found[0].split()), Fraction(0)) if found else Fraction(-1)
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
