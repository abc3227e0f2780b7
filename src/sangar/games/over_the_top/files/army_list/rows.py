"""What each row of a list buys."""

from collections.abc import Mapping, Sequence

from sangar.core import Fault, Message
from sangar.files import passed_over
from sangar.files.schema import LONGEST_NAME
from sangar.files.spelling import plain, quoted
from sangar.files.tables import Row, Table
from sangar.files.tables.vocabulary import is_quantity, number_word, whole_number, yes_or_no
from sangar.games.over_the_top.files.army_list.columns import names_weapons
from sangar.games.over_the_top.files.army_list.vocabulary import (
    LEADER,
    NO_TEAM,
    TYPES,
    WEAPONS,
    counted,
    listed,
)
from sangar.games.over_the_top.files.limits import MOST_UNITS
from sangar.games.over_the_top.rules.army import (
    TEAM_WEAPONS,
    UNIT_TYPES,
    Purchase,
    UnitType,
    Weapon,
)


def unclear_numbers(name: str, table: Table) -> list[Fault]:
    """A column headed "No." may number the rows or count the units, and we do not guess."""
    cells = [row.cells.get("number", "") for row in table.rows]
    if not any(cells):
        return []
    word = quoted(table.headings["number"])
    numbers = [_number(cell) if is_quantity(cell) else 1 for cell in cells]
    if "count" in table.headings or {*numbers} == {1} or numbers == [*range(1, len(cells) + 1)]:
        passed_over.note(name, table.place, "file.passed.column", word=word)
        return []
    return [Fault(table.place, Message("ott.list.unclear-number", {"word": word}))]


def several_sides(name: str, table: Table) -> list[Fault]:
    sides = {plain(row.cells.get("side", "")) for row in table.rows} - {""}
    word = quoted(table.headings.get("side"))
    if len(sides) > 1:
        return [Fault(table.place, Message("ott.list.two-sides", {"word": word}))]
    if sides:
        passed_over.note(name, table.place, "file.passed.column", word=word)
    return []


def read_row(row: Row, causes: list[Message]) -> list[Purchase]:
    """Its units, or none if it adds to `causes`."""
    cells, kind = row.cells, TYPES.find(counted(row.cells["unit"])[0])
    if not cells["unit"]:
        causes.append(Message("ott.list.no-type"))
    elif kind is None:
        causes.append(TYPES.unknown("ott.list.unknown-type", cells["unit"]))
    if kind and _is_unclear_merge(row):
        causes.append(Message("ott.list.unclear-merge"))
        return []
    leader = _leader(cells.get("leader", ""), causes)
    naming = [id for id in cells if names_weapons(id) and id not in row.from_left]
    named = [thing for id in naming for thing in listed(cells[id])]
    leaders = sum(times for word, times in named if LEADER.find(word))
    if leaders > 1:
        causes.append(Message("ott.list.one-leader"))
    teams = _named_teams(named, causes) + _counted_teams(cells, causes)
    name = cells.get("name") or cells.get("unit-name") or None
    if name and len(name) > LONGEST_NAME:
        causes.append(Message("ott.list.long-name", {"most": LONGEST_NAME}))
    count = _count(cells, causes)
    if kind is None:
        return []
    purchase = Purchase(kind, leader or leaders > 0, tuple(teams), name)
    causes += [*purchase.faults(), *_other_types(cells, kind), *_figures(cells, kind, count)]
    return [] if causes else [purchase] * count


def _is_unclear_merge(row: Row) -> bool:
    """A type across the row may be a heading. One down several rows may be a single unit."""
    cells, shared = row.cells, row.from_above
    if any(cells[id] == cells["unit"] for id in row.from_left):
        return True
    if "count" in shared and whole_number(cells["count"]) not in (0, 1):
        return True
    own = (id for id, cell in cells.items() if cell and id not in shared)
    return "unit" in shared and all(map(names_weapons, own))


def _other_types(cells: Mapping[str, str], kind: UnitType) -> list[Message]:
    """Any unit may be grouped under infantry, but "Veterans" beside "Infantry" is a doubt."""
    return [
        Message("ott.list.two-types", {"one": quoted(cells["unit"]), "other": quoted(cells[id])})
        for id in ("grouping", "unit-name")
        if TYPES.find(cells.get(id, "")) not in (None, kind, UNIT_TYPES["infantry"])
    ]


def _figures(cells: Mapping[str, str], kind: UnitType, count: int) -> list[Message]:
    cell = cells.get("figures")
    if not cell or not count or whole_number(cell) in (kind.size, count * kind.size):
        return []
    return [Message("ott.list.figures", {"type": kind.id, "size": kind.size, "word": quoted(cell)})]


def _leader(cell: str, causes: list[Message]) -> bool:
    leader = LEADER.find(cell) is not None or yes_or_no(cell)
    if leader is None:
        causes.append(Message("ott.list.not-yes-or-no", {"word": quoted(cell)}))
    return bool(leader)


def _named_teams(named: Sequence[tuple[str, int]], causes: list[Message]) -> list[Weapon]:
    teams = []
    for word, times in named:
        if weapon := WEAPONS.find(word):
            teams += [weapon] * times
        elif yes_or_no(word) is not False and not (NO_TEAM.find(word) or LEADER.find(word)):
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


def _number(cell: str) -> int | None:
    return number_word(cell) or whole_number(cell.strip("xX× "))


def _count(cells: Mapping[str, str], causes: list[Message]) -> int:
    """From its column, or else from the type, as in "3 x Infantry"."""
    times = counted(cells["unit"])[1]
    cell = cells.get("count") or str(times)
    count = _number(cell)
    if count is None or not 0 <= count <= MOST_UNITS:
        params = {"word": quoted(cell), "most": MOST_UNITS}
        causes.append(Message("ott.list.not-a-count", params))
    elif times not in (1, count):
        causes.append(Message("ott.list.two-counts", {"one": times, "other": count}))
    return count or 0
