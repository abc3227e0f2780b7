"""The editor's widgets for a scenario's events and special rules."""

from collections.abc import Iterator, Mapping, Sequence

from sangar.core import JsonObject
from sangar.core.scenario_events import FORCE_EFFECTS
from sangar.i18n import Wording
from sangar.interfaces.editor import widgets as w


def special_rule_fields(data: JsonObject, words: Wording) -> Iterator[w.Widget]:
    """A field for each rule. One that is emptied is removed."""
    yield w.heading(words("workshop.events.special-rules"))
    yield w.note(words("workshop.events.about-special-rules"))
    for n, text in enumerate(data.get("special_rules", ())):
        label = words("workshop.events.special-rule", number=n + 1)
        yield w.field("words", label, w.edit("set", ("special_rules", n)), text, long=True)
    add = w.edit("add", ("special_rules",), "")
    yield w.button(words("workshop.events.add-special-rule"), add, "plus")


def event_list(descriptions: Sequence[str], side: str, words: Wording) -> Iterator[w.Widget]:
    """A link to each event, and a button that adds one for `side`."""
    yield w.heading(words("workshop.page.events"))
    yield w.note(words("workshop.events.about"))
    for n, description in enumerate(descriptions):
        yield w.link(words("workshop.events.event", number=n + 1), description, ("events", n))
    yield w.button(words("workshop.events.add"), w.edit("add", ("events",), {"side": side}), "plus")


def event_card(
    form: w.Form,
    description: str,
    sides: w.Options,
    forces: w.Options,
    *,
    place_fields: Sequence[w.Widget],
    weather_fields: Sequence[w.Widget],
    labels: Mapping[str, str] = {},
) -> list[w.Widget]:
    """`forces` are those of the event's side. The game supplies the fields of the keys it adds."""
    words = form.words

    def field(kind: w.FieldKind, key: str, options: w.Options | None = None) -> w.Field:
        label = labels.get(key) or words(f"workshop.events.key.{key}")
        return form(kind, key, label=label, options=options)

    return [
        w.heading(words("workshop.events.event", number=int(form.keys[-1]) + 1)),
        w.note(description),
        form("words", "name"),
        field("choice", "side", {None: "—", **sides}),
        field("switch", "secret"),
        w.heading(words("workshop.events.triggers")),
        *(field("number", key) for key in ("turn", "until", "roll", "suffers", "inflicts")),
        field("switch", "contact"),
        *place_fields,
        w.heading(words("workshop.events.effects")),
        *(field("choices", key, forces) for key in FORCE_EFFECTS if forces),
        *(field("number", key) for key in ("initiative", "morale", "score")),
        *weather_fields,
        form("words", "tell", label=words("workshop.events.key.tell"), long=True),
        field("switch", "end"),
    ]
