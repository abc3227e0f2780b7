"""The editor's fields for one side's points and limits."""

from collections.abc import Iterator

from sangar.core import JsonObject
from sangar.games.over_the_top.editor.picture import ParsedDraft
from sangar.games.over_the_top.files.schema import SideEntry
from sangar.interfaces.editor import widgets as w
from sangar.interfaces.editor.edits import Edit, set_at


def budget_fields(draft: ParsedDraft, side: str) -> Iterator[w.Widget]:
    words, keys, scenario = draft.words, ("sides", side), draft.scenario
    label, shared = words("workshop.budget.points"), str(scenario.points)
    yield w.Form(draft.data, keys, SideEntry, words)(
        "number", "points", label=label, example=shared
    )
    yield w.heading(words("workshop.budget.limits"))
    limited = [limit.of for limit in scenario.sides[side].limits]
    for kind in limited:
        for key in ("at_least", "at_most"):
            label = words(f"workshop.budget.{key}", type=kind.name)
            value = draft.data["sides"][side].get(key, {}).get(kind.id)
            yield w.field("number", label, w.edit("set", (*keys, key, kind.id)), value)
    others = {id: kind for id, kind in scenario.types.limitable.items() if kind not in limited}
    options: w.Options = {None: "—", **{id: words.text(kind.name) for id, kind in others.items()}}
    yield w.field("choice", words("workshop.budget.add"), w.edit("limit", keys), None, options)


def add_limit(data: JsonObject, edit: Edit) -> None:
    if edit.value:
        set_at(data, (*edit.keys, "at_most", edit.value), 1)
