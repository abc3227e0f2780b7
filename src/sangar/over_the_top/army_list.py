"""Army lists, as CSV or xlsx in either language."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import Generic, TypeVar

from sangar.core import Fault, InvalidFile, JsonObject, Message
from sangar.files.content import read_bytes
from sangar.files.schema import LONGEST_NAME
from sangar.files.sheets import LARGEST_SPREADSHEET
from sangar.files.spelling import hint, plain, quoted
from sangar.files.spreadsheet import Kind, Row, read_table, whole_number, write_table, yes_or_no
from sangar.over_the_top.limits import MOST_UNITS
from sangar.over_the_top.rules.army import TEAM_WEAPONS, UNIT_TYPES, Purchase, Weapon, cost
from sangar.wording import LANGUAGES, Wording

_Thing = TypeVar("_Thing")


def _in_each_language(code: str) -> list[str]:
    """The words of an entry that lists them between commas."""
    return [word for language in LANGUAGES for word in Wording(language)(code).split(", ")]


class _Vocabulary(Generic[_Thing]):
    """Things by their id, their name in either language, or what else players call them."""

    def __init__(self, topic: str, things: Mapping[str, _Thing]) -> None:
        self.names = [Message(f"ott.{topic}.{id}") for id in things]
        self.spellings = {
            word: thing
            for id, thing in things.items()
            for word in (
                *_in_each_language(f"ott.{topic}.{id}"),
                *_in_each_language(f"ott.list.also.{id}"),
                id,
            )
        }
        self.things = {_squeezed(word): thing for word, thing in self.spellings.items()}

    def find(self, word: str) -> _Thing | None:
        return self.things.get(_squeezed(word))

    def unknown(self, code: str, word: str) -> Message:
        return Message(code, {"word": quoted(word), "hint": hint(word, self.spellings, self.names)})


def _squeezed(word: str) -> str:
    return plain(word).replace(" ", "")


_TYPES = _Vocabulary("type", UNIT_TYPES)
_WEAPONS = _Vocabulary("weapon", TEAM_WEAPONS)
_LABELS = {
    id: Message(f"ott.list.column.{id}")
    for id in ("unit", "leader", "weapons", "name", "count", "points")
}
_COLUMNS = {
    id: _in_each_language(f"ott.list.headings.{id}")
    for id in ("unit", "leader", "weapons", "name", "count", "number")
}
_NO_TEAM = {plain(word) for word in _in_each_language("ott.list.also.no-team")}
_TOTALS = {plain(word) for word in _in_each_language("ott.list.also.total")}

_BETWEEN_WEAPONS = re.compile(r"[+,;/&|]| (?:and|y|e) ", re.IGNORECASE)
_TIMES_BEFORE = re.compile(r"(?P<times>[0-9]{1,3}) ?(?:[x×*] ?)?(?P<word>\D+)", re.IGNORECASE)
_TIMES_AFTER = re.compile(r"(?P<word>\D+?) ?\(?[x×*] ?(?P<times>[0-9]{1,3})\)?", re.IGNORECASE)
_LONGEST_CELL = 200


def read_army_file(path: Path, limit: int | None = None) -> list[Purchase]:
    army = read_army(str(path), read_bytes(path, LARGEST_SPREADSHEET))
    if limit is not None and (causes := limit_faults(army, limit)):
        raise InvalidFile(str(path), [Fault("", cause) for cause in causes])
    return army


def check_army_file(path: Path, limit: int | None) -> JsonObject:
    army = read_army_file(path, limit)
    return {"kind": "army", "points": cost(army), "units": len(army)}


def read_army(name: str, content: bytes) -> list[Purchase]:
    """The units of a list, in its order. `InvalidFile` gives every faulty row."""
    table = read_table(name, content, _COLUMNS, ("unit", "leader", "weapons"), _LABELS)
    rows = [row for row in table if _lists_a_unit(row)]
    if not rows:
        raise InvalidFile.because(name, "ott.file.no-units")
    if len(rows) > MOST_UNITS:
        raise InvalidFile.because(name, "ott.file.too-many-units", most=MOST_UNITS)
    army, faults = [], _unclear_numbers(rows)
    for row in rows:
        causes: list[Message] = []
        army += _read_row(row, causes)
        faults += [Fault(row.place, cause) for cause in causes]
    if len(army) > MOST_UNITS:
        faults.append(Fault("", Message("ott.file.too-many-units", {"most": MOST_UNITS})))
    if faults or not army:
        raise InvalidFile(name, faults or [Fault("", Message("ott.file.no-units"))])
    return army


def limit_faults(army: Iterable[Purchase], limit: int) -> list[Message]:
    if (spent := cost(army)) <= limit:
        return []
    return [Message("ott.file.over-limit", {"spent": spent, "limit": limit}, "army")]


def write_army(army: Sequence[Purchase], words: Wording, kind: Kind) -> bytes:
    """A list that `read_army` reads back. Like units that follow each other share a row."""
    rows: list[list[str | int]] = [[*map(words.say, _LABELS.values())]]
    for unit, alike in groupby(army):
        count = len(list(alike))
        rows.append(
            [
                words(f"ott.type.{unit.type.id}"),
                words("file.yes" if unit.leader else "file.no"),
                " + ".join(words(f"ott.weapon.{weapon.id}") for weapon in unit.teams),
                words.text(unit.name or ""),
                count,
                count * unit.points,
            ]
        )
    return write_table(words("ott.list.sheet"), rows, words, kind)


def _lists_a_unit(row: Row) -> bool:
    """Not a total, nor a note beside the list, nor a spare row with an unticked box."""
    cells = row.cells
    if _TYPES.find(cells["unit"]):
        return True
    label = cells["unit"] or next(filter(None, (*cells.values(), *row.unheaded)), "")
    if _TOTALS.intersection(plain(label).split()) and not _teams(cells["weapons"], []):
        return False
    filled_in = cells["unit"] or cells["weapons"] or cells.get("name")
    return bool(filled_in) or yes_or_no(cells["leader"]) is not False


def _unclear_numbers(rows: Sequence[Row]) -> list[Fault]:
    """A column headed "No." may number the rows or count the units, and we do not guess."""
    numbers = [whole_number(row.cells.get("number", "")) for row in rows]
    if "count" in rows[0].cells or set(numbers) <= {None, 1}:
        return []
    if numbers == list(range(1, len(rows) + 1)):
        return []
    return [Fault("", Message("ott.list.unclear-number"))]


def _read_row(row: Row, causes: list[Message]) -> list[Purchase]:
    cells = row.cells
    kind = _TYPES.find(cells["unit"])
    if not cells["unit"]:
        causes.append(Message("ott.list.no-type"))
    elif kind is None:
        causes.append(_TYPES.unknown("ott.list.unknown-type", cells["unit"]))
    leader = yes_or_no(cells["leader"])
    if leader is None:
        causes.append(Message("ott.list.not-yes-or-no", {"word": quoted(cells["leader"])}))
    teams = _teams(cells["weapons"], causes)
    for stray in filter(_WEAPONS.find, row.unheaded):
        causes.append(Message("ott.list.stray-weapon", {"word": quoted(stray)}))
    name = cells.get("name") or None
    if name and len(name) > LONGEST_NAME:
        causes.append(Message("ott.list.long-name", {"most": LONGEST_NAME}))
    count = whole_number(cells.get("count") or "1")
    if count is None or not 0 <= count <= MOST_UNITS:
        params = {"word": quoted(cells["count"]), "most": MOST_UNITS}
        causes.append(Message("ott.list.not-a-count", params))
    if kind is None:
        return []
    purchase = Purchase(kind, bool(leader), teams, name)
    causes += purchase.faults()
    return [] if causes or not count else [purchase] * count


def _teams(cell: str, causes: list[Message]) -> tuple[Weapon, ...]:
    teams = []
    for part in _BETWEEN_WEAPONS.split(cell) if len(cell) <= _LONGEST_CELL else [quoted(cell)]:
        word, times = part.strip(), 1
        if found := _TIMES_BEFORE.fullmatch(word) or _TIMES_AFTER.fullmatch(word):
            word, times = found["word"], int(found["times"])
        if weapon := _WEAPONS.find(word):
            teams += [weapon] * times
        elif yes_or_no(word) is not False and plain(word) not in _NO_TEAM:
            causes.append(_WEAPONS.unknown("ott.list.unknown-weapon", word))
    return tuple(teams)
