import io

import pytest
from openpyxl import load_workbook

from sangar.files import tables
from sangar.files.spreadsheets import read_sheets, write_table
from sangar.files.tables.vocabulary import Vocabulary, whole_number, yes_or_no
from sangar.files.workbooks.grid import MOST_ROWS
from sangar.i18n import Wording
from tests.files.refusals import refusal
from tests.files.workbooks import archive, with_sheet_edited, workbook

COLUMNS = {"type": ["type", "tipo"], "range": ["range", "alcance"], "steps": ["steps"]}
LABELS = {id: id for id in COLUMNS}
ROWS = [["type", "range"], ["Cañón", 8]]
SHEET = workbook(Guns=ROWS)


class Guns(tables.Layout):
    keys = ("type", "range")
    headings = Vocabulary(COLUMNS)
    words = Vocabulary({"gun": ["gun", "cañón"]})
    labels = LABELS


def rows_of(content):
    first, *_ = tables.find_tables("guns", read_sheets("guns", content), Guns())
    return tables.read_table("guns", first, Guns()).rows


def read(content):
    return [dict(row.cells) for row in rows_of(content)]


SAVED = {
    "commas": "type,range\nCañón,8\n".encode(),
    "semicolons in cp1252": "Tipo;Alcance\r\nCañón;8\r\n".encode("cp1252"),
    "tabs in UTF-16": "TYPE\tRANGE\r\nCañón\t8".encode("utf-16"),
    "a BOM and old Mac lines": "type,range\rCañón,8\r".encode("utf-8-sig"),
    "a stated separator": "sep=:\ntype:range\nCañón:8".encode(),
    "a title, blank rows and columns": "Guns, 1941;;\n\n;type;;range\n;;;\n;Cañón;;8\n".encode(),
    "quotes and spaces": '"type", "Range (hexes)"\n "Cañón", 8\u00a0\n'.encode(),
    "a repeated header": "type,range\ntype,range\nCañón,8".encode(),
    "a workbook": SHEET,
    "a later sheet": workbook(Notes=[["Read me"]], Guns=[[], ["Guns"], *ROWS]),
    "the open sheet": workbook(Old=[ROWS[0], ["Mortar", 1]], New=ROWS, opened=1),
    "a hidden sheet": workbook(Old=[ROWS[0], ["Mortar", 1]], New=ROWS, hidden=["Old"], opened=1),
    "a misstated size": with_sheet_edited(SHEET, b'ref="A1:B2"', b'ref="A1:A1"'),
    "a number with decimals": with_sheet_edited(SHEET, b"<v>8</v>", b"<v>8.0</v>"),
    "a formula": with_sheet_edited(SHEET, b"<v>8</v>", b"<f>4+4</f><v>8</v>"),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_table_reads_the_same_however_it_was_saved(way):
    assert read(SAVED[way]) == [{"type": "Cañón", "range": "8"}]


def test_other_columns_are_left_out_and_short_rows_are_filled():
    assert read(b"type,range,Notes\ngun") == [{"type": "gun", "range": ""}]


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    text = b'Title\n\ntype,range\n"two\nlines",1\n\ngun,2\n'
    assert [str(row.place) for row in rows_of(text)] == [
        "row 4",
        "row 6",
    ]
    book = workbook(Notes=[], Guns=[[], *ROWS])
    assert str(rows_of(book)[0].place) == "sheet “Guns”, row 3"


REFUSED = {
    "guns: It is empty": b" \n\n",
    "No header was found. One row must name the columns type and range": b"gun,8",
    "row 2: The header lacks the column range": b"Guns\ntype;steps",
    "row 1: More than one column stands for “type”": b"type,tipo,range",
    "“stpes” looks like “steps”": b"type,range,stpes",
    "row 3: A quotation mark opens": b'type,range\ngun,8\n"mortar,2\ngun,3\n',
    "row 2: “3” is beyond the last column": b"type,range\ngun,8,3",
    "200 columns": b"type,range" + b"," * 300 + b"steps",
    "damaged, or": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(100),
    "or .ods file": archive({"mimetype": "x", "content.xml": "<x/>"}),
    "is not a .csv": b"\x89PNG\r\n\x1a\n\0\0",
    "not a .csv": archive({"word/document.xml": "<x/>"}),
    "damaged": SHEET[:-200],
    "is damaged": with_sheet_edited(SHEET, b"</sheetData>", b"<"),
    "limit of 2 MB": b"x" * 2_000_001,
    "Unpacked, it is larger than the limit of 5 MB": archive({"xl/a.xml": bytes(6_000_000)}),
    "5000 rows": b"type,range\n" + b"gun,8\n" * MOST_ROWS,
    "It holds too much": b"type,range" + b"\n" * 200_000,
    "short cells": b"type,range\n" + b"x" * 200_000,
    "holds too much": with_sheet_edited(SHEET, b'<row r="2"', b'<row r="999999999999"'),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_file_that_cannot_be_read_whole_is_refused_with_its_cause(cause):
    [line] = refusal(read, REFUSED[cause])
    assert cause in line


@pytest.mark.parametrize(
    ("cell", "number"),
    [
        ("2", 2),
        ("2.0", 2),
        ("2,00", 2),
        ("2.00E+00", 2),
        ("2E+01", None),
        ("−1", -1),
        ("2.5", None),
        ("1.000", None),
        ("", None),
    ],
)
def test_a_whole_number_may_have_empty_decimals_unless_they_could_be_thousands(cell, number):
    assert whole_number(cell) == number


def test_yes_and_no_are_read_in_either_language():
    assert {yes_or_no(word) for word in ("Yes", "SÍ", "si", "X", "VERDADERO", "1.0", "✓")} == {True}
    assert {yes_or_no(word) for word in ("No", "FALSO", "False", "0", "-", "")} == {False}
    assert {yes_or_no(word) for word in ("maybe", "2", "-1", "?")} == {None}


def test_csv_is_written_as_excel_expects_it_in_each_language():
    rows = [["Líder", "n"], ["=1+1", -2]]
    assert write_table("T", rows, Wording("en"), "csv").decode() == "\ufeffLíder,n\r\n'=1+1,-2\r\n"
    assert write_table("T", rows, Wording("es"), "csv").decode() == "\ufeffLíder;n\r\n'=1+1;-2\r\n"


def test_a_written_workbook_holds_text_and_never_a_formula():
    content = write_table("T", [["a", "b", "c"], ["=1+1", "#N/A", 2]], Wording("en"), "xlsx")
    cells = load_workbook(io.BytesIO(content))["T"][2]
    assert [(c.value, c.data_type) for c in cells] == [("=1+1", "s"), ("#N/A", "s"), (2, "n")]
