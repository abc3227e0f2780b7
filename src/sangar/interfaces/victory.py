"""Victory conditions in words: how to win, how each one stands, and the end screen's rows."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from sangar.core.victory import Condition, Grading, Terms, VictoryRecord, times_scored
from sangar.i18n import Message, Wording
from sangar.interfaces.payloads import ConditionLayout, Standing, Summary
from sangar.interfaces.views import TextTable


def standings(
    conditions: Sequence[Condition], record: VictoryRecord, terms: Terms, turn: int
) -> list[Standing]:
    """How each condition stands, for a summary."""
    now = {id(condition): terms(condition) for condition in conditions}
    scored = times_scored(conditions, record, lambda condition: now[id(condition)])
    return [
        {
            "times": times,
            "closed": condition.is_closed(turn, times),
            "terms": [
                {"kind": term.kind, "have": term.have, "need": term.need, "met": term.met}
                for term in now[id(condition)]
            ],
        }
        for condition, times in zip(conditions, scored, strict=True)
    ]


def observed_conditions(conditions: Sequence[Condition], grading: Grading) -> list[str]:
    """A feature for each condition, where the position and the score do not tell how they stand."""
    wanted = grading.needs or any(condition.is_timed for condition in conditions)
    return [f"condition_{n}" for n in range(len(conditions))] if wanted else []


@dataclass(frozen=True)
class VictoryText:
    """Words one scenario's conditions and levels. The game words what each condition `asks`."""

    conditions: Sequence[Condition]
    grading: Grading
    turns: int
    asks: Callable[[Condition], Sequence[Message]]
    words: Wording

    def grades(self) -> Iterator[Message]:
        """How the score or the conditions become a result."""
        major_margin, needs, otherwise = self.grading
        if needs:
            yield Message("winning.aim.conditions", {"turns": self.turns})
        for side, (minor, major) in needs.items():
            facts = {"side": side, "minor": minor, "major": major}
            code = "needs-major" if major == minor else "needs-both" if major else "needs"
            level = self.grading.level("minor") or "plain"
            yield Message(f"winning.aim.{code}", facts | {"level": level})
        if len(needs) > 1:
            yield Message("winning.aim.both")
        if major_margin is not None:
            yield Message("winning.aim.major-margin", {"margin": major_margin})
        if otherwise:
            level = self.grading.level("minor") or "plain"
            yield Message("winning.aim.otherwise", {"side": otherwise, "level": level})

    def listed(self) -> list[Message]:
        """A sentence for each condition."""
        return [
            Message("winning.aim.condition", {"number": n, "side": c.side, "text": self.text(c)})
            for n, c in enumerate(self.conditions, 1)
        ]

    def text(self, condition: Condition) -> str:
        """What the condition asks and when, and what it is worth."""
        code = (
            "winning.terms-when"
            if condition.is_timed or condition.scored == "once"
            else "winning.terms"
        )
        text = self.words(code, terms=self.asks(condition), when=self._when(condition))
        if condition.name:
            text = self.words("winning.named", name=self.words.text(condition.name), text=text)
        if self.grading.needs:
            return text
        return self.words(f"winning.worth.{condition.scored}", text=text, points=condition.points)

    def layout(self) -> list[ConditionLayout]:
        return [
            {"side": c.side, "text": self.text(c), "repeats": c.scored != "once"}
            for c in self.conditions
        ]

    def tables(self, summary: Summary) -> list[TextTable]:
        """How each condition stands, for the text view. No table if there is no condition."""
        standing, over = summary["conditions"], summary["result"] is not None
        rows = [
            [
                str(n),
                self.words("winning.side", side=c.side),
                self.text(c),
                self._progress(c, now, over),
            ]
            for n, (c, now) in enumerate(zip(self.conditions, standing, strict=True), 1)
        ]
        header = ["", *(self.words(f"winning.column.{id}") for id in ("side", "asks", "stands"))]
        return [TextTable(self.words("page.standing.title"), header, rows)] if rows else []

    def report_rows(self, sides: Sequence[str], scored: Sequence[int]) -> list[list[str]]:
        """For the end screen of a game that its conditions decide. The last row is the total."""
        words, pairs = self.words, list(zip(self.conditions, scored, strict=True))
        rows = []
        for condition, times in pairs:
            mark = words("page.standing.met" if times else "page.standing.missed")
            cells = [mark if side == condition.side else "" for side in sides]
            rows.append([self.label(condition), *cells])
        met = [sum(c.side == side and times > 0 for c, times in pairs) for side in sides]
        return [*rows, [words("winning.report.met"), *map(str, met)]]

    def label(self, condition: Condition) -> str:
        """The condition's row on the end screen."""
        if condition.name:
            return self.words.text(condition.name)
        return self.words("winning.report.condition", terms=self.asks(condition))

    def _when(self, condition: Condition) -> Message:
        turns = condition.turns(self.turns)
        first, last = turns.start, turns.stop - 1
        if not condition.is_timed:
            code = "at-the-end"
        elif first == last:
            code = "on-turn"
        else:
            code = "each-turn" if condition.scored == "each-turn" else "any-turn"
        return Message(f"winning.when.{code}", {"first": first, "last": last})

    def _progress(self, condition: Condition, standing: Standing, over: bool) -> str:
        words, times = self.words, standing["times"]
        if times and condition.scored != "once":
            status = words("page.standing.times", times=times)
        elif standing["closed"] or over:
            status = words("page.standing.met" if times else "page.standing.missed")
        else:
            status = words("page.standing.met-now" if times else "page.standing.open")
        terms = () if standing["closed"] else standing["terms"]
        return " · ".join([status, *(words(f"page.standing.term.{t['kind']}", **t) for t in terms)])
