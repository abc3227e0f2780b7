"""Writing a table that Excel opens."""

import csv
import io
from collections.abc import Sequence
from typing import Literal, TypeAlias

from sangar.files.sheets import FORMULA
from sangar.files.spelling import one_line
from sangar.i18n import Wording

Kind: TypeAlias = Literal["csv", "xlsx"]
Cells: TypeAlias = Sequence[Sequence[str | int]]


def write_table(title: str, rows: Cells, words: Wording, kind: Kind) -> bytes:
    """A file whose first row is the header. Text stays text, whatever it starts with."""
    rows = [[one_line(cell) if isinstance(cell, str) else cell for cell in row] for row in rows]
    return _csv(rows, words) if kind == "csv" else _xlsx(title, rows)


def _csv(rows: Cells, words: Wording) -> bytes:
    # Excel needs the BOM to see UTF-8, and ignores it after a `sep=` line. So the separator is
    # the one that Excel expects in the reader's language.
    text = io.StringIO()
    csv.writer(text, delimiter=words("file.separator")).writerows(
        [f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell for cell in row]
        for row in rows
    )
    return text.getvalue().encode("utf-8-sig")


def _xlsx(title: str, rows: Cells) -> bytes:
    from openpyxl import Workbook  # slow to import, and most commands never need it
    from openpyxl.styles import Font

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = title, "A2"
    for row in rows:
        sheet.append([None if cell == "" else cell for cell in row])
    for column in sheet.columns:
        column[0].font = Font(bold=True)
        widest = max(len(str(cell.value or "")) for cell in column)
        sheet.column_dimensions[column[0].coordinate.rstrip("1")].width = widest + 3
        for cell in column:
            if isinstance(cell.value, str):
                cell.data_type, cell.number_format = "s", "@"
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()
