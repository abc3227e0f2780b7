"""The script that `xls.py` runs: a workbook on standard input, and its sheets as JSON out."""

import io
import json
import sys
from contextlib import suppress

import python_calamine as calamine

MEMORY = 300_000_000


def sheets(content: bytes, cells: int, letters: int) -> list[object] | str:
    book = calamine.load_workbook(io.BytesIO(content))
    found: list[object] = []
    for about in book.sheets_metadata:
        if about.typ != calamine.SheetTypeEnum.WorkSheet:
            continue
        sheet = book.get_sheet_by_name(about.name, load_merged_cells=True)
        bottom, right = sheet.end or (0, 0)
        if (cells := cells - (bottom + 1) * (right + 1)) < 0:
            return "too-much"
        values = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        rows = [[getattr(cell, "value", cell) for cell in row] for row in values]
        letters -= sum(len(cell) for row in rows for cell in row if isinstance(cell, str))
        if letters < 0:
            return "too-much"
        hidden = about.visible != calamine.SheetVisibleEnum.Visible
        found.append([about.name, hidden, rows, sheet.merged_cell_ranges])
    return found


def main() -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError, OSError):  # macOS may refuse
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    try:
        found = sheets(sys.stdin.buffer.read(), int(sys.argv[1]), int(sys.argv[2]))
    except calamine.PasswordError:
        found = "password"
    except MemoryError:
        found = "too-much"
    except BaseException:  # a panic in Rust is no Exception
        found = "damaged"
    json.dump(found, sys.stdout, default=str)


if __name__ == "__main__":
    main()
