"""The page for the list of units and weapons. A draft holds only the values that it changes."""

from base64 import b64decode
from collections.abc import Mapping, Sequence
from itertools import count

from sangar.core import InvalidFile, JsonObject, Message, SangarError
from sangar.files.document import Document
from sangar.files.schema import LONGEST_ID
from sangar.files.user_text import quoted
from sangar.games.over_the_top.drawing.pieces import ROLES
from sangar.games.over_the_top.editor.panel import portrait, type_art
from sangar.games.over_the_top.editor.picture import ParsedDraft
from sangar.games.over_the_top.files.scenario import read_leniently, types_of, with_types
from sangar.games.over_the_top.files.type_entries import (
    COLUMNS,
    DEFAULTS,
    Kind,
    entries_of,
    entry_of,
    id_fault,
)
from sangar.games.over_the_top.files.type_lists import LISTS, built_in
from sangar.games.over_the_top.files.type_sheet import (
    figure_label,
    label,
    read_types,
    slug,
    write_types,
)
from sangar.games.over_the_top.rules.type_list import Column, TypeList, UnitType, Weapon
from sangar.games.over_the_top.views.type_text import detail_of, list_name
from sangar.interfaces.editor import widgets as w
from sangar.interfaces.editor.edits import Edit, EditResult, Tool, set_at

_FIELDS: Mapping[str, w.FieldKind] = {
    "yes-or-no": "switch",
    "trait": "switch",
    "text": "words",
    "figure": "choice",
    "weapon": "choice",
    "weapons": "choices",
}
"""Other columns are numbers."""


def choose_list(data: JsonObject, edit: Edit) -> None:
    """The scenario's own changes stay, unless they were a whole list."""
    types = None if data.get("replace_list") else data.get("types")
    _use(data, types_of({"list": edit.value, "types": types}))


def import_types(data: JsonObject, edit: Edit) -> None:
    content = b64decode(edit.value["content"])
    _use(data, read_types(quoted(edit.value["name"]), content, types_of(data)))


def reset_types(data: JsonObject, edit: Edit) -> None:
    _use(data, built_in(types_of(data).id))


def add_type(data: JsonObject, edit: Edit) -> EditResult | None:
    """Adds a type with the given name, as a copy of the first unit or the first team's weapon."""
    if not edit.value:
        return None
    types = types_of(data)
    kind: Kind = "unit" if edit.keys[0] == "unit" else "weapon"
    models = types.units if kind == "unit" else types.team_weapons or types.weapons
    stem = slug(edit.value)[: LONGEST_ID - 3]
    stem = stem if stem[:1].isalpha() and stem.isascii() else f"new-{kind}"
    ids = (f"{stem}-{n}" if n > 1 else stem for n in count(1))
    id = next(id for id in ids if id not in entries_of(types) and not id_fault(id))
    entry = entries_of(types)[next(iter(models))] | {"name": edit.value, "log_name": ""}
    usual = DEFAULTS[kind]
    set_at(data, ("types", id), {key: v for key, v in entry.items() if usual.get(key) != v})
    return EditResult(("types", id))


def remove_type(data: JsonObject, edit: Edit) -> EditResult:
    types = types_of(data)
    entries = entries_of(types)
    del entries[str(edit.keys[1])]
    for entry in entries.values():
        if edit.keys[1] in (offered := entry.get("team_weapons", [])):
            offered.remove(edit.keys[1])
            entry["most_teams"] *= bool(offered)  # or it could take any
    try:
        fewer = types_of({"list": types.id, "types": entries, "replace_list": True})
    except InvalidFile as error:
        raise _still_needed(error) from error
    _use(data, fewer)
    return EditResult(())


def _use(data: JsonObject, types: TypeList) -> None:
    changed = with_types(data, types)
    try:
        read_leniently(Document("draft", changed))
    except InvalidFile as error:
        raise _still_needed(error) from error
    for key in data.keys() - changed.keys():
        del data[key]
    data |= changed


