"""Scenario events: a closed vocabulary of triggers and effects, and when each event happens.

A game keeps what has `Happened` in its state and supplies a `Battle`. It calls `happenings` at the
start of each turn, and again wherever its rules say that triggers are tested.

Under fog of war a trigger is judged by what is known to those who will be told of the event, so
that its happening, or not happening, tells them nothing new.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, Protocol, TypeAlias

from sangar.core.events import Event
from sangar.core.fog import SPECTATOR, Viewer
from sangar.core.order_context import OrderContext
from sangar.i18n import Message, Text

RULE = "events"
"""The id of the chapter in both rulebooks."""
FORCE_EFFECTS = ("arrive", "release", "withdraw")
_CODES = "scenario-event."

Happened: TypeAlias = tuple[int, ...]
"""Indices into a scenario's events, in the order that they happened."""
ForceName: TypeAlias = Callable[[str], Text | Message]


class ScenarioEvent(NamedTuple):
    """It happens once, when all its triggers hold. Its fields are the keys of `[[events]]`."""

    name: Text | None = None
    side: str | None = None
    """Whose losses, places, forces and points are meant."""
    secret: bool = False

    turn: int = 1
    until: int | None = None
    roll: int | None = None
    takes: tuple[str, ...] = ()
    enemy_takes: tuple[str, ...] = ()
    suffers: int | None = None
    inflicts: int | None = None
    contact: bool = False

    arrive: tuple[str, ...] = ()
    release: tuple[str, ...] = ()
    withdraw: tuple[str, ...] = ()
    initiative: int = 0
    morale: int = 0
    score: int = 0
    visibility: int | None = None
    weather: str | None = None
    tell: Text | None = None
    end: bool = False

    @property
    def depends_on_play(self) -> bool:
        return any((self.takes, self.enemy_takes, self.suffers, self.inflicts, self.contact))

    @property
    def surely_ends(self) -> bool:
        """Whether it ends the game at the start of its turn, whatever happens."""
        is_due = self.turn <= (self.until or self.turn)
        return self.end and is_due and not self.roll and not self.depends_on_play

    @property
    def judge(self) -> Viewer:
        """Whose knowledge decides its triggers. Nobody can miss a change in the weather."""
        felt_by_all = self.visibility is not None or self.weather is not None
        return SPECTATOR if self.side is None or felt_by_all else self.side

    @property
    def audience(self) -> Viewer:
        """The one side that is told of it under fog; `SPECTATOR` if everyone is."""
        if self.secret and self.side:
            return self.side
        return self.judge if self.depends_on_play else SPECTATOR

    def is_known_to(self, viewer: Viewer) -> bool:
        """Whether the viewer's briefing has it, under fog."""
        return not self.secret or viewer == self.side


def known_to(events: Sequence[ScenarioEvent], happened: Happened, viewer: Viewer) -> Happened:
    """What the viewer was told of, as indices into only those events that are known to it."""
    known = [n for n, event in enumerate(events) if happened and event.is_known_to(viewer)]
    return tuple(known.index(n) for n in happened if events[n].audience in (viewer, SPECTATOR))


def could_have_happened(events: Sequence[ScenarioEvent], happened: Happened) -> bool:
    """For reading a save."""
    return len(set(happened)) == len(happened) and all(0 <= n < len(events) for n in happened)


class Timetabled(Protocol):
    """A formation of either game."""

    @property
    def id(self) -> str: ...

    @property
    def side(self) -> str: ...

    @property
    def arrives(self) -> int | None: ...

    @property
    def roll(self) -> int | None: ...

    @property
    def released(self) -> int | None: ...

    @property
    def withdraws(self) -> int | None: ...


def timetable(formation: Timetabled) -> Iterator[ScenarioEvent]:
    """Its own turns and roll, as events. Like its pieces, they are a secret under fog."""
    event, ids = ScenarioEvent(side=formation.side, secret=True), (formation.id,)
    if formation.arrives or formation.roll:
        yield event._replace(turn=formation.arrives or 1, roll=formation.roll, arrive=ids)
    if formation.released:
        yield event._replace(turn=formation.released, release=ids)
    if formation.withdraws:
        yield event._replace(turn=formation.withdraws, withdraw=ids)


