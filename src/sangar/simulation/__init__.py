"""Many games between bots, and what they show.

batch = Batch.of(document, games=200)
totals = Totals(batch)
for result in results(batch, stop=event):
    totals.add(result)
page = report(totals, words)
"""

from sangar.simulation.batch import Batch, Variant
from sangar.simulation.playing import Result
from sangar.simulation.records import as_csv, as_json
from sangar.simulation.reporting import report
from sangar.simulation.running import results
from sangar.simulation.totals import Totals

__all__ = ["Batch", "Result", "Totals", "Variant", "as_csv", "as_json", "report", "results"]
