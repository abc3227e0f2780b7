"""A match: one game being played. Users get it wrapped, and `public.py` says what it promises."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any, Generic, NamedTuple

from sangar.core import umpiring
from sangar.core.atomic import write_atomically
from sangar.core.dice import Dice
from sangar.core.errors import DiceNeeded, Refusal
from sangar.core.events import Event
from sangar.core.fog import SPECTATOR, Fog, Moments, Viewer
from sangar.core.game import Game, JsonObject, Order, Plan, State
from sangar.core.log import Entry, Seen
from sangar.core.order_context import OrderContext
from sangar.core.patches import Patch, difference, patched
from sangar.core.snapshot import Snapshot, summary_of
from sangar.i18n import Message

SAVE_FORMAT = 2
LONGEST_ORDER = 2000
UNDO_BYTES = 20_000_000
"""A save keeps the latest steps back whose states would fit in this together."""
LAZY_PATCHES = 2000
"""Later entries make their patches at once, since one that waits holds on to two whole states."""

_json = json.JSONEncoder(ensure_ascii=False).encode


@dataclass(frozen=True)
class Preview:
    """What an order would do. `odds` is empty for an order that is no gamble."""

    odds: Mapping[Any, Fraction]
    effect: Fraction
    notes: Sequence[Message]


class Additions(NamedTuple, Generic[State]):
    """The pieces that an umpire has added, and the game as it began without them."""

    opening: Game[State]
    pieces: tuple[umpiring.Addition, ...]


class Match(Generic[State]):
    """A game in progress. It always waits for one side's order, until it is over."""

    __slots__ = ("_snapshot", "additions", "dice", "game", "log", "state", "undoable")

    def __init__(
        self,
        game: Game[State],
        state: State,
        dice: Dice,
        log: Entry,
        undoable: tuple[State, ...] = (),
        additions: Additions[State] | None = None,
    ) -> None:
        self.game = game
        self.additions = additions
        self.state = state
        self.dice = dice
        self.log = log
        self.undoable = undoable
        """The states before each order that may still be taken back, oldest first."""
        self._snapshot: Snapshot[State] | None = None

    @classmethod
    def begin(cls, game: Game[State], dice: Dice) -> "Match[State]":
        context = OrderContext(dice)
        state = game.begin(context)
        if game.fog:
            unobserved = game.draft(state)
            game.fog.observe(state)
            game.fog.announce(unobserved, state, context)
        return cls(game, state, context.dice_left(), _opening(game, state, context))

    @classmethod
    def begin_at(cls, game: Game[State], state: State, dice: Dice) -> "Match[State]":
        """A match with no past, in the middle of a game."""
        context = OrderContext(dice)
        context.emit(None, "match.branched")
        opening = _opening(game, state, context)
        opening.write_start = lambda: game.write_state(state)
        return cls(game, state, dice, opening)

    @property
    def to_act(self) -> str | None:
        return self.game.to_act(self.state)

    @property
    def opening(self) -> Game[State]:
        """The game that the log begins with, and that a save holds."""
        return self.additions.opening if self.additions else self.game

    def order(self, order: Order[State] | str, *, follows: bool = False) -> list[Event]:
        """Executes an order. If it `follows`, it is undone together with the order before it."""
        text = order if isinstance(order, str) else self.game.write(order)
        try:
            return self.execute(self._true_plan(order), self.to_act, text, follows=follows)
        except DiceNeeded as needed:
            needed.interrupted = text, follows
            raise

    def preview(self, order: Order[State] | str) -> Preview:
        plan = self.plan(order)
        return Preview(dict(plan.odds()), plan.effect(), plan.notes())

    def legal_orders(self) -> list[Order[State]]:
        """Every kind, piece and target, and a sample of the moves."""
        return [] if self.to_act is None else self.game.suggestions(self._known_state())

    def only_answer(self) -> Order[State] | None:
        """The order to give when there is no other, conceding aside."""
        return None if self.to_act is None else self.game.only_answer(self._known_state())

    def suggestions(self) -> list[str]:
        return [*map(self.game.write, self.legal_orders())]

    def summary(self, viewer: Viewer | None = None) -> JsonObject:
        """The position as the viewer knows it; with no viewer, the whole truth."""
        moment = self.snapshot(viewer)
        return summary_of(moment.game, moment.state, moment.rolled)

    def snapshot(self, viewer: Viewer | None = None) -> Snapshot[State]:
        """The present moment, which this match shares with its log and its copies."""
        kept = self._snapshot
        if kept is None or kept.state is not self.state or kept.rolled != self.dice.rolled:
            kept = self._snapshot = Snapshot(self.game, self.state, self.dice.rolled)
        if viewer is None or self.log.seen is None:
            return kept
        return kept.seen_by(viewer, self.log.seen[viewer].rolled)

    def undo(self) -> None:
        if not self.undoable or self.log.previous is None:
            raise Refusal("undo", "match.cannot-undo")
        self.state, self.undoable, self.log = (
            self.undoable[-1],
            self.undoable[:-1],
            self.log.previous,
        )

    def copy(self) -> "Match[State]":
        twin = Match(self.game, self.state, self.dice, self.log, self.undoable, self.additions)
        twin._snapshot = self.snapshot()
        return twin

    def fork(self, seed: int | str | None = None, viewer: Viewer | None = None) -> "Match[State]":
        """The position as a viewer knows it, with new dice. The usual one is the side to act."""
        known = self.snapshot(self.to_act if viewer is None else viewer)
        dice = Dice.seeded(seed, "fork")._replace(rolled=known.rolled)
        return Match.begin_at(known.game, known.game.as_known(known.state), dice)

    def fork_of_the_truth(self) -> "Match[State]":
        """The position with all that fog hides, and with new dice."""
        dice = Dice.seeded(None, "fork")._replace(rolled=self.dice.rolled)
        return Match.begin_at(self.game, self.game.as_known(self.state), dice)

    def add_dice(self, faces: Iterable[int]) -> None:
        self.dice = self.dice.extended(faces)

    def save(self, path: str | os.PathLike[str]) -> None:
        write_atomically(Path(path), map(str.encode, self._save_text()), private=True)

    def _save_text(self) -> Iterator[str]:
        """`as_json`, an entry at a time."""
        yield _json(self._heading()).removesuffix("}") + ', "log": ['
        for n, entry in enumerate(self.log.since()):
            yield (", " if n else "") + _json(entry.as_json())
        yield "]}"

    def __repr__(self) -> str:
        return f"<Match of {self.game.id}, {self.log.number} orders, to act: {self.to_act}>"

    def __reduce__(self) -> tuple[object, ...]:
        # The log is a chain too long to pickle link by link, and it holds functions.
        entries = [entry.as_json() for entry in self.log.since()]
        return self.from_json, (self.opening, self.position_json(), entries)

    def plan(self, order: Order[State] | str) -> Plan[State]:
        """The plan as the side to act expects it. Under fog the order may turn out otherwise."""
        return self._typed(order).plan(self._known_state())

    def _true_plan(self, order: Order[State] | str) -> Plan[State]:
        if self.game.fog is None:
            return self._typed(order).plan(self.state)
        return self.game.fog.plan(self._typed(order), self.state, self._known_state())

    def _typed(self, order: Order[State] | str) -> Order[State]:
        if self.to_act is None:
            raise Refusal("turn", "match.over")
        return self.parse(order) if isinstance(order, str) else order

    def _known_state(self) -> State:
        return self.state if self.game.fog is None else self.snapshot(self.to_act).state

    def parse(self, text: str) -> Order[State]:
        if len(text) > LONGEST_ORDER:
            raise Refusal("notation", "match.order-too-long", most=LONGEST_ORDER)
        return self.game.parse(self._known_state(), text)

    def execute(
        self, plan: Plan[State], side: str | None, text: str, *, follows: bool
    ) -> list[Event]:
        game, fog, after = self.game, self.game.fog, self.game.draft(self.state)
        at_events: list[State] = []

        def observe() -> None:
            if fog:
                fog.observe(after)
                at_events.append(game.draft(after))

        context = OrderContext(self.dice, observe if fog else None)
        plan.execute(after, context)
        if fog:
            fog.observe(after)
            fog.announce(self.state, after, context)
        self.record(after, context, side, text, follows=follows, at_events=at_events)
        return context.events

    def record(
        self,
        after: State,
        context: OrderContext,
        side: str | None,
        text: str,
        *,
        follows: bool,
        at_events: Sequence[State] = (),
        game: Game[State] | None = None,
    ) -> None:
        """Appends the log entry. Under fog, the states `at_events` decide who learns of each.

        `game` is that of `after`, if an umpire has changed which pieces there are.
        """
        game, before, faces = game or self.game, self.snapshot(), tuple(context.faces)
        dice = context.dice_left()
        now = Snapshot(game, after, dice.rolled)
        kept_the_turn = (side or follows) and not faces and game.to_act(after) == self.to_act
        # An order given while something was hidden may have shown a part of it.
        can_undo = kept_the_turn and game.as_known(before.state) is before.state
        if can_undo and game.fog:
            can_undo = not game.fog.is_final(before.state, after)
        undoable = (*self.undoable, before.state) if can_undo else ()
        order, events = " ".join(text.split()), tuple(context.events)
        number, patch = self.log.number + 1, partial(Snapshot.patch_to, before, now)
        entry = Entry(self.log, number, side, order, faces, events, follows, patch)
        entry.seen = _seen(before, now, self.log.seen, events, at_events)
        if number > LAZY_PATCHES:
            _ = entry.patch, [seen.patch for seen in (entry.seen or {}).values()]
        # With no call between them, so that Ctrl-C cannot leave the log behind the state.
        self.game, self.state, self.dice, self.log = game, after, dice, entry
        self.undoable, self._snapshot = undoable, now

    def as_json(self) -> JsonObject:
        return self._heading() | {"log": [entry.as_json() for entry in self.log.since()]}

    def _heading(self) -> JsonObject:
        return {
            "format": SAVE_FORMAT,
            "rules_revision": self.game.revision,
            "scenario": self.opening.document,
            "sides": list(self.game.sides),
            "position": self.position_json(),
        }

    def position_json(self) -> JsonObject:
        """The part of a save that every order changes."""
        state = self.game.write_state(self.state)
        secret, script, rolled = self.dice
        undoable = self.undoable and self.undoable[-most_steps_back(state) :]
        added = {"added": [*map(list, self.additions.pieces)]} if self.additions else {}
        return {
            **added,
            "state": state,
            "undoable": [difference(state, self.game.write_state(old)) for old in undoable],
            "dice": {"secret": secret and secret.hex(), "script": list(script), "rolled": rolled},
        }

    @classmethod
    def from_json(
        cls, game: Game[State], position: JsonObject, entries: Sequence[JsonObject], first: int = 0
    ) -> "Match[State]":
        """`first` is the number of the first entry, when they are only the end of the log."""
        log = Entry.from_json(entries[0], None, first)
        for entry in entries[1:]:
            log = Entry.from_json(entry, log)
        state, dice = position["state"], position["dice"]
        secret = bytes.fromhex(dice["secret"]) if dice["secret"] else None
        game, additions = game_at(game, position)
        return cls(
            game,
            game.read_state(state),
            Dice(secret, tuple(dice["script"]), dice["rolled"]),
            log,
            tuple(game.read_state(patched(state, patch)) for patch in position["undoable"]),
            additions,
        )


