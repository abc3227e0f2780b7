"""The page and tools for a scenario's own nations."""

from base64 import b64decode
from collections.abc import Iterator, Mapping, Sequence
from itertools import count

from sangar.core import JsonObject, Message, SangarError
from sangar.files.faults import Faults
from sangar.files.schema import LONGEST_ID
from sangar.files.spreadsheets import read_sheets
from sangar.files.user_text import one_line, plain, quoted
from sangar.games.afrika_korps.editor.panel import COUNTER_ART, nation_options, sample_pieces
from sangar.games.afrika_korps.editor.picture import ParsedDraft, face_of
from sangar.games.afrika_korps.files import nations
from sangar.games.afrika_korps.files.nation_sheets import read_nation_sheets
from sangar.games.afrika_korps.files.schema import NationEntry, SideId
from sangar.games.afrika_korps.rules.nations import NATION_TRAITS, Nation, Nations
from sangar.games.afrika_korps.rules.pieces import RANKS
from sangar.interfaces.editor import widgets as w
from sangar.interfaces.editor.edits import Edit, Keys, Tool, append_at, get_at, set_at

_NEW_COLOURS = ("#a9c4a0", "#d9a9a0", "#a5bdd6", "#c8b0d0", "#e0b070")
"""Given in turn, so that a new nation can be told from the others."""


def nations_of(data: JsonObject) -> Nations:
    entries = map(NationEntry.model_validate, get_at(data, ("nations",), []))
    return nations.changed_by([*entries], Faults(""))


def _entry_of(data: JsonObject, id: str) -> Keys | None:
    entries = enumerate(get_at(data, ("nations",), []))
    return next((("nations", n) for n, entry in entries if entry["id"] == id), None)


def add_nation(data: JsonObject, edit: Edit) -> None:
    """Adds a nation by its name, with the counters of the side's first nation."""
    if not (name := one_line(edit.value or "")):
        return
    known = nations_of(data)
    stem = plain(name).replace(" ", "-")[: LONGEST_ID - 3].strip("-") or "nation"
    id = next(id for n in count(1) if (id := stem if n == 1 else f"{stem}-{n}") not in known)
    parent = next((n.id for n in known.values() if n.side == edit.keys[0]), None)
    colour = _NEW_COLOURS[len(get_at(data, ("nations",), [])) % len(_NEW_COLOURS)]
    follows = {"counters": parent} if parent else {"side": edit.keys[0]}
    append_at(data, ("nations",), {"id": id, "name": name, **follows, "colour": colour})


def set_nation(data: JsonObject, edit: Edit) -> None:
    """Sets a key of a nation. A built-in one has an entry only while it is changed."""
    id, key = map(str, edit.keys)
    entry = _entry_of(data, id) or append_at(data, ("nations",), {"id": id})
    set_at(data, (*entry, key), (edit.value or []) if key == "traits" else edit.value)
    if id in nations.built_in() and get_at(data, entry) == {"id": id}:
        _drop(data, entry)


def remove_nation(data: JsonObject, edit: Edit) -> None:
    """Removes an entry, with the nation's rows and settings unless it is a built-in one."""
    id = get_at(data, (*edit.keys, "id"))
    _drop(data, edit.keys)
    if id in nations_of(data):
        return
    if any(piece["nation"] == id for side in data["sides"].values() for piece in side["pieces"]):
        raise SangarError(Message("ak.nations.in-use"))
    rows = [row for row in get_at(data, ("units",), []) if row.get("nation") != id]
    set_at(data, ("units",), rows or None)
    for side in data["sides"]:
        set_at(data, ("sides", side, "morale", id), None)
    if efficient := get_at(data, ("rules", "efficient")):
        data["rules"]["efficient"] = [other for other in efficient if other != id]


def _drop(data: JsonObject, entry: Keys) -> None:
    set_at(data, entry, None)
    set_at(data, ("nations",), data["nations"] or None)


def import_nations(data: JsonObject, edit: Edit) -> None:
    name = quoted(edit.value["name"])
    read = read_nation_sheets(name, read_sheets(name, b64decode(edit.value["content"])))
    entries = {entry["id"]: entry for entry in get_at(data, ("nations",), [])}
    entries |= {entry.id: entry.model_dump(exclude_none=True) for entry in read}
    set_at(data, ("nations",), [*entries.values()] or None)


TOOLS: Mapping[str, Tool] = {
    "add-nation": add_nation,
    "nation": set_nation,
    "remove-nation": remove_nation,
    "import-nations": import_nations,
}


def page(draft: ParsedDraft, page: Sequence[str]) -> Iterator[w.Widget]:
    words, known = draft.words, draft.scenario.nations
    if len(page) > 2 and page[2] in known:
        yield from _fields(draft, known[page[2]])
        return
    yield w.import_button(words("ak.sheet.import"), w.edit("import-nations"))
    yield w.note(words("ak.nations.about"))
    for side in draft.reading.file.sides:
        yield w.heading(draft.side_name(side))
        for id, name in nation_options(draft, side).items():
            yield w.tile(name, ["values", "nations", id], _counter(draft, side, id))
        label = words("ak.nations.new", side=draft.side_name(side))
        yield w.field("text", label, w.edit("add-nation", (side,)), None)


def _counter(draft: ParsedDraft, side: SideId, id: str) -> str:
    types = [*draft.reading.factory.units.types_of(id)[:1], RANKS[0]]
    return w.art(face_of(next(sample_pieces(draft, side, id, types))), COUNTER_ART)


def _fields(draft: ParsedDraft, nation: Nation) -> Iterator[w.Widget]:
    words, id, names = draft.words, nation.id, nation_options(draft)
    sides = draft.reading.file.sides

    def field(kind: w.FieldKind, key: str, now: object, among: w.Options | None = None) -> w.Field:
        return w.field(
            kind, words(f"ak.nations.key.{key}"), w.edit("nation", (id, key)), now, among
        )

    others: dict[str | None, str] = {
        other: names[other] for other, n in draft.scenario.nations.items() if id not in n.lineage
    }
    if not (id in nations.built_in() and nations.built_in()[id].parent):
        others = {None: "—"} | others
    side = next(side for side in sides if side == nation.side)
    yield w.heading(names[id], _counter(draft, side, id))
    yield field("words", "name", nation.name)
    yield field("choice", "side", side, {side: draft.side_name(side) for side in sides})
    yield field("colour", "colour", nation.colour)
    yield field("colour", "mottle", nation.mottle or nation.colour)
    yield field("choice", "counters", nation.parent and nation.parent.id, others)
    yield field("choice", "command", nation.command, names)
    yield field("choice", "counts_as", nation.counts_as, names)
    traits = w.options_for(words, "ak.nations.trait", NATION_TRAITS)
    yield field("choices", "traits", nation.traits, traits)
    for n, entry in enumerate(get_at(draft.data, ("nations",), [])):
        if entry["id"] == id:
            restores = id in nations.built_in()
            label = words("workshop.ak.restore" if restores else "workshop.remove")
            yield w.button(
                label, w.edit("remove-nation", ("nations", n)), "undo" if restores else "bin"
            )
