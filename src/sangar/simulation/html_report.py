"""The report: one page, with no script and nothing from elsewhere."""

from functools import cache
from pathlib import Path

from jinja2 import Environment, StrictUndefined, Template

from sangar import catalog
from sangar.drawing.svg import Markup
from sangar.i18n import Wording
from sangar.simulation import charts
from sangar.simulation.text_report import TextReport
from sangar.simulation.totals import Series, Totals

NEUTRAL = "#9a8f72"

_HERE = Path(__file__).parent
_STYLES = _HERE.parent / "web" / "styles" / "report.css"


def report(totals: Totals, words: Wording, stylesheet: str | None = None) -> str:
    """The report as HTML, with its styles inline.

    A server whose policy forbids that gives the address of `web/styles/report.css` instead.
    """
    first, *others = (TextReport(totals, words, series) for series in totals.series)
    return _template().render(
        words=first.words,
        text=first,
        variants=others,
        pictures=_Pictures(first),
        game=words(catalog.GAMES[totals.first.game.id].title),
        stylesheet=stylesheet,
        styles=_STYLES.read_text("utf-8"),
    )


@cache
def _template() -> Template:
    jinja = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    return jinja.from_string((_HERE / "report.html").read_text("utf-8"))


class _Pictures:
    def __init__(self, text: TextReport) -> None:
        self._text, self._series, self._words = text, text.series, text.words
        self._colours = self._series.simulation.colours(self._series.game)

    def colour(self, side: str | None) -> str:
        return self._colours.get(side or "", NEUTRAL)

    def results(self) -> Markup:
        ends = self._text.ends()
        return charts.shares([(self._series.share(end).value, self.colour(end)) for end in ends])

    def points(self, series: Series) -> Markup:
        side = series.sides[0]
        return charts.whisker(series.measures().points[side], 0, 1, 0.5, self.colour(side))

    def margins(self) -> Markup:
        first, second = self._series.sides
        return charts.histogram(
            [outcome.score[first] - outcome.score[second] for outcome in self._series.outcomes],
            lambda lead: self.colour(first if lead > 0 else second if lead < 0 else None),
            self._words("sim.chart.margins", side=first),
        )

    def lengths(self) -> Markup:
        turns = [outcome.turns for outcome in self._series.outcomes]
        return charts.histogram(turns, lambda _: NEUTRAL, self._words("sim.chart.lengths"))

    def losses(self, side: str) -> Markup:
        lost = [outcome.losses[side] for outcome in self._series.outcomes]
        label = self._words("sim.of-side", what=self._text.lost(), side=side)
        return charts.histogram(lost, lambda _: self.colour(side), label)

    def inflicted(self, series: Series, side: str) -> list[Markup]:
        """A bar for each of the side's units, on one scale for both sides."""
        done = {id: unit_stats.inflicted for id, unit_stats in series.stats.units.items()}
        most = max(done.values(), default=0) or 1
        ids = [id for id, unit in series.units.items() if unit.side == side]
        return [charts.bar(done.get(id, 0) / most, self.colour(side)) for id in ids]

    def battlefield(self) -> Markup:
        series = self._series
        ground = catalog.GAMES[series.game.id].board.picture(series.game)
        return charts.battlefield(
            series.simulation.battlefield(series.game, ground),
            series.stats.losses_at,
            self._colours,
            series.simulation.POINT_RADIUS,
            self._words("sim.title.map"),
        )
