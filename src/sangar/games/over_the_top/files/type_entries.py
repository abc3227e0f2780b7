"""A list's types as a scenario writes them, and applying such entries to a list."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import MISSING, fields
from typing import Annotated, Any, Literal, NamedTuple, TypeAlias

from pydantic import AfterValidator, Field, create_model

from sangar.core import JsonObject, Message
from sangar.files.faults import Faults, Place
from sangar.files.schema import LONGEST_ID, InvalidValue, NameField, Schema, one_of
from sangar.files.user_text import hint, nearest, quoted
from sangar.games.over_the_top.drawing.pieces import ROLES
from sangar.games.over_the_top.rules.type_list import Column, TypeList, UnitType, Weapon

MOST_TYPES = 60
"""The most units and weapons in a list, taken together."""

Kind: TypeAlias = Literal["unit", "weapon"]
KINDS: Mapping[Kind, type[UnitType] | type[Weapon]] = {"unit": UnitType, "weapon": Weapon}
COLUMNS: Mapping[Kind, Mapping[str, Column]] = {
    kind: {
        field.name: column
        for field in fields(made)
        for column in getattr(field.type, "__metadata__", ())
    }
    for kind, made in KINDS.items()
}
ALL_COLUMNS: Mapping[str, Column] = {**COLUMNS["unit"], **COLUMNS["weapon"]}
_REQUIRED = {
    kind: [f.name for f in fields(made) if f.default is MISSING and f.name in COLUMNS[kind]]
    for kind, made in KINDS.items()
}

_ID = re.compile(rf"[a-z][a-z0-9-]{{0,{LONGEST_ID - 1}}}")
_TAKEN = (
    *("kill", "attack", "morale", "roll-off"),  # other rolls
    *("done", "north", "south", "east", "west", "first", "second", "next", "cover"),  # actions
    "exit",
    *("unit", "units", "type", "name", "leader", "weapons", "count", "points"),  # army lists
    *("group", "number", "figures", "total", "side", "remark"),
)


def id_fault(id: str) -> Message | None:
    if not _ID.fullmatch(id):
        return Message("ott.types.bad-id", {"most": LONGEST_ID})
    return Message("ott.types.taken-id", {"word": id}) if id in _TAKEN else None


def _type_id(id: str) -> str:
    if fault := id_fault(id):
        raise InvalidValue(fault.code, **fault.params)
    return id


def _annotation(column: Column) -> Any:
    """The ends of a number's range differ between the kinds, so `changed` checks them."""
    word = Annotated[str, Field(max_length=LONGEST_ID)]
    return {
        "number": int,
        "length": int | float,
        "reach": int | float,
        "yes-or-no": bool,
        "trait": bool,
        "text": NameField,
        "figure": Annotated[str, one_of(ROLES)],
        "weapon": word,
        "weapons": Annotated[list[word], Field(max_length=MOST_TYPES)],
    }[column.holds]


_KEYS: dict[str, Any] = {key: (_annotation(c) | None, None) for key, c in ALL_COLUMNS.items()}
TypeEntry = create_model("TypeEntry", __base__=Schema, kind=(Kind | None, None), **_KEYS)
TypeEntries: TypeAlias = Annotated[
    dict[Annotated[str, AfterValidator(_type_id)], TypeEntry],
    Field(max_length=MOST_TYPES),
]


class Change(NamedTuple):
    """New values for a type, as a scenario writes them. `place` finds a key in the file."""

    id: str
    values: JsonObject
    place: Callable[[str], Place]


def entry_of(made: UnitType | Weapon) -> JsonObject:
    """Every value of a type, as a scenario writes it."""
    kind: Kind = "unit" if isinstance(made, UnitType) else "weapon"
    values = {key: _written(getattr(made, key), column) for key, column in COLUMNS[kind].items()}
    return {"kind": kind} | values


def entries_of(types: TypeList) -> dict[str, JsonObject]:
    made: list[UnitType | Weapon] = [*types.units.values(), *types.weapons.values()]
    return {one.id: entry_of(one) for one in made}


def differences(types: TypeList, base: TypeList) -> dict[str, JsonObject]:
    """The entries that make `base` into `types`, if it has no type that `types` lacks."""
    before, entries = entries_of(base), {}
    for id, entry in entries_of(types).items():
        old = before.get(id, {})
        if old.get("kind") != entry["kind"]:
            old = DEFAULTS[entry["kind"]]
        elif old["name"] != entry["name"]:
            old = old | {"log_name": ""}
        if changes := {key: value for key, value in entry.items() if old.get(key) != value}:
            entries[id] = changes
    return entries


def _written(value: Any, column: Column) -> Any:
    match column.holds:
        case "length" | "reach":
            return value / 10 if value and value % 10 else (value or 0) // 10
        case "weapon":
            return value.id
        case "weapons":
            return [weapon.id for weapon in value]
    return value


