"""The editor's page of formations and events, their cards, and their tools."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count

from sangar.core import JsonObject
from sangar.core.scenario_events import FORCE_EFFECTS
from sangar.games.over_the_top.editor.picture import ParsedDraft
from sangar.games.over_the_top.files.schema import EventEntry, FormationEntry, WaveEntry
from sangar.games.over_the_top.rules.edges import OPPOSITE
from sangar.games.over_the_top.views.conditions import place_name
from sangar.games.over_the_top.views.formations import describe_event, timetable
from sangar.i18n import Wording
from sangar.interfaces.editor import scenario_events
from sangar.interfaces.editor import widgets as w
from sangar.interfaces.editor.edits import Edit, EditResult, Keys, Tool, get_at, set_at


def events_page(draft: ParsedDraft, page: Sequence[str]) -> list[w.Widget]:
    scenario, words = draft.scenario, draft.words
    descriptions = [_description(draft, n) for n in range(len(scenario.events))]
    return [
        *_formation_list(draft),
        *scenario_events.event_list(descriptions, next(iter(scenario.sides)), words),
        *scenario_events.special_rule_fields(draft.data, words),
    ]


def _formation_list(draft: ParsedDraft) -> Iterator[w.Widget]:
    words = draft.words
    yield w.heading(words("workshop.ott.waves.heading"))
    yield w.note(words("workshop.ott.waves.about"))
    for side, name in draft.names["side"].items():
        keys = ("sides", side, "formations")
        for each in (each for each in draft.scenario.formations.values() if each.side == side):
            detail = " ".join([f"{name}.", *map(words.say, timetable(each))])
            yield w.link(words.text(each.name), detail, (*keys, each.id))
        add = w.edit("add-formation", keys, words("workshop.ott.waves.formation"))
        yield w.button(words("workshop.ott.waves.add", side=name), add, "plus")


def formation_card(draft: ParsedDraft, keys: Keys) -> list[w.Widget]:
    words, formation = draft.words, draft.scenario.formations[str(keys[3])]
    form = w.Form(draft.data, keys, FormationEntry, words)
    entry = w.Form(draft.data, (*keys, "entry"), WaveEntry, words)

    def label(key: str) -> str:
        return words(f"workshop.ott.waves.{key}")

    compass = w.options_for(words, "ott.edge", OPPOSITE)
    edges: w.Options = {None: label("no-edge"), "own": label("own-edge"), **compass}
    edge = formation.entry and (formation.entry.edge or "own")
    army = {at[3]: unit for at, unit in draft.units.items() if unit.side == formation.side}
    units = {n: draft.names["piece"][unit.id] for n, unit in army.items()}
    listed = get_at(draft.data, (*keys[:2], "units"), [])
    ticked = [n for n, unit in enumerate(listed) if unit.get("formation") == formation.id]
    members = w.field("choices", label("units"), w.edit("members", keys), ticked, units)
    zone = (*entry.keys, "zone") if formation.entry else (*keys, "zone")
    of_a_wave = [
        entry("number", "depth", label=label("depth")),
        *(form("number", key, label=label(key)) for key in ("arrives", "roll")),
    ]
    on_the_table = [
        form("switch", "frozen", label=label("frozen")),
        form("number", "released", label=label("released")),
    ]
    return [
        w.heading(words.text(formation.name)),
        form("words", "name", "name-formation"),
        *([members] if units else []),
        form("number", "share", label=label("share")),
        w.field("choice", label("edge"), w.edit("entry", keys), edge, edges),
        w.tool(label("zone"), "box", w.edit("zone", zone), icon="flag"),
        *(of_a_wave if formation.entry else on_the_table),
        form("number", "withdraws", label=label("withdraws")),
        {**w.remove_button(keys, words), "edit": w.edit("remove-formation", keys)},
    ]


def event_card(draft: ParsedDraft, n: int) -> list[w.Widget]:
    words, scenario, keys = draft.words, draft.scenario, ("events", n)
    form, event = w.Form(draft.data, keys, EventEntry, words), scenario.events[n]
    # One that belongs to the other side is offered too, so that it can be unticked.
    forces = {id: id for key in FORCE_EFFECTS for id in getattr(event, key)}
    forces |= {
        f.id: words.text(f.name) for f in scenario.formations.values() if f.side == event.side
    }
    places = {
        m + 1: w.capitalised(place_name(scenario, m, words))
        for m in range(len(scenario.objectives))
    }
    card = scenario_events.event_card(
        form,
        _description(draft, n),
        draft.names["side"],
        forces,
        place_fields=[
            form("choices", key, label=words(f"workshop.events.key.{key}"), options=places)
            for key in ("takes", "enemy_takes")
            if places
        ],
        weather_fields=[form("number", "visibility", label=words("workshop.ott.waves.visibility"))],
        labels={key: words(f"workshop.ott.waves.{key}") for key in ("suffers", "inflicts")},
    )
    return [*card, w.remove_button(keys, words)]


def _description(draft: ParsedDraft, n: int) -> str:
    words = Wording(draft.words.language, draft.names)
    return describe_event(draft.scenario, draft.scenario.events[n], words)


def add_formation(data: JsonObject, edit: Edit) -> EditResult:
    """Adds a wave for turn 2. The edit's value is the word with which it is named."""
    taken = {id for side in data["sides"].values() for id in side.get("formations", ())}
    n = next(n for n in count(1) if f"f{n}" not in taken)
    wave = {"name": f"{edit.value} {n}", "entry": {"edge": "own"}, "arrives": 2}
    set_at(data, (*edit.keys, f"f{n}"), wave)
    return EditResult((*edit.keys, f"f{n}"))


def name_formation(data: JsonObject, edit: Edit) -> None:
    """One with no name takes its id, since an empty table would be dropped."""
    set_at(data, edit.keys, edit.value or edit.keys[-2])


def set_members(data: JsonObject, edit: Edit) -> None:
    """The edit's value has the places of the formation's units in their side's list."""
    id = edit.keys[3]
    for n, unit in enumerate(get_at(data, (*edit.keys[:2], "units"), ())):
        if n in (edit.value or ()):
            unit["formation"] = id
        elif unit.get("formation") == id:
            del unit["formation"]


def set_entry(data: JsonObject, edit: Edit) -> None:
    """Sets the edge of a wave, or with none starts it on the table. Drops what cannot apply."""
    formation = get_at(data, edit.keys)
    for key in ("zone", "frozen", "released") if edit.value else ("entry", "arrives", "roll"):
        formation.pop(key, None)
    if edit.value:
        set_at(formation, ("entry", "edge"), edit.value)


def remove_formation(data: JsonObject, edit: Edit) -> EditResult:
    set_members(data, edit.model_copy(update={"value": None}))
    for event in data.get("events", ()):
        for key in FORCE_EFFECTS:
            set_at(event, (key,), [id for id in event.get(key, ()) if id != edit.keys[3]] or None)
    set_at(data, edit.keys, None)
    return EditResult(())


TOOLS: Mapping[str, Tool] = {
    "add-formation": add_formation,
    "name-formation": name_formation,
    "members": set_members,
    "entry": set_entry,
    "remove-formation": remove_formation,
}