def _still_needed(error: InvalidFile) -> SangarError:
    return SangarError(Message("workshop.types.needed", {"cause": error.faults[0].cause}))


TOOLS: Mapping[str, Tool] = {
    "list": choose_list,
    "import-types": import_types,
    "reset-types": reset_types,
    "add-type": add_type,
    "remove-type": remove_type,
}


def values_page(draft: ParsedDraft, page: Sequence[str]) -> list[w.Widget]:
    words, types = draft.words, draft.scenario.types
    lists = {id: list_name(id, words) for id in LISTS}
    sheet = write_types(types, words, "csv").decode()
    widgets: list[w.Widget] = [
        w.field("choice", words("page.types.title"), w.edit("list"), types.id, lists),
        w.note(words("workshop.types.about")),
        w.download(words("page.types.export"), f"{words('page.types.file')}.csv", sheet),
        w.import_button(words("workshop.types.import"), w.edit("import-types")),
    ]
    if types != built_in(types.id):
        widgets.append(w.button(words("workshop.types.reset"), w.edit("reset-types"), "undo"))
    for kind, listed in (("unit", types.units), ("weapon", types.weapons)):
        widgets.append(w.heading(words(f"workshop.types.all.{kind}")))
        widgets += [_link(draft, made) for made in listed.values()]
        adds = w.edit("add-type", (kind,))
        example = words("workshop.types.its-name")
        widgets.append(
            w.field("text", words(f"workshop.types.add.{kind}"), adds, None, example=example)
        )
    return widgets


def _link(draft: ParsedDraft, made: UnitType | Weapon) -> w.Widget:
    words = draft.words
    detail = f"{words('workshop.points', points=made.points)} · {detail_of(made, words)}"
    return w.link(
        w.capitalised(words.text(made.name)), detail, ("types", made.id), _art(draft, made)
    )


def _art(draft: ParsedDraft, made: UnitType | Weapon) -> str:
    side = next(iter(draft.scenario.sides))
    if isinstance(made, UnitType):
        return type_art(draft, side, made.id)
    return portrait(draft, side, [made.figure])


def type_card(draft: ParsedDraft, id: str) -> list[w.Widget]:
    """A field for each column. One that is set back to the list's value leaves the draft."""
    words, types = draft.words, draft.scenario.types
    made = types.units.get(id) or types.weapons.get(id)
    if made is None:
        return []
    entry = entry_of(made)
    listed = {} if draft.data.get("replace_list") else entries_of(built_in(types.id))
    usual = listed.get(id) or DEFAULTS[entry["kind"]]
    widgets: list[w.Widget] = [w.heading(w.capitalised(words.text(made.name)), _art(draft, made))]
    for key, column in COLUMNS[entry["kind"]].items():
        text = words.say(label(key))
        if column.holds in ("length", "reach"):
            text = words(f"workshop.types.holds.{column.holds}", column=text)
        kind, sets = _FIELDS.get(column.holds, "number"), w.edit("set", ("types", id, key))
        options = _options(draft, column)
        widgets.append(w.field(kind, text, sets, entry[key], options, default=usual.get(key)))
        if column.holds == "weapons":
            widgets.append(w.note(words("workshop.types.any-weapon")))
    remove = w.remove_button(("types", id), words)
    return [*widgets, {**remove, "edit": w.edit("remove-type", ("types", id))}]


def _options(draft: ParsedDraft, column: Column) -> w.Options:
    words, types = draft.words, draft.scenario.types
    if column.holds == "figure":
        return {id: w.capitalised(words("ott.list.named", name=figure_label(id))) for id in ROLES}
    weapons = {"weapon": types.weapons, "weapons": types.team_weapons}.get(column.holds, {})
    return {id: w.capitalised(words.text(arm.name)) for id, arm in weapons.items()}
