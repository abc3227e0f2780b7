"""The columns of a unit list, a combat chart, the terrain costs and the modifiers."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from sangar.files.sheets import Line, Sheet
from sangar.files.tables import Layout, best_header
from sangar.files.tables.columns import REMARK
from sangar.files.tables.header import cells_under
from sangar.files.tables.vocabulary import Vocabulary, has_only, has_word, whole_number, words_of
from sangar.games.afrika_korps.files.vocabulary import label, meant, spellings
from sangar.games.afrika_korps.rules.charts import RESULTS
from sangar.games.afrika_korps.rules.pieces import KINDS, MOBILITIES, NATIONS, TRAITS
from sangar.i18n import catalogue

FIRES = ("direct", "bombard", "anti_tank")
UNIT_COLUMNS = (
    *("nation", "type", "kind", "mobility", "steps", "move", "armour"),
    *(fire + part for fire in FIRES for part in ("", "_reduced", "_range")),
    *("fills_ditch", "dismounts_to", "traits"),
)
TABLES: Mapping[str, tuple[str, ...]] = {
    "direct-fire": ("roll",),
    "bombardment": ("roll",),
    "assault": ("roll",),
    "terrain": ("terrain", *MOBILITIES),
    "modifiers": ("modifier", "value"),
}
"""Each table's name, and its named columns. A combat chart's others are strengths."""

_BAND = re.compile(
    r"(?P<before>[^\d]*?) ?(?P<low>\d{1,3})(?: ?(?:[-–—−]|\.\.|to|a|al) ?(?P<high>\d{1,3}))?"
    r" ?(?P<after>[^\d]*)"
)
_PADDING = "ak.sheet.padding.heading"
_RANGE, _REDUCED, _FULL = (f"ak.sheet.heading.{id}" for id in ("range", "reduced", "full"))
_OPEN_ENDS = {"+": "up", ">=": "up", "≥": "up", "<=": "down", "≤": "down", "-": "down"}


def band(text: str) -> tuple[int | None, int | None] | None:
    """The ends of "5", "5-9", "10+" or "4 or less". An open end is None."""
    if (number := whole_number(text)) is not None:
        return number, number
    if not (found := _BAND.fullmatch(text[:60].lower())):
        return None
    low, high = int(found["low"]), int(found["high"] or found["low"])
    words = f"{found['before']} {found['after']}"
    signs = "".join(re.findall("[-+<>=≤≥]", words))
    if signs in ("<", ">"):
        return (None, low - 1) if signs == "<" else (low + 1, None)
    ends = (end for end in ("up", "down") if has_word(words, f"ak.sheet.band.{end}"))
    end = _OPEN_ENDS.get(signs) or next(ends, None)
    if low > high or not has_only(words, *(f"ak.sheet.band.{w}" for w in ("up", "down", "other"))):
        return None
    return None if end == "down" else low, None if end == "up" else high


def _words(*topics: tuple[str, Iterable[str]]) -> Vocabulary:
    return Vocabulary({id: spellings(topic, id) for topic, ids in topics for id in ids})


@cache
def _names(start: str) -> list[str]:
    return [code.removeprefix(start) for code in catalogue() if code.startswith(start)]


def _headings(columns: Iterable[str]) -> dict[str, list[str]]:
    return {id: [*spellings("column", id), *words_of(f"ak.sheet.heading.{id}")] for id in columns}


class _Desert(Layout):
    remarks: Sequence[str] = ("file.words.remark", "ak.sheet.words.remark")

    def is_other_table(self, title: str, lines: Sequence[Line]) -> bool:
        kinds = ("units",) if self is not layout_of("units") else TABLES
        headers = (best_header([Sheet(title, list(lines))], layout_of(kind)) for kind in kinds)
        return any(header and header.fit > (True, 1) for header in headers)


class _UnitList(_Desert):
    keys = UNIT_COLUMNS[:2]
    remarks = (*_Desert.remarks, "file.words.cost")
    unsupported = ("armour_reduced", "move_reduced", *(f"{fire}_range_reduced" for fire in FIRES))
    numeric = (*UNIT_COLUMNS[4:-2], "range", "reduced")

    def __init__(self) -> None:
        headings = _headings((*UNIT_COLUMNS, "name", "range", "reduced"))
        sided = {id: headings[id] for id in ("armour", "move", *FIRES)}
        self.headings = Vocabulary(headings, _PADDING)
        self._values = Vocabulary(sided, _PADDING, _RANGE, _REDUCED, _FULL)
        self.words = _words(
            ("nation", NATIONS), ("kind", KINDS), ("mobility", MOBILITIES), ("traits", TRAITS)
        )
        self.labels = {id: label("column", id) for id in UNIT_COLUMNS}

    def find(self, heading: str) -> str | None:
        """A value's words and "range", "reduced" or "full" may come in any order."""
        if (id := super().find(heading)) or not (id := self._values.find(heading)):
            return id
        reduced = has_word(heading, _REDUCED)
        id += "_range" * has_word(heading, _RANGE) + "_reduced" * reduced
        is_known = id in UNIT_COLUMNS or id in self.unsupported
        return id if is_known and not (reduced and has_word(heading, _FULL)) else None

    def column(self, heading: str) -> str | None:
        """A heading "AT (hexes)" may be a range, and "Direct (1)" the strength on one step."""
        id = super().column(heading)
        is_strength = id is not None and id.removesuffix("_reduced") in FIRES
        is_qualified = has_word(heading, "ak.sheet.words.hex") or any(map(str.isdigit, heading))
        return None if is_strength and is_qualified else id

    def is_record(self, cells: Mapping[str, str]) -> bool:
        return bool(cells["type"] and meant("nation", NATIONS, cells["nation"]))

    def arrange(self, ids: list[str | None], lines: Sequence[Line]) -> list[str | None]:
        ids = _attached(ids)
        if "name" not in ids:
            return ids
        if "type" in ids and "kind" not in ids:  # "Unit: Matilda" beside "Type: tank"
            types = cells_under(ids.index("type"), lines)
            if 2 * sum(bool(meant("kind", KINDS, cell)) for cell in types) > len(types):
                ids[ids.index("type")] = "kind"
        if "type" not in ids:
            ids[ids.index("name")] = "type"
        return [REMARK if id == "name" else id for id in ids]


