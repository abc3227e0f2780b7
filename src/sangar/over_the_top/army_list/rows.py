"""Which rows of a list are units, and what each of those buys."""

from collections.abc import Mapping, Sequence

from sangar.core import Fault, Message
from sangar.files.schema import LONGEST_NAME
from sangar.files.spelling import plain, quoted
from sangar.files.spreadsheet import Row, whole_number, yes_or_no
from sangar.over_the_top.army_list.columns import NAMING_WEAPONS
from sangar.over_the_top.army_list.vocabulary import (
    LEADER,
    NO_TEAM,
    NOTES,
    TOTALS,
    TYPES,
    WEAPONS,
    counted,
    listed,
)
from sangar.over_the_top.limits import MOST_UNITS
from sangar.over_the_top.rules.army import TEAM_WEAPONS, Purchase, UnitType, Weapon

_WORDS_OF_A_SENTENCE = 4


def unit_rows(rows: Sequence[Row]) -> list[Row]:
    """Without totals and remarks. A doubtful row stays, so that its owner is asked about it."""
    last_unit = max((n for n, row in enumerate(rows) if _type_in(row)), default=-1)
    units, summed_up = [], False
    for n, row in enumerate(rows):
        if _type_in(row):
            units.append(row)
        elif _is_total(row):
            summed_up = n > last_unit
        elif not _is_remark(row, summed_up):
            units.append(row)
    return units


def _type_in(row: Row) -> UnitType | None:
    return TYPES.find(counted(row.cells["unit"])[0])


def _filled(row: Row) -> list[str]:
    return [*filter(None, (*row.cells.values(), *row.unheaded))]


def _names_weapons(row: Row) -> bool:
    cells = (row.cells.get(column, "") for column in NAMING_WEAPONS)
    return any(WEAPONS.find(word) for cell in cells for word, _ in listed(cell))


def _is_total(row: Row) -> bool:
    label = row.cells["unit"] or next(iter(_filled(row)), "")
    return bool(TOTALS.intersection(plain(label).split())) and not _names_weapons(row)


def _is_remark(row: Row, summed_up: bool) -> bool:
    """A note, a heading between units, or a spare row with an unticked box."""
    cells, filled = row.cells, _filled(row)
    leads = yes_or_no(cells.get("leader", ""))
    armed = {column for column, cell in cells.items() if yes_or_no(cell) is not False}
    if leads or _names_weapons(row) or armed & TEAM_WEAPONS.keys():
        return False
    # A misspelt unit may follow a subtotal. Beside a sum there may be 0 or FALSE, but not "no".
    if summed_up and cells["unit"] and plain(cells.get("leader", "")) in ("no", "n"):
        return False
    if summed_up or not (cells["unit"] or cells.get("name") or armed & {"leader", *NAMING_WEAPONS}):
        return True
    label = filled[0]
    if label.endswith(":") or plain(label.partition(":")[0]) in NOTES:
        return True
    is_heading = label == next(iter(cells.values())) and not cells["unit"]
    return len(filled) == 1 and (is_heading or len(label.split()) >= _WORDS_OF_A_SENTENCE)


def unclear_numbers(rows: Sequence[Row]) -> list[Fault]:
    """A column headed "No." may number the rows or count the units, and we do not guess."""
    numbers = [whole_number(row.cells.get("number", "")) for row in rows]
    if "count" in rows[0].cells or set(numbers) <= {None, 1}:
        return []
    if numbers == list(range(1, len(rows) + 1)):
        return []
    return [Fault("", Message("ott.list.unclear-number"))]


def read_row(row: Row, causes: list[Message]) -> list[Purchase]:
    """Its units, or none if it adds to `causes`."""
    cells, kind = row.cells, _type_in(row)
    if not cells["unit"]:
        causes.append(Message("ott.list.no-type"))
    elif kind is None:
        causes.append(TYPES.unknown("ott.list.unknown-type", cells["unit"]))
    leader = _leader(cells.get("leader", ""), causes)
    named = [thing for column in NAMING_WEAPONS for thing in listed(cells.get(column, ""))]
    leader = leader or any(times for word, times in named if plain(word) in LEADER)
    teams = _named_teams(named, causes) + _counted_teams(cells, causes)
    for stray in filter(WEAPONS.find, row.unheaded):
        causes.append(Message("ott.list.stray-weapon", {"word": quoted(stray)}))
    name = cells.get("name") or None
    if name and len(name) > LONGEST_NAME:
        causes.append(Message("ott.list.long-name", {"most": LONGEST_NAME}))
    count = _count(cells, causes)
    if kind is None:
        return []
    purchase = Purchase(kind, leader, tuple(teams), name)
    causes += purchase.faults()
    return [] if causes else [purchase] * count


def _leader(cell: str, causes: list[Message]) -> bool:
    leader = plain(cell) in LEADER or yes_or_no(cell)
    if leader is None:
        causes.append(Message("ott.list.not-yes-or-no", {"word": quoted(cell)}))
    return bool(leader)


def _named_teams(named: Sequence[tuple[str, int]], causes: list[Message]) -> list[Weapon]:
    teams = []
    for word, times in named:
        if weapon := WEAPONS.find(word):
            teams += [weapon] * times
        elif yes_or_no(word) is not False and plain(word) not in NO_TEAM | LEADER:
            causes.append(WEAPONS.unknown("ott.list.unknown-weapon", word))
    return teams


def _counted_teams(cells: Mapping[str, str], causes: list[Message]) -> list[Weapon]:
    teams = []
    for id, weapon in TEAM_WEAPONS.items():
        cell = cells.get(id, "")
        times = ticked if (ticked := yes_or_no(cell)) is not None else whole_number(cell)
        if times is None or not 0 <= times <= MOST_UNITS:
            causes.append(Message("ott.list.not-teams", {"weapon": id, "word": quoted(cell)}))
        else:
            teams += [weapon] * times
    return teams


def _count(cells: Mapping[str, str], causes: list[Message]) -> int:
    """From its column, or else from the type, as in "3 x Infantry"."""
    times = counted(cells["unit"])[1]
    count = whole_number(cells.get("count") or str(times))
    if count is None or not 0 <= count <= MOST_UNITS:
        params = {"word": quoted(cells.get("count") or times), "most": MOST_UNITS}
        causes.append(Message("ott.list.not-a-count", params))
    elif times not in (1, count):
        causes.append(Message("ott.list.two-counts", {"one": times, "other": count}))
    return count or 0
