"""Many games between bots, and what they show.

`Batch.of` says which games, `results` has them played, and `Totals.add` counts each one. At any
point `report`, `as_json` and `as_csv` tell of the totals so far.
"""

from sangar.simulation.batch import Batch, Variant
from sangar.simulation.playing import Result
from sangar.simulation.records import as_csv, as_json
from sangar.simulation.reporting import report
from sangar.simulation.running import results
from sangar.simulation.totals import Totals

__all__ = ["Batch", "Result", "Totals", "Variant", "as_csv", "as_json", "report", "results"]
