"""Changing a scenario by `KEY=VALUE`, or by several of those with `;` between.

A key is a path through the scenario file. In a list, `[2]` picks the second entry, and a word picks
the entry with that id, or else all that have it as a value: `units.italian.INF.move`.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeAlias

import tomli

from sangar import catalog
from sangar.campaigns import Campaign, read_campaign
from sangar.core import InvalidFile, Message, SangarError
from sangar.files.document import DEEPEST, Document, key_path
from sangar.files.user_text import hint, quoted

Keys: TypeAlias = Sequence[str | int]

_FILES = ("army", "charts", "map", "types", "units")
"""The keys whose value may be a path."""
_PART = re.compile(r"""(?:"[^"]*"|[^;])+""")
_KEY = re.compile(r'"([^"]+)"|\[([0-9]{1,9})\]|([^."\[\]=]+)')
_CHANGE = re.compile(rf"(?P<keys>(?:\.?(?:{_KEY.pattern}))++)=(?P<value>.+)")


def changed(document: Document, text: str) -> Document:
    """The scenario with the changes made. It is not validated until it is read."""
    whole = catalog.read_scenario(document).document
    for part in _PART.findall(text) or [text]:
        keys, value = _parsed(part.strip())
        if len(keys) == 3 and (keys[0], keys[2]) == ("sides", "army"):
            document = catalog.with_army(document, str(keys[1]), army=_value(value, None, keys))
        else:
            data = _Change(document.name, keys, value).made(document.data, whole, 0)
            document = replace(document, data=data)
        with suppress(InvalidFile):  # a later part may put it right
            whole = catalog.read_scenario(document).document
    return document


def changed_campaign(campaign: Campaign, name: str, text: str) -> Campaign:
    """Its scenarios are inline, so a key may go on into one: `battles.bardia.scenario.turns`."""
    data = campaign.document
    for part in _PART.findall(text) or [text]:
        data = _Change(name, *_parsed(part.strip())).made(data, data, 0)
    return read_campaign(Document(name, data))


def _parsed(part: str) -> tuple[Keys, str]:
    found = _CHANGE.fullmatch(part)
    if not found or len(keys := _KEY.findall(found["keys"])) > DEEPEST:
        raise SangarError(Message("sim.change.unreadable", {"text": quoted(part)}))
    path = [int(number) - 1 if number else name or word.strip() for name, number, word in keys]
    return [key for key in path if key != ""], found["value"].strip()


def _value(text: str, old: object, keys: Keys) -> object:
    """The value as TOML would read it, except that text needs no quotes."""
    value: object = text
    with suppress(ValueError, RecursionError):
        value = tomli.loads(f"value = {text}")["value"]
    if isinstance(old, str) and type(value) is int and text.isdecimal() and old.isdecimal():
        return text  # a hex
    if isinstance(value, str) and keys and keys[-1] in _FILES:
        return str(Path(value).absolute())
    return value


class _Change:
    def __init__(self, file: str, keys: Keys, value: str) -> None:
        self._file, self._keys, self._value = file, keys, value

    def made(self, own: Any, whole: Any, depth: int) -> Any:
        """A changed copy of `own`, a part of the file. `whole` is that part with its defaults.

        Only what a key must pass through is filled in, so the rest still follows from the change:
        fewer `points` buy smaller ready-made armies.
        """
        if depth == len(self._keys):
            return _value(self._value, whole, self._keys)
        if not isinstance(own, dict) and whole is not None:
            own = whole
        if isinstance(own, list):
            return self._in_list(own, depth)
        key, table = self._keys[depth], {} if own is None else own
        if not isinstance(table, dict) or isinstance(key, int):
            raise self._fault(depth, "sim.change.nothing-inside", key=key_path([key]))
        inside = whole.get(key) if isinstance(whole, dict) else None
        if depth == 1 and self._keys[0] == "sides" and inside is None:
            raise self._fault(depth, "catalog.unknown-side", side=quoted(key), known=list(table))
        if depth == 2 and key == "units":
            table = {name: value for name, value in table.items() if name != "army"}
        return table | {key: self.made(table.get(key), inside, depth + 1)}

    def _in_list(self, entries: list[Any], depth: int) -> list[Any]:
        picked = self._pick(entries, range(len(entries)), depth)
        depth += 1
        while depth < len(self._keys) - 1 and not any(self._has(entries[n], depth) for n in picked):
            picked = self._pick(entries, picked, depth)
            depth += 1
        return [self.made(e, e, depth) if n in picked else e for n, e in enumerate(entries)]

    def _has(self, entry: object, depth: int) -> bool:
        return not isinstance(entry, dict) or self._keys[depth] in entry

    def _pick(self, entries: list[Any], among: Sequence[int], depth: int) -> Sequence[int]:
        key = self._keys[depth]
        if isinstance(key, int):
            if not 0 <= key < len(among):
                raise self._fault(depth, "sim.change.no-such-number", count=len(among))
            return [among[key]]
        tables = {n: entries[n] for n in among if isinstance(entries[n], dict)}
        ids = {n: [str(entry.get("id", ""))] for n, entry in tables.items()}
        texts = {n: [v for v in e.values() if isinstance(v, str)] for n, e in tables.items()}
        for names in (ids, texts):
            if picked := [n for n in names if key.casefold() in map(str.casefold, names[n])]:
                return picked
        known = dict.fromkeys(text for each in texts.values() for text in each if text != "-")
        advice = hint(key, known) if known else Message("sim.change.use-a-number")
        raise self._fault(depth, "sim.change.no-such-entry", word=quoted(key), hint=advice)

    def _fault(self, depth: int, code: str, **params: object) -> InvalidFile:
        return InvalidFile.because(self._file, code, key_path(self._keys[:depth]), **params)
