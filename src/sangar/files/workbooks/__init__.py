"""The cells of an xlsx, ods or xls workbook, read within limits."""

import zipfile

from sangar.core import InvalidFile
from sangar.files.workbooks import ods, xls, xlsx
from sangar.files.workbooks.grid import Budget, Grid, unpacked

ZIP, XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def read_workbook(name: str, content: bytes) -> list[Grid]:
    """The workbook's sheets, the open one first."""
    budget = Budget(name)
    try:
        if content.startswith(XLS):
            grids = xls.read(content, budget)
        else:
            archive = unpacked(content, budget)
            is_ods = "content.xml" in zipfile.ZipFile(archive).namelist()
            grids = (ods if is_ods else xlsx).read(archive, budget)
    except InvalidFile:
        raise
    except Exception as error:  # the libraries let through whatever their parsers raise
        raise InvalidFile.because(name, "file.not-spreadsheet") from error
    for grid in grids:
        budget.spend(cells=sum(merge.size for merge in grid.merges))
    return sorted(grids, key=lambda grid: not grid.is_open)
