"""The editor's widgets for a side's aircraft, and its batteries for certain turns."""

from collections.abc import Iterator

from sangar.games.afrika_korps.drawing.sky import sky
from sangar.games.afrika_korps.editor.picture import ParsedDraft
from sangar.games.afrika_korps.files.schema import BatteryEntry, FlightEntry
from sangar.games.afrika_korps.rules.air_strikes import described
from sangar.interfaces.editor import widgets as w
from sangar.interfaces.editor.edits import Keys

USUAL_STRENGTH = 21


def flight_list(draft: ParsedDraft, side: str) -> Iterator[w.Widget]:
    words, keys = draft.words, ("sides", side, "air")
    yield w.heading(words("workshop.ak.aircraft"))
    yield w.note(words("workshop.ak.about-aircraft"))
    for n, flight in enumerate(draft.scenario.sides[side].air):
        detail = words.say(described(flight))
        yield w.link(words("workshop.ak.flight"), detail, (*keys, n), w.art(sky()["aircraft"], 70))
    add = w.edit("add", keys, {"strength": USUAL_STRENGTH})
    yield w.button(words("workshop.ak.add-flight"), add, "plus")


def flight_card(draft: ParsedDraft, keys: Keys) -> Iterator[w.Widget]:
    form = w.Form(draft.data, keys, FlightEntry, draft.words)
    yield w.heading(draft.words("workshop.ak.flight"))
    for key in FlightEntry.model_fields:
        yield form("number", key, label=draft.words(f"workshop.flight.{key}"))


def battery_list(draft: ParsedDraft, side: str) -> Iterator[w.Widget]:
    words, keys = draft.words, ("sides", side, "batteries")
    yield w.heading(words("workshop.ak.arrivals.batteries"))
    for n, battery in enumerate(draft.scenario.sides[side].batteries):
        label = words("workshop.ak.arrivals.battery", strength=battery.strength)
        yield w.link(label, " ".join(map(str, battery.turns)), (*keys, n))
    add = w.edit("add", keys, {"strength": 16, "turns": [1]})
    yield w.button(words("workshop.ak.arrivals.add-battery"), add, "plus")


def battery_card(draft: ParsedDraft, keys: Keys) -> list[w.Widget]:
    words, form = draft.words, w.Form(draft.data, keys, BatteryEntry, draft.words)
    return [
        w.heading(words("workshop.ak.arrivals.batteries")),
        form("number", "strength", label=words("workshop.ak.arrivals.strength")),
        form("numbers", "turns", label=words("workshop.ak.arrivals.turns"), example="1 2 5"),
    ]