DEFAULTS = {
    kind: {
        field.name: _written(field.default, COLUMNS[kind][field.name])
        for field in fields(made)
        if field.name in COLUMNS[kind] and field.default is not MISSING
    }
    for kind, made in KINDS.items()
}


def kind_of(change: Change, known: Mapping[str, JsonObject]) -> Kind | None:
    """The kind that a change gives, that its type has, or that alone has all its keys."""
    given: Kind | None = change.values.get("kind") or known.get(change.id, {}).get("kind")
    fitting = [kind for kind in KINDS if change.values.keys() <= COLUMNS[kind].keys()]
    return given or (fitting[0] if len(fitting) == 1 else None)


def changed(base: TypeList, changes: list[Change], faults: Faults) -> TypeList:
    """The list with these changes and additions. Raises `InvalidFile` if they have faults."""
    entries = entries_of(base)
    for change in changes:
        for key, cause in _entry_faults(change, entries):
            faults.report(change.place(key), cause)
        old = entries.get(change.id, {})
        if "name" in change.values and change.values["name"] != old.get("name"):
            old = old | {"log_name": ""}
        entries[change.id] = old | {"kind": kind_of(change, entries)} | change.values
        if len(entries) > MOST_TYPES:
            faults.add(change.place("id"), "ott.types.too-many", most=MOST_TYPES)
            faults.raise_any()
    faults.raise_any()
    places = {change.id: change.place for change in changes}
    armed = [id for id, entry in entries.items() if entry["kind"] == "weapon"]
    weapons = {id: Weapon(place=n, **_values(id, entries[id], {})) for n, id in enumerate(armed)}
    for id, entry in entries.items():
        for culprit, key, cause in _clashes(id, entry, weapons):
            at = places[id](key) if id in places else places[culprit]("crew")
            faults.report(at, cause)
    if len(armed) == len(entries):
        faults.add("", "ott.types.no-units")
    faults.raise_any()
    units = {
        id: UnitType(**_values(id, entry, weapons))
        for id, entry in entries.items()
        if id not in weapons
    }
    return TypeList(base.id, units, weapons)


def _entry_faults(change: Change, known: Mapping[str, JsonObject]) -> Iterator[tuple[str, Message]]:
    id, values, kind = change.id, change.values, kind_of(change, known)
    missing = [key for key in _REQUIRED[kind] if key not in values] if kind else ["kind"]
    if id in known:
        if kind != known[id]["kind"]:
            yield "kind", Message("ott.types.other-kind", {"word": id, "kind": known[id]["kind"]})
            return
    elif missing and "kind" not in values and (meant := nearest(id, known, likeness=0.7)):
        yield "id", Message("ott.types.misspelt", {"word": id, "meant": meant})
        return
    else:
        yield from ((key, Message("ott.types.needed")) for key in missing)
    for key, value in values.items() if kind else ():
        if kind and key != "kind" and (cause := _value_fault(kind, key, value)):
            yield key, cause


def _value_fault(kind: Kind, key: str, value: Any) -> Message | None:
    column = COLUMNS[kind].get(key)
    if column is None:
        return Message("ott.types.not-its-column", {"kind": kind})
    if column.holds not in ("number", "length", "reach"):
        return None
    if not column.least <= value <= column.most:
        return Message("ott.types.out-of-range", column._asdict() | {"found": value})
    return Message("ott.file.decimals") if round(value, 1) != value else None


def _clashes(
    id: str, entry: JsonObject, weapons: Mapping[str, Weapon]
) -> Iterator[tuple[str, str, Message]]:
    """Values that do not go together. Each has the type to blame if this one is unchanged."""
    if weapon := weapons.get(id):
        if weapon.range is not None and weapon.least_range >= weapon.range:
            yield id, "least_range", Message("ott.types.least-range", {"range": weapon.range})
        return
    teams = [("team_weapons", word) for word in entry.get("team_weapons", ())]
    for key, word in [("weapon", entry["weapon"]), *teams]:
        if word not in weapons:
            unknown = {"word": quoted(word), "hint": hint(word, weapons)}
            yield id, key, Message("ott.types.unknown-weapon", unknown)
        elif key == "team_weapons" and not weapons[word].crew:
            yield word, key, Message("ott.types.no-crew", {"word": word, "type": id})


def _values(id: str, entry: JsonObject, weapons: Mapping[str, Weapon]) -> JsonObject:
    """The fields of a type from its entry."""
    values: JsonObject = {"id": id}
    for key, column in COLUMNS[entry["kind"]].items():
        if key in entry:
            values[key] = _read(entry[key], column, weapons)
    values["name"] = values.get("name") or id
    return values


def _read(value: Any, column: Column, weapons: Mapping[str, Weapon]) -> Any:
    match column.holds:
        case "length":
            return round(value * 10)
        case "reach":
            return round(value * 10) or None
        case "weapon":
            return weapons[value]
        case "weapons":
            return tuple(weapons[id] for id in dict.fromkeys(value))
    return value
