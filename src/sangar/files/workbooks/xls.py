"""Old Excel workbooks, read by python-calamine in a process of its own.

It allocates a sheet's whole rectangle before any limit can be applied: 1 GB for a file of 6 KB.
"""

import json
import subprocess
import sys
from pathlib import Path

from sangar.core import InvalidFile
from sangar.files.workbooks.grid import LARGEST_UNPACKED, MOST_CELLS, Budget, Grid, Merge, too_large

_SECONDS = 20
_SCRIPT = Path(__file__).with_name("xls_process.py")
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")


def read(content: bytes, budget: Budget) -> list[Grid]:
    if _ENCRYPTED in content:
        raise InvalidFile.because(budget.name, "file.password")
    command = [sys.executable, "-P", str(_SCRIPT), str(MOST_CELLS), str(LARGEST_UNPACKED)]
    done = subprocess.run(command, input=content, capture_output=True, timeout=_SECONDS)
    found = json.loads(done.stdout) if done.returncode == 0 else "too-much"
    if found == "too-much":
        raise too_large(budget.name)
    if isinstance(found, str):
        code = "file.password" if found == "password" else "file.not-spreadsheet"
        raise InvalidFile.because(budget.name, code)
    return [
        Grid(title, hidden, False, rows, [Merge(*start, *end) for start, end in merges])
        for title, hidden, rows, merges in found
    ]