class Battle(Protocol):
    """A state as events see it. Without fog of war, every viewer knows the truth."""

    @property
    def turn(self) -> int: ...

    def enemy_of(self, side: str) -> str: ...

    def has_taken(self, viewer: Viewer, side: str, place: str) -> bool: ...

    def losses(self, viewer: Viewer, side: str) -> int: ...

    def has_contact(self, viewer: Viewer) -> bool: ...

    def force_name(self, id: str) -> Text: ...


def happenings(
    events: Sequence[ScenarioEvent],
    happened: Happened,
    battle: Battle,
    context: OrderContext,
    *,
    turn_starts: bool,
) -> Iterator[int]:
    """Rolls for and logs each event that happens now, and yields its index.

    The caller records that and applies the effects. It logs a change of visibility or weather
    itself, since all see those. It stops asking once the game is over.
    """
    for index, event in enumerate(events):
        if index in happened or (event.roll and not turn_starts):
            continue
        if not _is_triggered(event, battle):
            continue
        news = _without_repeats(event, [events[n] for n in happened])
        is_idle = news != event and not any(effects(news, battle.force_name))
        if is_idle or _passes_roll(news, battle, context):
            for effect in effects(news._replace(visibility=None, weather=None), battle.force_name):
                audience = SPECTATOR if effect.code == f"{_CODES}end" else event.audience
                context.emit(RULE, effect.code, **effect.params, audience=audience)
            happened = (*happened, index)
            yield index


def effects(event: ScenarioEvent, force_name: ForceName) -> Iterator[Message]:
    """A sentence for each effect, which serves both the briefing and the log."""
    if event.tell:
        yield Message("scenario-event.tell", {"text": event.tell})
    for key in FORCE_EFFECTS:
        for id in getattr(event, key):
            yield Message(f"scenario-event.{key}", {"side": event.side, "force": force_name(id)})
    for key in ("initiative", "morale", "score"):
        if amount := getattr(event, key):
            yield Message(f"scenario-event.{key}", {"side": event.side, "amount": amount})
    if event.visibility:
        yield Message("scenario-event.visibility", {"visibility": event.visibility})
    if event.weather:
        yield Message(f"scenario-event.weather.{event.weather}")
    if event.end:
        yield Message("scenario-event.end")


def is_logged_here(event: Event) -> bool:
    """Whether a line of the log came from `happenings`."""
    return event.code.startswith(_CODES)


def retell(event: Event, viewer: Viewer) -> Event | None:
    """One of those lines as a viewer learns of it, if at all."""
    return event if event.params["audience"] in (viewer, SPECTATOR) else None


def _without_repeats(event: ScenarioEvent, past: Sequence[ScenarioEvent]) -> ScenarioEvent:
    """Less the forces that its audience already knows to have arrived, been released or gone."""
    told = [each for each in past if each.audience in (event.audience, SPECTATOR)]

    def left(key: str) -> tuple[str, ...]:
        done = [id for each in told for id in (*getattr(each, key), *each.withdraw)]
        return tuple(id for id in getattr(event, key) if id not in done)

    return event._replace(arrive=left("arrive"), release=left("release"), withdraw=left("withdraw"))


def _is_triggered(event: ScenarioEvent, battle: Battle) -> bool:
    if not event.turn <= battle.turn <= (event.until or battle.turn):
        return False
    judge = event.judge
    if event.contact and not battle.has_contact(judge):
        return False
    if event.side is None:
        return True
    return all(
        (not places or any(battle.has_taken(judge, side, place) for place in places))
        and (not lost or battle.losses(judge, side) >= lost)
        for side, places, lost in (
            (event.side, event.takes, event.suffers),
            (battle.enemy_of(event.side), event.enemy_takes, event.inflicts),
        )
    )


def _passes_roll(event: ScenarioEvent, battle: Battle, context: OrderContext) -> bool:
    """Rolls if the event asks for it, and logs its heading."""
    if event.roll is None:
        if event.name:
            context.emit(RULE, "scenario-event.happens", name=event.name, audience=event.audience)
        return True
    passed = bool(context.roll(1, "scenario-event.die", event.roll, side=event.side).successes)
    forces = [battle.force_name(id) for key in FORCE_EFFECTS for id in getattr(event, key)]
    name = event.name or next(iter(forces), None)
    result = "yes" if passed else "no"
    code = f"scenario-event.rolled.{result}" if name else f"scenario-event.rolled-unnamed.{result}"
    context.emit(RULE, code, name=name, need=event.roll, audience=event.audience)
    return passed
