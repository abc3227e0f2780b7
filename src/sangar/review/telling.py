"""A review in words, for the page, the report and the terminal."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from statistics import fmean
from typing import Any

from sangar import catalog
from sangar.core import JsonObject, Order, Refusal
from sangar.core.victory import DRAW
from sangar.files.user_text import as_name
from sangar.i18n import Message, Wording
from sangar.interfaces.simulation import Loss
from sangar.interfaces.views import Hint, TextTable
from sangar.review.analysis import Review, Turn
from sangar.review.decisions import TO_THE_END
from sangar.review.explanations import explanation
from sangar.review.history import is_concession
from sangar.review.mistakes import Mistake

MOST_TURNING_POINTS = 3
_LEAST_SWING, _LEAST_LUCK = 0.05, 0.03
"""Of a turning point, and of a throw that is worth telling."""
_EVEN = 0.02
_MOST_EVENTS = 4


class Narrator:
    def __init__(self, review: Review, words: Wording) -> None:
        self.review, self.game, self.turns = review, review.match.game, review.turns()
        self.definition = catalog.GAMES[self.game.id]
        self.words = catalog.wording_for(self.game, words, ids=True)  # maps label units by id

    def title(self) -> str:
        own = as_name(self.words.text(self.game.document.get("title") or ""))
        return own or self.words(self.definition.title)

    def side(self, id: str) -> str:
        return self.words.names["side"][id]

    def result(self) -> str:
        summary = self.review.match.snapshot().summary
        result, level = summary["result"], summary["level"]
        if result in (None, DRAW):
            return self.words("page.draw" if result else "review.not-over")
        code = f"page.level.{level}.wins" if level else "page.wins"
        return self.words(code, side=self.side(result))

    def summary(self) -> str:
        """Who began ahead, and whom the dice and the decisions favoured."""
        start, last = self.review.chances[0], self.review.steps[-1]
        favourite = self.game.sides[start < 0.5]
        code = "review.began-even" if abs(start - 0.5) < _EVEN else "review.began"
        said = [
            self.words(code, side=favourite, chance=max(start, 1 - start)),
            self._gift("dice", sum(turn.dice for turn in self.turns)),
            self._gift("decisions", sum(turn.decisions for turn in self.turns)),
        ]
        if is_concession(last):
            loser = int(self.review.chances[-1])
            chance = abs(loser - self.review.chances[-2])
            said.append(self.words("review.conceded", side=self.game.sides[loser], chance=chance))
        if self.review.unseen:
            said.append(self.words("review.unseen", count=self.review.unseen))
        return " ".join(said)

    def _gift(self, giver: str, amount: float) -> str:
        if not (points := round(abs(100 * amount))):
            return self.words(f"review.{giver}.even")
        return self.words(f"review.{giver}.gave", side=self.game.sides[amount < 0], points=points)

    def table(self) -> TextTable:
        words = self.words
        header = [words(f"review.column.{key}") for key in ("turn", "chance", "dice", "decisions")]
        rows = [
            [
                str(turn.number),
                words.percent(turn.after),
                *map(_signed, (turn.dice, turn.decisions)),
            ]
            for turn in self.turns
        ]
        return TextTable(words("review.by-turn", side=self.game.sides[0]), header, rows)

    def mistakes(self, side: str) -> list[Mistake]:
        return [mistake for mistake in self.review.mistakes if mistake.decision.side == side]

    def heading(self, mistake: Mistake) -> str:
        points = round(100 * mistake.cost.mean)
        return self.words("review.mistake", turn=mistake.decision.turn, points=points)

    def played(self, mistake: Mistake) -> list[Hint]:
        line = mistake.decision.played
        code = "review.passes-on" if line.repeats == TO_THE_END else "review.passes-again"
        again = [Hint(self.words(code, count=line.repeats))] if line.repeats else []
        return [*self._hints(mistake, line.orders), *again]

    def better(self, mistake: Mistake) -> list[Hint]:
        spared = mistake.better.spares
        first = [Hint(self.words("review.spare", pieces=spared))] if spared else []
        return [*first, *self._hints(mistake, mistake.better.line.orders)]

    def _hints(self, mistake: Mistake, orders: Sequence[Order[Any]]) -> Iterator[Hint]:
        match = mistake.decision.known.copy()
        with suppress(Refusal):  # the dice may have stopped an earlier order short
            for order in orders:
                if match.to_act == mistake.decision.side:
                    match.plan(order)
                    yield self.definition.board.hint(
                        match.copy(), self.game.write(order), self.words
                    )
                    match.order(order)

    def why(self, mistake: Mistake) -> str:
        reason = None if mistake.better.spares else mistake.better.reason
        said = [*explanation(mistake), *filter(None, [reason])]
        sentences = [self.words.say(message) for message in said]
        return " ".join(sentence[:1].upper() + sentence[1:] for sentence in sentences)

    def evidence(self, mistake: Mistake) -> str:
        decision, trials = mistake.decision, mistake.trials
        played = round(fmean(outcome.chance for outcome in mistake.played_outcomes), 2)
        return self.words(
            "review.evidence",
            trials=trials,
            turn=min(decision.horizon, self.review.match.snapshot().summary["turns"]),
            played=played,
            better=min(played + mistake.cost.mean, 1),
            error=max(round(100 * mistake.cost.error), 1),
        )

    def turning_points(self) -> list[Turn]:
        """The turns that changed the chances most, in their order."""
        swings = [turn for turn in self.turns if abs(turn.after - turn.before) >= _LEAST_SWING]
        swings.sort(key=lambda turn: -abs(turn.after - turn.before))
        return sorted(swings[:MOST_TURNING_POINTS], key=lambda turn: turn.number)

    def swing(self, turn: Turn) -> str:
        gainer = turn.after < turn.before
        before, after = (abs(gainer - chance) for chance in (turn.before, turn.after))
        facts = {"side": self.game.sides[gainer], "before": before, "after": after}
        return self.words("review.swing", turn=turn.number, **facts)

    def losses(self, turn: Turn) -> list[Loss]:
        steps = (self.review.steps[n] for n in turn.steps)
        losses = self.definition.simulation.losses
        return [loss for e, a, b in steps for loss in losses(a.state, b.state, e.events)]

    def story(self, turn: Turn) -> str:
        """Its places taken, its losses, and whom its dice and decisions favoured."""
        simulation, steps = self.definition.simulation, self.review.steps
        was, now = (
            self.definition.review.holders(match.state)
            for match in (steps[turn.steps[0]].before, steps[turn.steps[-1]].after)
        )
        said, units, lost = [], simulation.units(self.game), Counter[str]()
        for loss in self.losses(turn):
            lost[units[loss.unit].side] += loss.amount
        for side in self.game.sides:
            taken = [b[0] for a, b in zip(was, now, strict=True) if a[1] != side == b[1]]
            if taken:
                said.append(self.words("review.took", side=side, places=taken))
            if lost[side]:
                strength = Message(
                    f"campaign.strength.{simulation.STRENGTH}", {"count": lost[side]}
                )
                said.append(self.words("review.lost", side=side, strength=strength))
        return " ".join(
            [*said, self._gift("dice", turn.dice), self._gift("decisions", turn.decisions)]
        )

    def luckiest_throw(self, turn: Turn) -> str:
        """What the log says of the order whose dice did most for whoever gained in the turn."""
        sign = 1 if turn.after > turn.before else -1
        n = max(turn.steps, key=lambda n: sign * self.review.luck[n + 1])
        if (luck := sign * self.review.luck[n + 1]) < _LEAST_LUCK:
            return ""
        headings = self.definition.board.layout(self.game, self.words)["chapters"]
        events = [e for e in self.review.steps[n].entry.events if e.code not in headings]
        told = [*map(self.words.say, events[:_MOST_EVENTS]), *["…"] * (len(events) > _MOST_EVENTS)]
        return self.words("review.throw", points=round(100 * luck), events=" ".join(told))

    def as_json(self) -> JsonObject:
        review, turn_of = self.review, self.definition.review.turn
        return {
            "game": self.game.id,
            "result": review.match.snapshot().summary["result"],
            "side": self.game.sides[0],
            "chances": [round(chance, 4) for chance in review.chances],
            "luck": [round(luck, 4) + 0.0 for luck in review.luck],
            "moments": [0, *(step.entry.number for step in review.steps)],
            "turns": [turn_of(step.before.state) for step in (review.steps[0], *review.steps)],
            "unseen": review.unseen,
            "mistakes": [
                {
                    "side": mistake.decision.side,
                    "turn": mistake.decision.turn,
                    "moment": mistake.decision.step.before.log.number,
                    "order": mistake.decision.step.entry.order,
                    "better": self.game.write(mistake.better.line.orders[0]),
                    "then": [*map(self.game.write, mistake.better.line.orders[1:])],
                    "cost": round(mistake.cost.mean, 4),
                    "error": round(mistake.cost.error, 4),
                    "why": self.why(mistake),
                }
                for mistake in review.mistakes
            ],
        }


def in_words(hints: Sequence[Hint]) -> str:
    return " ".join(hint.text for hint in hints)


def _signed(change: float) -> str:
    return f"{round(100 * change):+}".replace("-", "−").replace("+0", "0")
