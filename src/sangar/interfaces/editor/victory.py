"""The editor's widgets for victory conditions and levels, which both games share."""

from collections.abc import Iterable, Sequence
from typing import get_args

from sangar.core import JsonObject
from sangar.core.victory import Scored
from sangar.files.victory import VictoryEntry
from sangar.i18n import Wording
from sangar.interfaces.editor import widgets as w
from sangar.interfaces.editor.edits import get_at
from sangar.interfaces.victory import VictoryText


def condition_list(text: VictoryText, sides: w.Options, first: JsonObject) -> list[w.Widget]:
    """A link to each condition, and a button that adds `first`."""
    words = text.words
    return [
        w.heading(words("page.standing.title")),
        w.note(words("workshop.victory.about-conditions")),
        *(
            w.link(f"{n + 1}. {sides.get(c.side, c.side)}", text.text(c), ("conditions", n))
            for n, c in enumerate(text.conditions)
        ),
        w.button(words("workshop.victory.add"), w.edit("add", ("conditions",), first), "plus"),
    ]


def level_fields(data: JsonObject, sides: w.Options, words: Wording) -> list[w.Widget]:
    form = w.Form(data, ("victory",), VictoryEntry, words)

    def needed(side: str, level: str) -> w.Field:
        keys = ("victory", "needs", side, level)
        label = words(f"workshop.victory.{level}", side=sides[side])
        return w.field("number", label, w.edit("set", keys), get_at(data, keys))

    return [
        w.heading(words("workshop.victory.levels")),
        form("number", "major_margin"),
        form("choice", "otherwise", options={None: "—", **sides}),
        w.note(words("workshop.victory.about-needs")),
        *(needed(side, level) for side in sides for level in ("minor", "major")),
    ]


def condition_card(
    form: w.Form,
    sides: w.Options,
    *,
    holds: Iterable[w.Widget],
    clear: Iterable[w.Widget],
    losses: Sequence[w.Widget],
) -> list[w.Widget]:
    """`form` is for a subclass of `ConditionKeys`. The game makes the fields of its own keys."""
    words, ways = form.words, get_args(Scored)
    return [
        w.heading(words("workshop.victory.condition", number=int(form.keys[-1]) + 1)),
        form("choice", "side", options=sides),
        form("number", "points"),
        form("choice", "scored", options=w.options_for(words, "workshop.victory.scored", ways)),
        *form.each("number", "from_turn", "by_turn"),
        w.heading(words("workshop.victory.ground")),
        *holds,
        form("number", "at_least", example=words("workshop.victory.all")),
        *clear,
        w.heading(words("workshop.victory.forces")),
        *form.each("number", "inflicts", "suffers_at_most"),
        *losses,
        form("words", "name"),
    ]


def rename_in_victory(data: JsonObject, old: str, new: str) -> None:
    """Give a side its new id wherever the conditions and the levels name it."""
    levels = data.get("victory", {})
    for table, key in ((levels, "otherwise"), *((c, "side") for c in data.get("conditions", ()))):
        if table.get(key) == old:
            table[key] = new
    if old in levels.get("needs", ()):
        levels["needs"][new] = levels["needs"].pop(old)
