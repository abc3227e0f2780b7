"""The log: a chain of entries that copies of a match share."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from sangar.core.events import Event, Modifier, Roll
from sangar.core.fog import Viewer
from sangar.core.game import JsonObject
from sangar.core.patches import Patch
from sangar.core.umpiring import ROLLED_BACK

TAKEN_BACK = "match.taken-back"


@dataclass(eq=False, slots=True)
class Seen:
    """What one viewer learnt from an entry, under fog of war."""

    events: tuple[Event, ...]
    rolled: int
    """How many dice the viewer has seen since the game began."""
    make_patch: Callable[[], Patch] = field(repr=False)

    @property
    def patch(self) -> Patch:
        patch = self.make_patch()
        self.make_patch = lambda: patch
        return patch

    def as_json(self) -> JsonObject:
        events = [*map(_write_event, self.events)]
        return {"events": events, "rolled": self.rolled, "patch": self.patch}

    @classmethod
    def from_json(cls, saved: JsonObject) -> "Seen":
        patch = saved["patch"]
        return cls(tuple(map(_read_event, saved["events"])), saved["rolled"], lambda: patch)


@dataclass(eq=False, slots=True)
class Entry:
    """One order and what came of it. Entry 0 is the start of the game, and has no order."""

    previous: "Entry | None" = field(repr=False)
    number: int
    side: str | None
    """None for the start, and for what is done out of turn (see `interventions`)."""
    order: str
    dice: tuple[int, ...]
    events: tuple[Event, ...]
    follows: bool
    """Given for the player, or in one batch with the entry before, and taken back with it."""
    make_patch: Callable[[], Patch] = field(repr=False)
    write_start: Callable[[], JsonObject] | None = field(default=None, repr=False)
    """For entry 0 of a match that begins in the middle of a game: its state then."""
    seen: Mapping[Viewer, Seen] | None = field(default=None, repr=False)
    """For every viewer, under fog of war."""

    @property
    def patch(self) -> Patch:
        """The change to the summary. Made on demand, since a simulation never needs it."""
        patch = self.make_patch()
        self.make_patch = lambda: patch  # and lets go of the states that it was made from
        return patch

    def since(self, number: int = 0) -> list["Entry"]:
        """The entries from `number` to this one."""
        entries = []
        entry: Entry | None = self
        while entry is not None and entry.number >= number:
            entries.append(entry)
            entry = entry.previous
        return entries[::-1]

    def reaches(self, number: int) -> bool:
        """Whether the entries from `number` on are at hand. A server keeps only the latest."""
        return number > self.number or self.since(number)[0].number == number

    def standing(self) -> list["Entry"]:
        """The entries up to this one, without what has been taken or rolled back."""
        entries, last = [], self.number
        for entry in reversed(self.since()):  # backwards, since going back can itself be undone
            if entry.number > last:
                continue
            if entry.events and entry.events[0].code in (TAKEN_BACK, ROLLED_BACK):
                last = entry.events[0].params["moment"]
            else:
                entries.append(entry)
        return entries[::-1]

    def seen_by(self, viewer: Viewer, previous: "Entry | None") -> "Entry | None":
        """This entry in the viewer's own log, after `previous`. None if it showed them nothing."""
        if self.seen is None:
            return self
        seen, own = self.seen[viewer], self.side == viewer
        if not (own or seen.events or seen.patch):
            return None
        return Entry(
            previous,
            previous.number + 1 if previous else 0,
            self.side,
            self.order if own else "",
            tuple(face for event in seen.events for roll in event.rolls for face in roll.faces),
            seen.events,
            self.follows and own,
            seen.make_patch,
        )

    def log_seen_by(self, viewer: Viewer) -> "Entry":
        """The last entry of the viewer's own log, which has its own numbers. It needs them all."""
        last = None
        for entry in self.since() if self.seen else ():
            last = entry.seen_by(viewer, last) or last
        return last or self

    def as_json(self) -> JsonObject:
        start: JsonObject = {"start": self.write_start()} if self.write_start else {}
        if self.seen:
            start["seen"] = {viewer: seen.as_json() for viewer, seen in self.seen.items()}
        return start | {
            "side": self.side,
            "order": self.order,
            "dice": list(self.dice),
            "events": [_write_event(event) for event in self.events],
            "follows": self.follows,
            "patch": self.patch,
        }

    @classmethod
    def from_json(cls, saved: JsonObject, previous: "Entry | None", first: int = 0) -> "Entry":
        patch, start = saved["patch"], saved.get("start")
        return cls(
            previous,
            first if previous is None else previous.number + 1,
            saved["side"],
            saved["order"],
            tuple(saved["dice"]),
            tuple(_read_event(event) for event in saved["events"]),
            saved["follows"],
            lambda: patch,
            None if start is None else lambda: start,
            {viewer: Seen.from_json(seen) for viewer, seen in saved.get("seen", {}).items()}
            or None,
        )


def _write_event(event: Event) -> JsonObject:
    rolls = [
        {
            "purpose": roll.purpose,
            "faces": list(roll.faces),
            "need": roll.need,
            "modifiers": [list(modifier) for modifier in roll.modifiers],
        }
        for roll in event.rolls
    ]
    return {"code": event.code, "rule": event.rule, "params": dict(event.params), "rolls": rolls}


def _read_event(saved: JsonObject) -> Event:
    rolls = tuple(
        Roll(
            roll["purpose"],
            tuple(roll["faces"]),
            roll["need"],
            tuple(Modifier(*modifier) for modifier in roll["modifiers"]),
        )
        for roll in saved["rolls"]
    )
    return Event(saved["code"], saved["params"], saved["rule"], rolls)
