"""Playing many games between bots, and reporting on them.

`Batch.of` describes the games, `results` plays them, and `Totals.add` counts each one. At any
point `report`, `as_json` and `as_csv` give the totals so far.
"""

from sangar.simulation.batch import Batch, Variant
from sangar.simulation.exports import as_csv, as_json
from sangar.simulation.html_report import report
from sangar.simulation.runner import results
from sangar.simulation.single_game import Result
from sangar.simulation.totals import Totals

__all__ = ["Batch", "Result", "Totals", "Variant", "as_csv", "as_json", "report", "results"]
