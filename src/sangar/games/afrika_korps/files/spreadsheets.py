"""The columns and words of a unit list or a chart, and their rows from a sheet or a scenario."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple, TypeAlias

from sangar.core import Message
from sangar.files import tables
from sangar.files.faults import Faults, Place
from sangar.files.reading import read_bytes
from sangar.files.spreadsheets import LARGEST_SPREADSHEET, Line, Sheet, read_sheets
from sangar.files.tables import Layout, best_header
from sangar.files.tables.header import REMARK, cells_under
from sangar.files.tables.vocabulary import Vocabulary, has_only, has_word, whole_number, words_of
from sangar.files.user_text import hint, one_line, quoted
from sangar.games.afrika_korps.files import nations
from sangar.games.afrika_korps.rules.charts import RESULTS
from sangar.games.afrika_korps.rules.nations import NATION_TRAITS, Nations
from sangar.games.afrika_korps.rules.pieces import KINDS, MOBILITIES, TRAITS
from sangar.i18n import catalogue


def label(topic: str, id: str) -> str | Message:
    """An id's name for messages. `topic` is `column`, `chart`, or the column that holds the id."""
    code = f"ak.sheet.{topic}.{id}"
    return Message(code) if code in catalogue() else id


@cache
def spellings(topic: str, id: str) -> tuple[str, ...]:
    codes = (f"ak.sheet.{topic}.{id}", f"ak.sheet.also.{id}")
    return tuple(dict.fromkeys([id, *(word for code in codes for word in words_of(code))]))


def id_of(topic: str, ids: Iterable[str], word: str) -> str | None:
    return _vocabulary(topic, tuple(ids)).find(word)


@cache
def _vocabulary(topic: str, ids: tuple[str, ...]) -> Vocabulary:
    return Vocabulary({id: spellings(topic, id) for id in ids}, f"ak.sheet.padding.{topic}")


NationWords: TypeAlias = tuple[tuple[str, tuple[str, ...]], ...]
"""Each nation's id, and its names."""


def nation_words(known: Nations) -> NationWords:
    return tuple(
        (id, (nation.name,) if isinstance(nation.name, str) else tuple(nation.name.values()))
        for id, nation in known.items()
    )


def _nation_spellings(known: NationWords) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for id, names in known:
        found.setdefault(id, [*spellings("nation", id)]).extend(names)
    return found


def nation_id(known: NationWords, word: str) -> str | None:
    return word if word in dict(known) else _nation_vocabulary(known).find(word)


@lru_cache(maxsize=16)
def _nation_vocabulary(known: NationWords) -> Vocabulary:
    return Vocabulary(_nation_spellings(known))


