"""The editor's page of events, and its widgets for what arrives, is released or withdraws."""

from collections.abc import Iterator, Sequence

from sangar.games.afrika_korps.editor.picture import ParsedDraft
from sangar.games.afrika_korps.files.schema import EventEntry, FormationEntry, RegionEntry
from sangar.games.afrika_korps.views.formations import describe_event
from sangar.i18n import Wording
from sangar.interfaces.editor import scenario_events
from sangar.interfaces.editor import widgets as w
from sangar.interfaces.editor.edits import EDGES, Keys


def page(draft: ParsedDraft, page: Sequence[str]) -> list[w.Widget]:
    descriptions = [_description(draft, n) for n in range(len(draft.scenario.events))]
    return [
        *scenario_events.event_list(descriptions, next(iter(draft.scenario.sides)), draft.words),
        *scenario_events.special_rule_fields(draft.data, draft.words),
    ]


def event_card(draft: ParsedDraft, n: int) -> list[w.Widget]:
    words, scenario, keys = draft.words, draft.scenario, ("events", n)
    form, event = w.Form(draft.data, keys, EventEntry, words), scenario.events[n]
    # One that belongs to the other side is offered too, so that it can be unticked.
    forces = {id: id for id in (*event.arrive, *event.release, *event.withdraw)}
    forces |= {
        f.id: words.text(f.name) for f in scenario.formations.values() if f.side == event.side
    }
    places: list[w.Widget] = []
    for key in ("takes", "enemy_takes"):
        label = words(f"workshop.events.key.{key}")
        pick = w.edit("add-hexes", (*keys, key))
        places.append(form("list", key, label=label, example="0505 0606"))
        places.append(w.tool(words(f"workshop.ak.arrivals.pick-{key}"), "brush", pick, icon="flag"))
    weather = {None: "—"} | w.options_for(words, "workshop.events.weather", ("sandstorm", "clear"))
    return scenario_events.event_card(
        form,
        _description(draft, n),
        {id: draft.side_name(id) for id in scenario.sides},
        forces,
        place_fields=places,
        weather_fields=[
            form("number", "visibility", label=words("workshop.events.key.visibility")),
            form("choice", "weather", label=words("workshop.events.key.weather"), options=weather),
        ],
    )


def formation_fields(draft: ParsedDraft, keys: Keys) -> Iterator[w.Widget]:
    words, form = draft.words, w.Form(draft.data, keys, FormationEntry, draft.words)
    entry = w.Form(draft.data, (*keys, "entry"), RegionEntry, words)
    edges = {None: "—"} | w.options_for(words, "ak.edge", EDGES)

    def label(key: str) -> str:
        return words(f"workshop.ak.arrivals.{key}")

    yield w.heading(label("heading"))
    yield w.note(label("about"))
    yield entry("choice", "edge", "zone-key", label=label("edge"), options=edges)
    yield w.tool(label("paint"), "brush", w.edit("paint-zone", entry.keys), icon="flag")
    yield w.tool(label("erase"), "brush", w.edit("erase-zone", entry.keys), icon="eraser")
    yield from (form("number", key, label=label(key)) for key in ("arrives", "roll"))
    yield form("switch", "frozen", label=label("frozen"))
    yield from (form("number", key, label=label(key)) for key in ("released", "withdraws"))


def _description(draft: ParsedDraft, n: int) -> str:
    sides = {id: draft.side_name(id) for id in draft.scenario.sides}
    words = Wording(draft.words.language, {"side": sides})
    return describe_event(draft.scenario, draft.scenario.events[n], words)
