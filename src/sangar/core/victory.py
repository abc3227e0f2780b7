"""Victory conditions and levels. Each game says how a condition's terms stand; this judges them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

from sangar.core.fog import Viewer
from sangar.core.order_context import OrderContext
from sangar.i18n import Text

DRAW = "draw"

Level: TypeAlias = Literal["minor", "major"]
Scored: TypeAlias = Literal["once", "each-turn", "each-multiple"]
TermKind: TypeAlias = Literal["holds", "clear", "road", "inflicts", "suffers", "exits"]
SECRET_EVENTS = ("winning.event.met", "winning.event.scores")
"""Under fog of war no viewer is told these, since they follow from the true position."""
_CEILINGS = ("clear", "road", "suffers")
_COUNTED = ("inflicts", "exits")


class Condition(NamedTuple):
    """Something for one side to achieve. A place is a hex, or the index of an objective."""

    side: str
    points: int
    holds: tuple[int, ...] = ()
    inflicts: int | None = None
    suffers_at_most: int | None = None
    at_least: int | None = None
    """How many of `holds` will do. None for all."""
    clear: tuple[int, ...] = ()
    road: tuple[int, ...] = ()
    """Its two ends."""
    within: int = 0
    """How far from `clear` and `road` an enemy still counts, in hexes or millimetres."""
    exits: int | None = None
    edge: str | None = None
    kinds: tuple[str, ...] = ()
    """The only kinds of piece whose losses and exits count."""
    from_turn: int | None = None
    by_turn: int | None = None
    scored: Scored = "once"
    name: Text | None = None

    @property
    def is_timed(self) -> bool:
        """Whether it is judged at the end of each of its turns, and not at the end of the game."""
        return self.scored == "each-turn" or bool(self.from_turn or self.by_turn)

    @property
    def places_needed(self) -> int:
        return self.at_least or len(self.holds)

    def turns(self, last: int) -> range:
        """The turns at whose end it is judged, in a game of `last` turns."""
        if not self.is_timed:
            return range(last, last + 1)
        return range(self.from_turn or 1, min(self.by_turn or last, last) + 1)

    def is_closed(self, turn: int, times: int) -> bool:
        """Whether it can score no more in or after this turn, having scored so many times."""
        done = self.is_timed and self.scored == "once" and times > 0
        return done or turn > (self.by_turn or turn)


class Term(NamedTuple):
    """How one part of a condition stands."""

    kind: TermKind
    have: int
    need: int
    """The least that will do. For `clear`, `road` and `suffers`, the most."""

    @property
    def met(self) -> bool:
        return self.have <= self.need if self.kind in _CEILINGS else self.have >= self.need


Terms: TypeAlias = Callable[[Condition], Sequence[Term]]
"""How each term of a condition stands in one position."""


class Needs(NamedTuple):
    """How many of its conditions a side must meet for each level."""

    minor: int
    major: int | None = None


class Grading(NamedTuple):
    """How a scenario turns the score and the conditions into a result."""

    major_margin: int | None = None
    needs: Mapping[str, Needs] = {}
    """By side. If there are any, the scores are not compared."""
    otherwise: str | None = None
    """The side that wins what would be a draw."""

    @property
    def has_levels(self) -> bool:
        return self.major_margin is not None or any(need.major for need in self.needs.values())

    def level(self, level: Level) -> Level | None:
        return level if self.has_levels else None


class Award(NamedTuple):
    """Points that an event or an umpire has given."""

    side: str
    points: int
    reason: Text | None = None
    secret: bool = False
    """Under fog of war, only its side knows of it."""


class VictoryRecord(NamedTuple):
    """What a state remembers for the result, beyond what the position shows."""

    awards: tuple[Award, ...] = ()
    earned: Mapping[int, int] = {}
    """By index: how many times each timed condition has scored so far."""
    believed: Mapping[Viewer, Mapping[int, int]] = {}
    """Under fog of war: `earned` as judged from what each viewer knew at the time."""
    level: Level | None = None
    umpired: bool = False
    """An umpire has changed the game, so it may hold what play alone could not."""

    def awarding(self, award: Award) -> "VictoryRecord":
        return self._replace(awards=(*self.awards, award))

    def known_to(self, viewer: Viewer) -> "VictoryRecord":
        if not self.earned and not self.believed and not self.awards:
            return self
        awards = tuple(given for given in self.awards if not given.secret or given.side == viewer)
        return VictoryRecord(awards, self.believed.get(viewer, {}), umpired=self.umpired)

    def fits(self, sides: Iterable[str], conditions: Sequence[Condition]) -> bool:
        """Whether play could have left it so."""
        return {award.side for award in self.awards} <= set(sides) and all(
            0 <= n < len(conditions) and conditions[n].is_timed and times > 0
            for earned in (self.earned, *self.believed.values())
            for n, times in earned.items()
        )


NO_RECORD = VictoryRecord()
UNGRADED = Grading()


def times_met(condition: Condition, terms: Sequence[Term]) -> int:
    """How many times over the condition is met in one position."""
    if not all(term.met for term in terms):
        return 0
    if condition.scored != "each-multiple":
        return 1
    return min(term.have // term.need for term in terms if term.kind in _COUNTED and term.need)


def times_scored(conditions: Sequence[Condition], record: VictoryRecord, terms: Terms) -> list[int]:
    """How many times each condition scores: so far if it is timed, or else as things stand."""
    return [
        record.earned.get(n, 0) if condition.is_timed else times_met(condition, terms(condition))
        for n, condition in enumerate(conditions)
    ]


def judge_turns(
    record: VictoryRecord,
    conditions: Sequence[Condition],
    turns: range,
    terms: Terms,
    known: Mapping[Viewer, Terms],
) -> VictoryRecord:
    """The record once these turns have ended in one position, which viewers see as in `known`."""
    believed = {
        viewer: earned
        for viewer, its_terms in known.items()
        if (earned := _earned(record.believed.get(viewer, {}), conditions, turns, its_terms))
    }
    earned = _earned(record.earned, conditions, turns, terms)
    return record._replace(earned=earned, believed=believed)


def _earned(
    before: Mapping[int, int], conditions: Sequence[Condition], turns: range, terms: Terms
) -> dict[int, int]:
    after = dict(before)
    for n, condition in enumerate(conditions):
        due = sum(turn in turns for turn in condition.turns(turns[-1])) * condition.is_timed
        if due and (times := times_met(condition, terms(condition))):
            had = before.get(n, 0)
            after[n] = had + due if condition.scored == "each-turn" else max(had, times)
    return dict(sorted(after.items()))


def announce_earned(
    context: OrderContext,
    conditions: Sequence[Condition],
    grading: Grading,
    before: VictoryRecord,
    after: VictoryRecord,
) -> None:
    """Emit an event for each timed condition that has scored. These are `SECRET_EVENTS`."""
    for n, times in after.earned.items():
        if gained := times - before.earned.get(n, 0):
            side, points = conditions[n].side, gained * conditions[n].points
            code = "winning.event.met" if grading.needs else "winning.event.scores"
            context.emit("conditions", code, side=side, number=n + 1, points=points)


class Verdict(NamedTuple):
    result: str
    """A side, or `DRAW`."""
    level: Level | None
    by: Literal["points", "conditions", "default"]

    @property
    def is_plain(self) -> bool:
        """Whether the scores alone decide it, with no level. Each game has its own words then."""
        return self.by == "points" and self.level is None

    def announce(
        self, context: OrderContext, scores: Mapping[str, int], met: Mapping[str, int]
    ) -> None:
        if self.result == DRAW:
            context.emit("victory-levels", "winning.event.drawn")
            return
        low, high = sorted(scores.values())
        facts = {"level": self.level or "plain", "high": high, "low": low, "met": met[self.result]}
        context.emit("victory-levels", f"winning.event.{self.by}", winner=self.result, **facts)


def verdict(
    grading: Grading, scores: Mapping[str, int], met: Mapping[str, int], margin: int = 0
) -> Verdict:
    """The result. `met` is how many of its conditions each side has met."""
    if grading.needs:
        (low, _), (high, leader) = sorted((_rank(grading, side, met[side]), side) for side in met)
        if high > low:
            return Verdict(leader, grading.level("major" if high > 1 else "minor"), "conditions")
    else:
        (low, _), (high, leader) = sorted((points, side) for side, points in scores.items())
        if high - low > margin:
            is_major = high - low > (grading.major_margin or 0)
            return Verdict(leader, grading.level("major" if is_major else "minor"), "points")
    if grading.otherwise:
        return Verdict(grading.otherwise, grading.level("minor"), "default")
    return Verdict(DRAW, None, "conditions" if grading.needs else "points")


def conditions_met(
    sides: Iterable[str], conditions: Sequence[Condition], times: Sequence[int]
) -> dict[str, int]:
    met = dict.fromkeys(sides, 0)
    for condition, scored in zip(conditions, times, strict=True):
        met[condition.side] += scored > 0
    return met


def _rank(grading: Grading, side: str, met: int) -> int:
    """0 for no victory, 1 for a minor one and 2 for a major one."""
    return sum(need is not None and met >= need for need in grading.needs.get(side, ()))