def _attached(ids: Sequence[str | None]) -> list[str | None]:
    """A bare "Range" or "Reduced" belongs to the fire before it, if each fire has its own."""
    fires = [fire for fire in FIRES if fire in ids]
    attached: list[str | None] = []
    for id in ids:
        if id in ("range", "reduced"):
            before = (attached or [None])[-1] or ""
            fire = next((fire for fire in fires if before.startswith(fire)), None)
            first = ids.index(id)
            skipped = [f for f in fires if ids.index(f) < first and f"{f}_{id}" not in ids]
            id = f"{fire}_{id}" if fire and (len(skipped) == 1 or ids.count(id) > 1) else None
        attached.append(id)
    return attached


class _CombatChart(_Desert):
    """A column's id is the least strength that reaches it."""

    keys = ("roll",)

    def __init__(self) -> None:
        self.headings = Vocabulary(_headings(self.keys))
        self.words = Vocabulary({result: [result] for result in RESULTS if result != "-"})
        self.labels = {"roll": label("column", "roll")}

    def column(self, heading: str) -> str | None:
        if ends := band(heading):
            return str(1 if ends[0] is None else ends[0])
        corner = re.split(r"[/\\]", heading[:60])[0]  # as "Roll / Strength"
        return super().column(heading) or super().column(corner)

    def is_record(self, cells: Mapping[str, str]) -> bool:
        return band(cells["roll"]) is not None


class _Terrain(_Desert):
    keys = ("terrain",)
    numeric = MOBILITIES

    def __init__(self) -> None:
        self.headings = Vocabulary(_headings(TABLES["terrain"]), "ak.sheet.padding.cost")
        self.words = _words(("terrain", _names("ak.sheet.terrain.")))
        self.labels = {id: label("column", id) for id in TABLES["terrain"]}

    def is_record(self, cells: Mapping[str, str]) -> bool:
        return meant("terrain", _names("ak.sheet.terrain."), cells["terrain"]) is not None


class _Modifiers(_Desert):
    keys = ("modifier",)
    numeric = ("value",)

    def __init__(self) -> None:
        self.headings = Vocabulary(_headings((*TABLES["modifiers"], "situation")))
        self.words = _words(("modifier", _names("ak.sheet.modifier.")))
        self.labels = {id: label("column", id) for id in TABLES["modifiers"]}

    def arrange(self, ids: list[str | None], lines: Sequence[Line]) -> list[str | None]:
        """Beside "Situation", the column "Modifier" holds the values."""
        if "modifier" in ids and "value" in ids:
            return [REMARK if id == "situation" else id for id in ids]
        renamed = {"situation": "modifier", "modifier": "value"} if "situation" in ids else {}
        return [renamed.get(id, id) if id else None for id in ids]


@cache
def layout_of(table: str) -> Layout:
    """`table` is one of `TABLES`, or `units`."""
    kinds = {"units": _UnitList, "terrain": _Terrain, "modifiers": _Modifiers}
    return kinds.get(table, _CombatChart)()