def game_at(
    opening: Game[State], position: JsonObject
) -> tuple[Game[State], Additions[State] | None]:
    """The game of a stored position, with any pieces that an umpire has added."""
    if pieces := tuple(umpiring.Addition(*piece) for piece in position.get("added", ())):
        return opening.umpire.with_pieces(pieces), Additions(opening, pieces)
    return opening, None


def most_steps_back(state: JsonObject) -> int:
    """How many undoable states a save keeps, given the size of one."""
    return max(UNDO_BYTES // len(json.dumps(state)), 1)


def _opening(game: Game[State], state: State, context: OrderContext) -> Entry:
    rolled = context.dice_left().rolled
    return Entry(
        previous=None,
        number=0,
        side=None,
        order="",
        dice=tuple(context.faces),
        events=tuple(context.events),
        follows=False,
        make_patch=lambda: difference({}, summary_of(game, state, rolled)),
        seen=_seen(None, Snapshot(game, state, rolled), None, context.events, ()),
    )


def _seen(
    before: Snapshot[State] | None,
    now: Snapshot[State],
    earlier: Mapping[Viewer, Seen] | None,
    events: Sequence[Event],
    at_events: Sequence[State],
) -> dict[Viewer, Seen] | None:
    """What each viewer learns from one entry."""
    fog, end = now.game.fog, now.state
    if fog is None:
        return None
    states = [before.state if before else end, *(at_events or [end] * len(events))]
    moments = [Moments(previous, state, end) for previous, state in pairwise(states)]
    found = {}
    for viewer in (*now.game.sides, SPECTATOR):
        told = tuple(filter(None, map(partial(_retell, fog, viewer), events, moments)))
        had = earlier[viewer].rolled if earlier else 0
        rolled = had + sum(len(roll.faces) for event in told for roll in event.rolls)
        found[viewer] = Seen(told, rolled, partial(_seen_patch, before, now, viewer, had, rolled))
    return found


def _retell(fog: Fog[State], viewer: Viewer, event: Event, moments: Moments[State]) -> Event | None:
    if umpiring.is_an_act(event):
        return umpiring.retell(event, viewer)
    return fog.retell(event, moments, viewer)


def _seen_patch(
    before: Snapshot[State] | None, now: Snapshot[State], viewer: Viewer, had: int, rolled: int
) -> Patch:
    known = now.seen_by(viewer, rolled)
    return before.seen_by(viewer, had).patch_to(known) if before else difference({}, known.summary)
