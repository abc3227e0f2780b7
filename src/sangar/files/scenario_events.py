"""The keys of `[[events]]` and `special_rules`, and the checks of them that both games share."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import Annotated, NamedTuple, TypeAlias

from pydantic import Field

from sangar.core import Fault, JsonObject, Message
from sangar.core.fog import Viewer
from sangar.core.scenario_events import FORCE_EFFECTS, ScenarioEvent, effects
from sangar.files.faults import Faults
from sangar.files.schema import IdField, NameField, ParagraphField, Schema
from sangar.files.user_text import hint, quoted

MOST_EVENTS = 50
MOST_NAMED = 50
"""The most places, or forces, in one key of an event."""
MOST_SPECIAL_RULES = 20
_NEED_A_SIDE = (
    *("secret", "takes", "enemy_takes", "suffers", "inflicts"),
    *(*FORCE_EFFECTS, "initiative", "morale", "score"),
)

DieRoll: TypeAlias = Annotated[int, Field(ge=2, le=6)]
SpecialRules: TypeAlias = Annotated[list[ParagraphField], Field(max_length=MOST_SPECIAL_RULES)]
_Count: TypeAlias = Annotated[int, Field(ge=1, le=10_000)]
_Forces: TypeAlias = Annotated[list[IdField], Field(max_length=MOST_NAMED)]


class EventEntry(Schema):
    """Each game adds `takes`, `enemy_takes`, `visibility` and, if it has any, `weather`."""

    name: NameField | None = None
    side: IdField | None = None
    secret: bool = False
    turn: _Count = 1
    until: _Count | None = None
    roll: DieRoll | None = None
    suffers: _Count | None = None
    inflicts: _Count | None = None
    contact: bool = False
    arrive: _Forces = []
    release: _Forces = []
    withdraw: _Forces = []
    initiative: int = Field(0, ge=-6, le=6)
    morale: int = Field(0, ge=-3, le=3)
    score: int = Field(0, ge=0, le=10_000)
    tell: ParagraphField | None = None
    end: bool = False


def read_events(
    entries: Sequence[EventEntry], forces: Mapping[str, Collection[str] | None], faults: Faults
) -> tuple[ScenarioEvent, ...]:
    events = tuple(map(event_of, entries))
    check_events(events, forces, faults)
    return events


def event_of(entry: EventEntry) -> ScenarioEvent:
    return ScenarioEvent._make(
        tuple(dict.fromkeys(value)) if isinstance(value, list) else value
        for value in (getattr(entry, key, None) for key in ScenarioEvent._fields)
    )


def check_events(
    events: Sequence[ScenarioEvent], forces: Mapping[str, Collection[str] | None], faults: Faults
) -> None:
    """`forces` has the ids of each side's forces, or None where the file's viewer knows none."""
    for n, event in enumerate(events, 1):
        place = f"events[{n}]"
        if not any(effects(event, str)):
            faults.add(place, "scenario-event.fault.no-effect")
        if event.side is None:
            for key in (key for key in _NEED_A_SIDE if getattr(event, key)):
                faults.add(f"{place}.{key}", "scenario-event.fault.no-side")
        elif event.side not in forces:
            _unknown(f"{place}.side", [event.side], forces, faults)
        elif (known := forces[event.side]) is not None:
            for key in FORCE_EFFECTS:
                _unknown(f"{place}.{key}", getattr(event, key), known, faults)


def _unknown(place: str, ids: Iterable[str], known: Collection[str], faults: Faults) -> None:
    for id in (id for id in ids if id not in known):
        faults.add(place, "file.unknown-value", word=quoted(id), hint=hint(id, known))


def known_entries(entries: Iterable[JsonObject], viewer: Viewer) -> list[JsonObject]:
    """A document's events, without those that are secret from the viewer."""
    return [entry for entry in entries if not entry["secret"] or entry["side"] == viewer]


class Possibilities(NamedTuple):
    """The most that could happen in a scenario, with every die falling the right way."""

    turns: int
    enemy_of: Mapping[str, str]
    most_losses: Mapping[str, int]
    can_take: Callable[[str, str, int], bool]
    """Whether a side could take a place by the end of a turn."""


def impossible_events(events: Sequence[ScenarioEvent], limits: Possibilities) -> dict[int, Fault]:
    """Why each event that can never happen cannot, by its index."""
    found: dict[int, Fault] = {}
    for n, event in enumerate(events):
        # An event that always ends the game does so before all those of later turns.
        ends = [e.turn - (m < n) for m, e in enumerate(events) if m != n and e.surely_ends]
        last = min([limits.turns, *ends, event.until or limits.turns])
        for key, cause in _obstacles(event, last, limits):
            found.setdefault(n, Fault(f"events[{n + 1}].{key}", cause))
    return found


def _obstacles(
    event: ScenarioEvent, last: int, limits: Possibilities
) -> Iterator[tuple[str, Message]]:
    if event.turn > last:
        yield "turn", Message("scenario-event.never.turn", {"turn": event.turn, "last": last})
    if event.side is None:
        return
    enemy = limits.enemy_of[event.side]
    for side, takes, loses in (
        (event.side, "takes", "suffers"),
        (enemy, "enemy_takes", "inflicts"),
    ):
        places, asked, most = getattr(event, takes), getattr(event, loses), limits.most_losses[side]
        if places and not any(limits.can_take(side, place, last) for place in places):
            facts = {"side": side, "places": places, "last": last}
            yield takes, Message("scenario-event.never.taken", facts)
        if asked and asked > most:
            facts = {"side": side, "asked": asked, "most": most}
            yield loses, Message("scenario-event.never.losses", facts)
