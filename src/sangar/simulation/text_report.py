"""A series of games as sentences and tables, for both the terminal and the HTML report."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from sangar import catalog
from sangar.i18n import Wording
from sangar.i18n.rulebook import read_rulebook
from sangar.interfaces.views import TextTable
from sangar.simulation import intervals
from sangar.simulation.intervals import Estimate
from sangar.simulation.single_game import UnitStats
from sangar.simulation.totals import DRAW, Measures, Series, Totals

MOST_SEEDS_NAMED = 3
MOST_VERBS_NAMED = 3


class TextReport:
    def __init__(self, totals: Totals, words: Wording, series: Series | None = None) -> None:
        self.totals = totals
        self.series = series or totals.first
        self.words = catalog.wording_for(self.series.game, words, ids=True)

    def title(self) -> str:
        game = self.series.game
        return self.words.text(game.document["title"]) or self.words(catalog.GAMES[game.id].title)

    def name(self, side: str) -> str:
        return self.words.names["side"][side]

    def introduction(self) -> list[str]:
        series, words = self.series, self.words
        players = [words("sim.player", side=side, bot=bot) for side, bot in series.bots.items()]
        lines = [words("sim.played", games=series.games, players=players)]
        if series.label:
            lines.append(words("sim.changed", changes=series.label))
        return lines

    def length(self) -> str:
        series = self.series
        orders = round(series.per_game(series.stats.orders.total()))
        return self.words("sim.length", turns=self.amount(series.measures().turns), orders=orders)

    def seeds(self) -> str:
        outcomes = self.series.outcomes
        return self.words("sim.seeds", first=str(outcomes[0].seed), last=str(outcomes[-1].seed))

    def verdict(self) -> str:
        """The sentence that says whether a side is ahead."""
        series, words = self.series, self.words
        side, points = max(series.measures().points.items(), key=lambda item: item[1].value)
        code = "sim.verdict.ahead" if (points.low or 0) > 0.5 else "sim.verdict.open"
        return words(code, side=side, share=points.value, low=points.low, high=points.high)

    def warnings(self) -> Iterator[str]:
        """The warnings for the whole batch."""
        totals, words = self.totals, self.words
        if not totals.complete:
            yield words(
                "sim.warning.cut-short", some=self.series.games, all=len(totals.batch.seeds)
            )
        outcomes = [outcome for series in totals.series for outcome in series.outcomes]
        if seeds := [str(outcome.seed) for outcome in outcomes if outcome.result is None]:
            yield words(
                "sim.warning.unfinished",
                games=len(seeds),
                orders=totals.batch.most_orders,
                seeds=_first_few(seeds),
            )
        for side, bot in self.series.bots.items():
            if seeds := [str(outcome.seed) for outcome in outcomes if outcome.failures[side]]:
                count = sum(series.failures(side) for series in totals.series)
                yield words(
                    "sim.warning.failures", bot=bot, side=side, count=count, seeds=_first_few(seeds)
                )

    def ends(self) -> dict[str | None, str]:
        """What each result is called."""
        first, second = self.series.sides
        named: dict[str | None, str] = {
            first: self.words("sim.end.wins", side=first),
            DRAW: self.words("sim.end.draws"),
        }
        if self.series.ends[None]:
            named[None] = self.words("sim.end.unfinished")
        return named | {second: self.words("sim.end.wins", side=second)}

    def results(self) -> TextTable:
        series = self.series
        rows = [
            [label, str(series.ends[result]), self.percent(series.share(result))]
            for result, label in self.ends().items()
        ]
        for side in series.sides if any(end.level for end in series.outcomes) else ():
            label, wins = self.words("sim.end.major", side=side), series.major_wins(side)
            rows.append([label, str(wins), self.percent(intervals.share(wins, series.games))])
        return self._table("results", ["", *self._columns("games", "share")], rows)

    def averages(self) -> TextTable:
        series, words = self.series, self.words
        points, score, losses, _ = series.measures()
        rows = [
            [words("sim.column.points"), *map(self.percent, points.values())],
            [words("sim.column.score"), *map(self.amount, score.values())],
            [self.lost(), *map(self.amount, losses.values())],
        ]
        return self._table("averages", ["", *map(self.name, series.sides)], rows)

    def comparison(self) -> TextTable:
        """The table that compares this variant with the first."""
        series, words = self.series, self.words
        was, now = self.totals.first.measures(), series.measures()
        changes = series.changes_from(self.totals.first)

        def row(label: str, of: Callable[[Measures], Estimate], scale: int = 1) -> list[str]:
            show = self.amount if scale == 1 else self.percent
            values = [show(Estimate(of(each).value, None, None)) for each in (was, now)]
            value, *ends = [self._signed(n * scale) for n in of(changes) if n is not None]
            with_unit = value if scale == 1 else words("word.percent", number=value)
            change = self._ranged([with_unit, *ends])
            return [label, *values, change, words("sim.clear") if of(changes).excludes_zero else ""]

        def rows(name: str, what: str, scale: int = 1) -> Iterator[list[str]]:
            for side in series.sides:
                label = words("sim.of-side", what=what, side=side)
                yield row(label, partial(_of_side, name, side), scale)

        return TextTable(
            words("sim.title.variant", changes=series.label),
            ["", *self._columns("without", "with", "change"), ""],
            [
                next(rows("points", words("sim.column.points"), 100)),
                *rows("score", words("sim.column.score")),
                *rows("losses", self.lost()),
                row(words("sim.column.turns"), lambda measures: measures.turns),
            ],
        )

    def units(self, side: str) -> TextTable:
        series, words = self.series, self.words
        rows = []
        for id, unit in series.units.items():
            if unit.side == side:
                unit_stats = series.stats.units.get(id, UnitStats())
                orders = sorted(unit_stats.orders.items(), key=lambda item: (-item[1], item[0]))
                rows.append(
                    [
                        words.names["piece"][id],
                        self._each(unit_stats.inflicted) if unit.strength else "",
                        words("report.of", some=self._each(unit_stats.lost), all=unit.strength)
                        if unit.strength
                        else "",
                        words.percent(series.per_game(unit_stats.destroyed)),
                        " · ".join(f"{v} {self._each(n)}" for v, n in orders[:MOST_VERBS_NAMED]),
                    ]
                )
        header = self._columns("unit", "inflicted", "lost", "destroyed", "usual-orders")
        return TextTable(words("sim.title.units", side=side), header, rows)

    def orders(self) -> TextTable:
        counts, sides = self.series.stats.orders, self.series.sides
        verbs = {verb: sum(counts[side, verb] for side in sides) for _, verb in sorted(counts)}
        rows = [
            [verb, *(self._each(counts[side, verb]) for side in sides)]
            for verb in sorted(verbs, key=verbs.__getitem__, reverse=True)
        ]
        return self._table("orders", ["", *map(self.name, sides)], rows)

    def rules(self) -> TextTable:
        series, words = self.series, self.words
        book = read_rulebook(catalog.GAMES[series.game.id].folder / "rulebook", words.language)
        titles = {section.id: section.title for section in book.contents}
        rows = [
            [
                titles.get(rule, rule),
                self._each(count),
                words.percent(series.per_game(series.games_with[rule])),
            ]
            for rule, count in series.rules().most_common()
        ]
        return self._table("rules", ["", *self._columns("events", "in-games")], rows)

    def lost(self) -> str:
        return self.words(f"sim.lost.{self.series.simulation.STRENGTH}")

    def percent(self, estimate: Estimate) -> str:
        return self._ranged([self.words.percent(n) for n in estimate if n is not None])

    def amount(self, estimate: Estimate) -> str:
        """An estimate of a quantity that is never negative, with its interval."""
        return self._ranged([self.words.number(max(n, 0)) for n in estimate if n is not None])

    def _signed(self, value: float) -> str:
        digits = self.words.number(abs(value))
        return digits if digits == "0" else ("−" if value < 0 else "+") + digits

    def _ranged(self, parts: Sequence[str]) -> str:
        value, *ends = parts
        return self.words("sim.ranged", value=value, low=ends[0], high=ends[1]) if ends else value

    def _each(self, total: float) -> str:
        """A total as an average per game. A tiny one reads as "<0.01", and not as 0."""
        each = self.series.per_game(total)
        if 0 < each < 0.01:
            return "<" + self.words.number(0.01, 2)
        return self.words.number(each, 2 if each < 1 else 1)

    def _columns(self, *names: str) -> list[str]:
        return [self.words(f"sim.column.{name}") for name in names]

    def _table(self, name: str, header: Sequence[str], rows: Sequence[Sequence[str]]) -> TextTable:
        return TextTable(self.words(f"sim.title.{name}"), header, rows)


def _first_few(seeds: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(seeds))[:MOST_SEEDS_NAMED]


def _of_side(name: str, side: str, measures: Measures) -> Estimate:
    by_side: dict[str, Estimate] = getattr(measures, name)
    return by_side[side]