NATION_COLUMNS = (
    *("nation", "name_en", "name_es", "side", "colour", "mottle"),
    *("counters", "counts_as", "command", "traits"),
)
FIRES = ("direct", "bombard", "anti_tank")
UNIT_COLUMNS = (
    *("nation", "type", "kind", "mobility", "steps", "move", "armour"),
    *(fire + part for fire in FIRES for part in ("", "_reduced", "_range")),
    *("armour_reduced", *(f"{fire}_range_reduced" for fire in FIRES)),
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


class _AfrikaKorpsLayout(Layout):
    remarks: Sequence[str] = ("file.words.remark", "ak.sheet.words.remark")

    def is_other_table(self, title: str, lines: Sequence[Line]) -> bool:
        kinds = [*TABLES, "nations"] if isinstance(self, _UnitList) else ["units", "nations"]
        headers = (best_header([Sheet(title, list(lines))], layout_of(kind)) for kind in kinds)
        return any(header and header.fit > (True, 1) for header in headers)


class _UnitList(_AfrikaKorpsLayout):
    keys = UNIT_COLUMNS[:2]
    remarks = (*_AfrikaKorpsLayout.remarks, "file.words.cost")
    unsupported = ("move_reduced",)
    numeric = (*UNIT_COLUMNS[4:-2], "range", "reduced", "range_reduced")

    def __init__(self, known: NationWords) -> None:
        self._nations = known
        headings = _headings((*UNIT_COLUMNS, "name", "range", "reduced"))
        sided = {id: headings[id] for id in ("armour", "move", *FIRES)}
        self.headings = Vocabulary(headings, _PADDING)
        self._values = Vocabulary(sided, _PADDING, _RANGE, _REDUCED, _FULL)
        topics = ("kind", KINDS), ("mobility", MOBILITIES), ("traits", TRAITS)
        others = {id: spellings(topic, id) for topic, ids in topics for id in ids}
        self.words = Vocabulary({**_nation_spellings(known), **others})
        self.labels = {id: label("column", id) for id in UNIT_COLUMNS}

    def find(self, heading: str) -> str | None:
        """The id for a heading, whose words "range", "reduced" or "full" may be in any order."""
        if has_only(heading, _RANGE, _REDUCED) and all(
            has_word(heading, w) for w in (_RANGE, _REDUCED)
        ):
            return "range_reduced"
        if (id := super().find(heading)) or not (id := self._values.find(heading)):
            return id
        reduced = has_word(heading, _REDUCED)
        if id == "armour" and has_only(heading, "ak.sheet.column.armour", "ak.sheet.words.flank"):
            return None  # "Side armour" is not the reduced side's
        id += "_range" * has_word(heading, _RANGE) + "_reduced" * reduced
        is_known = id in UNIT_COLUMNS or id in self.unsupported
        return id if is_known and not (reduced and has_word(heading, _FULL)) else None

    def column(self, heading: str) -> str | None:
        """The id for a heading. None for an ambiguous one, such as "AT (hexes)" or "Direct (1)"."""
        id = super().column(heading)
        is_strength = id is not None and id.removesuffix("_reduced") in FIRES
        is_qualified = has_word(heading, "ak.sheet.words.hex") or any(map(str.isdigit, heading))
        return None if is_strength and is_qualified else id

    def is_record(self, cells: Mapping[str, str]) -> bool:
        return bool(cells["type"] and nation_id(self._nations, cells["nation"]))

    def arrange(self, ids: list[str | None], lines: Sequence[Line]) -> list[str | None]:
        ids = _attached(ids)
        if "name" not in ids:
            return ids
        if "type" in ids and "kind" not in ids:  # "Unit: Matilda" beside "Type: tank"
            types = cells_under(ids.index("type"), lines)
            if 2 * sum(bool(id_of("kind", KINDS, cell)) for cell in types) > len(types):
                ids[ids.index("type")] = "kind"
        if "type" not in ids:
            ids[ids.index("name")] = "type"
        return [REMARK if id == "name" else id for id in ids]


def _attached(ids: Sequence[str | None]) -> list[str | None]:
    """The ids with each bare "Range" or "Reduced" attached to the column before it."""
    fires = [fire for fire in FIRES if fire in ids]
    attached: list[str | None] = []
    for id in ids:
        before = (attached or [None])[-1] or ""
        if (before, id) == ("armour", "reduced"):
            id = "armour_reduced"
        elif id in ("range", "reduced", "range_reduced"):
            fire = next((fire for fire in fires if before.startswith(fire)), None)
            first = ids.index(id)
            skipped = [f for f in fires if ids.index(f) < first and f"{f}_{id}" not in ids]
            if f"{fire}_{id}" in attached and before != f"{fire}_{id}":  # "Range, Reduced, Range"
                id = f"{fire}_range_reduced"
            else:
                id = f"{fire}_{id}" if fire and (len(skipped) == 1 or ids.count(id) > 1) else None
        attached.append(id)
    return attached


class _NationList(_AfrikaKorpsLayout):
    keys = ("nation",)
    free_text = ("nation", "name_en", "name_es")

    def __init__(self) -> None:
        self.headings = Vocabulary(_headings(NATION_COLUMNS))
        self.words = _words(("side", ("axis", "commonwealth")), ("traits", NATION_TRAITS))
        self.labels = {id: label("column", id) for id in NATION_COLUMNS}

    def missing(self, ids: Collection[str | None], lines: Sequence[Line]) -> list[str]:
        """A unit list also has nations, names and traits, so one of the other columns is needed."""
        is_distinct = any(id in ids for id in NATION_COLUMNS[3:-1])
        return [*super().missing(ids, lines), *([] if is_distinct else ["side"])]

    def is_record(self, cells: Mapping[str, str]) -> bool:
        return bool(cells["nation"] and any(map(cells.get, NATION_COLUMNS[3:-1])))


class _CombatChart(_AfrikaKorpsLayout):
    """A combat chart, in which a column's id is the least strength that reaches it."""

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


class _Terrain(_AfrikaKorpsLayout):
    keys = ("terrain",)
    numeric = MOBILITIES

    def __init__(self) -> None:
        self.headings = Vocabulary(_headings(TABLES["terrain"]), "ak.sheet.padding.cost")
        self.words = _words(("terrain", _names("ak.sheet.terrain.")))
        self.labels = {id: label("column", id) for id in TABLES["terrain"]}

    def is_record(self, cells: Mapping[str, str]) -> bool:
        return id_of("terrain", _names("ak.sheet.terrain."), cells["terrain"]) is not None


class _Modifiers(_AfrikaKorpsLayout):
    keys = ("modifier",)
    numeric = ("value",)

    def __init__(self) -> None:
        self.headings = Vocabulary(_headings((*TABLES["modifiers"], "situation")))
        self.words = _words(("modifier", _names("ak.sheet.modifier.")))
        self.labels = {id: label("column", id) for id in TABLES["modifiers"]}

    def arrange(self, ids: list[str | None], lines: Sequence[Line]) -> list[str | None]:
        """The ids, where "Modifier" holds the values if there is a "Situation" column."""
        if "modifier" in ids and "value" in ids:
            return [REMARK if id == "situation" else id for id in ids]
        renamed = {"situation": "modifier", "modifier": "value"} if "situation" in ids else {}
        return [renamed.get(id, id) if id else None for id in ids]


@cache
def layout_of(table: str) -> Layout:
    """The layout of one of `TABLES`, of `nations`, or of `units` of the built-in nations."""
    if table == "units":
        return unit_layout(nation_words(nations.built_in()))
    kinds = {"nations": _NationList, "terrain": _Terrain, "modifiers": _Modifiers}
    return kinds.get(table, _CombatChart)()


def holds_nations(sheet: Sheet) -> bool:
    """Whether it is a list of nations, which with a column of names may also pass for units."""
    own, other = (best_header([sheet], layout_of(table)) for table in ("nations", "units"))
    return own is not None and not own.missing and (other is None or own.fit > other.fit)


@lru_cache(maxsize=16)
def unit_layout(known: NationWords) -> Layout:
    return _UnitList(known)


DATA = Path(__file__).parent.parent / "data"
LONGEST_CELL = 200
NOTHING = ("-", "–", "—", "−")

Inline: TypeAlias = Sequence[Mapping[str, str | int]]


class Row(NamedTuple):
    """A row whose methods add a fault for a bad cell, and return a default so reading goes on."""

    faults: Faults
    place: Place
    cells: Mapping[str, str]
    is_inline: bool = False
    """Whether it was written in the scenario, and so in English."""

    def text(self, column: str) -> str:
        cell = self.cells.get(column, "")
        if len(cell) > LONGEST_CELL:
            self.fault(column, "file.long-text", most=LONGEST_CELL)
            self.faults.raise_any()
        return "" if cell in NOTHING else cell

    def number(self, column: str, least: int, most: int) -> int:
        number = whole_number(self.text(column) or "0")
        if least > 0 and not self.text(column):
            self.fault(column, "file.missing")
            return least
        if number is None or not least <= number <= most:
            word = quoted(self.cells.get(column, ""))
            self.fault(column, "ak.file.number", word=word, least=least, most=most)
            return least
        return number

    def choice(self, column: str, known: Collection[str], word: str | None = None) -> str | None:
        word = self.text(column) if word is None else word
        if word in known:
            return word
        topic = "" if self.is_inline else column
        found = id_of(topic, known, word)
        if found is None and word:
            words = [spelling for id in known for spelling in spellings(topic, id)]
            advice = hint(word, words, [label(topic, id) for id in known])
            self.fault(column, "file.unknown-value", word=quoted(word), hint=advice)
        elif found is None:
            self.fault(column, "file.missing")
        return found

    def choices(self, column: str, known: Collection[str]) -> list[str]:
        """The ids in a cell, whose words are separated by commas or else by spaces."""
        phrases = [phrase.strip() for phrase in re.split("[,;+/]", self.text(column))]
        words = (w for p in phrases for w in ([p] if id_of(column, known, p) else p.split()))
        return [id for word in words if (id := self.choice(column, known, word))]

    def nation(self, known: Nations) -> str | None:
        word = self.text("nation")
        if word in known:
            return word
        if self.is_inline or not word:
            return self.choice("nation", known)
        names = nation_words(known)
        if (found := nation_id(names, word)) is None:
            words = _nation_vocabulary(names).spellings
            advice = hint(
                word, words, [Message("ak.nations.name", {"name": n.name}) for n in known.values()]
            )
            self.fault("nation", "file.unknown-value", word=quoted(word), hint=advice)
        return found

    def fault(self, column: str, code: str, /, **params: object) -> None:
        heading = quoted(column) if self.is_inline else label("column", quoted(column))
        place = Message("ak.file.cell", {"row": self.place, "column": heading})
        self.faults.add(place, code, **params)


def sheets_of(path: Path) -> list[Sheet]:
    return read_sheets(str(path), read_bytes(path, LARGEST_SPREADSHEET))


def sheet_rows(header: tables.Header, layout: Layout, faults: Faults) -> list[Row]:
    """The rows under a header."""
    found = tables.read_table(faults.file, header, layout)
    values = [column for column in layout.labels if column not in layout.keys]
    if found.rows and values and found.headings.keys().isdisjoint(values):
        faults.add("", "ak.file.no-values", columns=[layout.labels[column] for column in values])
    if layout.keys == ("roll",):
        _check_bands(found, faults)
    return [Row(faults, row.place, row.cells) for row in found.rows]


def _check_bands(chart: tables.Table, faults: Faults) -> None:
    """Report gaps and overlaps between column headings: "1-4" must be followed by 5."""
    columns = sorted((int(id), text) for id, text in chart.headings.items() if id.isdecimal())
    for (least, heading), (following, after) in pairwise(columns):
        low, high = band(heading) or (least, least)
        if high is not None and low != high and high + 1 != following:
            faults.add(chart.place, "ak.sheet.bands", one=quoted(heading), other=quoted(after))


def inline_rows(
    rows: Inline, faults: Faults, place: str, columns: Collection[str] | None
) -> list[Row]:
    """The rows written in a scenario. With no `columns`, any key is allowed."""
    found = []
    for n, row in enumerate(rows, 1):
        row_place = f"{place}[{n}]"
        for key in row:
            if columns is not None and key not in columns:
                faults.add(
                    f"{row_place}.{quoted(key)}", "file.unknown-key", hint=hint(key, columns)
                )
        cells = {key: one_line(str(cell)) for key, cell in row.items()}
        found.append(Row(faults, row_place, cells, is_inline=True))
    return found


def written(cell: str) -> str | int:
    """A cell as a scenario would hold it."""
    number = whole_number(cell)
    return cell if number is None else number
