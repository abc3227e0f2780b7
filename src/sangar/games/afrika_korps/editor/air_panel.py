"""The editor's widgets for a side's aircraft."""

from collections.abc import Iterator

from sangar.games.afrika_korps.drawing.sky import sky
from sangar.games.afrika_korps.editor.picture import ParsedDraft
from sangar.games.afrika_korps.files.schema import FlightEntry
from sangar.games.afrika_korps.rules.air_strikes import described
from sangar.interfaces.editor import widgets as w
from sangar.interfaces.editor.edits import Keys

USUAL_STRENGTH = 21


def side_widgets(draft: ParsedDraft, side: str) -> Iterator[w.Widget]:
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
