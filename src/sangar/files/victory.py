"""The keys of victory conditions and levels that both games share, and what can be wrong there."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import Annotated, TypeAlias

from pydantic import Field

from sangar.core import Fault, Message
from sangar.core.scenario_events import ScenarioEvent
from sangar.core.victory import Condition, Grading, Needs, Scored
from sangar.files.schema import IdField, NameField, Schema
from sangar.files.user_text import hint, quoted

MOST_CONDITIONS = 100
MOST_PLACES = 100
MOST_KINDS = 30

Points: TypeAlias = Annotated[int, Field(ge=0, le=10_000)]
Count: TypeAlias = Annotated[int, Field(ge=1, le=10_000)]


class ConditionKeys(Schema):
    """Each game adds the keys that name its places and kinds of piece."""

    side: IdField
    name: NameField | None = None
    points: Points = 1
    at_least: Count | None = None
    inflicts: Points | None = None
    suffers_at_most: Points | None = None
    from_turn: Count | None = None
    by_turn: Count | None = None
    scored: Scored = "once"

    def as_condition(self) -> Condition:
        """A condition with these keys, and none of the game's own."""
        return Condition(**{key: getattr(self, key) for key in ConditionKeys.model_fields})


class NeedsEntry(Schema):
    minor: Count = 1
    major: Count | None = None


class VictoryEntry(Schema):
    major_margin: Points | None = None
    needs: dict[IdField, NeedsEntry] = Field({}, max_length=2)
    otherwise: IdField | None = None

    def as_grading(self) -> Grading:
        needs = {side: Needs(need.minor, need.major) for side, need in self.needs.items()}
        return Grading(self.major_margin, needs, self.otherwise)


def contradictions(
    conditions: Sequence[Condition], grading: Grading, sides: Collection[str]
) -> Iterator[Fault]:
    """What has no meaning, and so keeps the scenario from being played."""
    named = {f"conditions[{n}].side": condition.side for n, condition in enumerate(conditions, 1)}
    named |= {f"victory.needs.{side}": side for side in grading.needs}
    for place, side in (*named.items(), ("victory.otherwise", grading.otherwise)):
        if side is not None and side not in sides:
            facts = {"word": quoted(side), "hint": hint(side, sides)}
            yield Fault(place, Message("file.unknown-value", facts))
    for n, condition in enumerate(conditions, 1):
        for key, cause in _contradictions_in(condition):
            yield Fault(f"conditions[{n}].{key}", cause)
    for side, (minor, major) in grading.needs.items():
        if major and major < minor:
            yield Fault(f"victory.needs.{side}.major", Message("file.at-least", {"limit": minor}))
    if grading.needs and grading.major_margin is not None:
        yield Fault("victory.major_margin", Message("winning.file.margin-with-needs"))


def _contradictions_in(condition: Condition) -> Iterator[tuple[str, Message]]:
    places, counted = len(condition.holds), condition.inflicts or condition.exits
    if condition.at_least and condition.at_least > places:
        yield "at_least", Message("winning.file.at-least", {"places": places})
    if condition.at_least and len(set(condition.holds)) < places:
        yield "holds", Message("winning.file.repeated")
    if condition.by_turn and condition.by_turn < (condition.from_turn or 1):
        yield "by_turn", Message("file.at-least", {"limit": condition.from_turn})
    if condition.within and not (condition.clear or condition.road):
        yield "within", Message("winning.file.within")
    if condition.kinds and not counted and condition.suffers_at_most is None:
        yield "kinds", Message("winning.file.kinds")
    others = condition.holds or condition.clear or condition.road
    if condition.scored == "each-multiple" and (
        not counted or others or condition.suffers_at_most is not None
    ):
        yield "scored", Message("winning.file.each-multiple")


def unreachable(
    conditions: Sequence[Condition],
    grading: Grading,
    sides: Collection[str],
    turns: int,
    events: Sequence[ScenarioEvent],
) -> Iterator[Fault]:
    """The conditions and levels that cannot be met, whatever the ground and the forces."""
    turns = min([turns, *(event.turn - 1 for event in events if event.surely_ends)])
    for n, condition in enumerate(conditions, 1):
        if not (judged := condition.turns(turns)):
            cause = Message("winning.unmet.too-late", {"turns": turns})
            yield Fault(f"conditions[{n}].from_turn", cause)
        elif len(judged) > 1 and not condition.from_turn and _only_limits_losses(condition):
            yield Fault(f"conditions[{n}].by_turn", Message("winning.unmet.met-at-once"))
    for n, event in enumerate(events, 1):
        if event.score and grading.needs:
            yield Fault(f"events[{n}].score", Message("winning.unmet.score-with-needs"))
    owned = Counter(condition.side for condition in conditions)
    for side in sides if grading.needs else ():
        if side not in grading.needs and side != grading.otherwise:
            yield Fault("victory.needs", Message("winning.unmet.no-needs", {"side": side}))
        for level, asked in zip(Needs._fields, grading.needs.get(side, ()), strict=False):
            if asked and asked > owned[side]:
                facts = {"side": side, "asked": asked, "most": owned[side]}
                yield Fault(f"victory.needs.{side}.{level}", Message("winning.unmet.needs", facts))


def _only_limits_losses(condition: Condition) -> bool:
    """Losses never fall, so the first turn on which such a condition is judged settles it."""
    others = condition.holds, condition.clear, condition.road, condition.inflicts, condition.exits
    return condition.suffers_at_most is not None and condition.scored == "once" and not any(others)
