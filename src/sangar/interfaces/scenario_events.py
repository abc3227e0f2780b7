"""A scenario's events and special rules, worded for the briefing."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from sangar.core import JsonObject
from sangar.core.scenario_events import RULE, ForceName, ScenarioEvent, effects
from sangar.i18n import Message, Wording
from sangar.interfaces.views import RuleInForce

UNSEEN_FORCE = Message("scenario-event.unseen-force")
"""The name of an enemy's force in a briefing under fog of war."""


def special_rules(document: JsonObject, words: Wording) -> list[RuleInForce]:
    """The author's own words, which the referee does not apply."""
    texts = map(words.text, document.get("special_rules", ()))
    return [RuleInForce(text, "special-rules", "special") for text in texts if text]


def event_rules(
    events: Iterable[ScenarioEvent],
    force_name: ForceName,
    place_name: Callable[[str], str],
    words: Wording,
) -> list[RuleInForce]:
    return [
        RuleInForce(describe(event, force_name, place_name, words), RULE, "event")
        for event in events
    ]


def describe(
    event: ScenarioEvent,
    force_name: ForceName,
    place_name: Callable[[str], str],
    words: Wording,
    reworded: Mapping[str, str] = {},
) -> str:
    """When the event happens, and a sentence for each effect. `reworded` has a game's own codes."""

    def say(message: Message) -> str:
        return words.say(Message(reworded.get(message.code, message.code), message.params))

    when = ", ".join(map(say, _triggers(event, place_name)))
    name = f"{words.text(event.name)}. " if event.name else ""
    told = " ".join(map(say, effects(event, force_name)))
    return f"{name}{when[:1].upper()}{when[1:]}: {told}"


def _triggers(event: ScenarioEvent, place_name: Callable[[str], str]) -> Iterator[Message]:
    turns = {"turn": event.turn, "until": event.until}
    if event.turn == event.until or not (event.roll or event.depends_on_play):
        yield Message("scenario-event.when.on-turn", turns)
    elif event.until:
        yield Message("scenario-event.when.between", turns)
    elif event.turn > 1:
        yield Message("scenario-event.when.from-turn", turns)
    if event.contact:
        yield Message("scenario-event.when.contact")
    for key in ("takes", "enemy_takes"):
        if places := [*map(place_name, getattr(event, key))]:
            some = Message("scenario-event.when.any-of", {"places": places})
            facts = {"side": event.side, "place": some if places[1:] else places}
            yield Message(f"scenario-event.when.{key}", facts)
    for key in ("suffers", "inflicts"):
        if losses := getattr(event, key):
            yield Message(f"scenario-event.when.{key}", {"side": event.side, "losses": losses})
    if event.roll:
        yield Message("scenario-event.when.roll", {"need": event.roll})
