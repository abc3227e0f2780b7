"""The built-in nations, and those that a scenario adds or changes."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import TypeAlias

from sangar.files.document import read_toml
from sangar.files.faults import Faults, Place
from sangar.files.schema import Schema, validated
from sangar.files.user_text import hint, quoted
from sangar.games.afrika_korps.files.schema import NationEntry
from sangar.games.afrika_korps.rules.nations import Nation, Nations

_DARKEST = 0.225
"""The luminance at which a counter's black print has a contrast of 4.5."""
_PLAIN_CARD = "#d8d2c0"

Locator: TypeAlias = Callable[[int, str], Place]
"""The place of a key of an entry, which is counted from 0."""


class _NationsFile(Schema):
    nations: list[NationEntry]


@cache
def _built_in_entries() -> Sequence[NationEntry]:
    path = Path(__file__).parent.parent / "data" / "nations.toml"
    return validated(_NationsFile, read_toml(path)).nations


@cache
def built_in() -> Nations:
    return _Resolver([], Faults("nations.toml"), _inline_place).nations()


def _inline_place(n: int, key: str) -> Place:
    return f"nations[{n + 1}].{key}"


def changed_by(
    entries: Sequence[NationEntry], faults: Faults, place: Locator = _inline_place
) -> Nations:
    """The built-in nations with these changes and additions."""
    return _Resolver(entries, faults, place).nations() if entries else built_in()


def require(faults: Faults, place: Place, id: str, known: Collection[str]) -> bool:
    """Whether the nation is one of those known. If not, a fault is added."""
    if id not in known:
        faults.add(place, "file.unknown-value", word=quoted(id), hint=hint(id, known))
    return id in known


class _Resolver:
    """Fills in what each entry leaves to the nation whose counters it uses."""

    def __init__(self, own: Sequence[NationEntry], faults: Faults, place: Locator) -> None:
        self._faults, self._locate = faults, place
        self._entries = {entry.id: entry for entry in _built_in_entries()}
        self._numbers: dict[str, int] = {}
        self._made: dict[str, Nation] = {}
        for n, entry in enumerate(own):
            if self._numbers.setdefault(entry.id, n) != n:
                faults.add(place(n, "id"), "ak.file.twice", word=entry.id)
                continue
            usual = self._entries.get(entry.id, entry)
            self._entries[entry.id] = usual.model_copy(update=entry.model_dump(exclude_none=True))

    def nations(self) -> Nations:
        # A scenario's own first, so that a circle is reported at one of them.
        for id in self._numbers:
            self._nation(id, ())
        return {id: self._nation(id, ()) for id in self._entries}

    def _place(self, id: str, key: str) -> Place:
        return self._locate(self._numbers[id], key) if id in self._numbers else "nations"

    def _nation(self, id: str, children: tuple[str, ...]) -> Nation:
        if id in self._made:
            return self._made[id]
        entry = self._entries[id]
        parent = self._parent(entry, children)
        side = entry.side or (parent.side if parent else None)
        if side is None and entry.counters is None:
            self._faults.add(self._place(id, "side"), "ak.nations.no-side")
        for key in ("colour", "mottle"):
            if (colour := getattr(entry, key)) and _luminance(colour) < _DARKEST:
                self._faults.add(self._place(id, key), "ak.nations.too-dark", colour=colour)
        looks = parent if parent and not entry.colour else None
        traits = entry.traits if entry.traits is not None else parent.traits if parent else ()
        self._made[id] = Nation(
            id,
            entry.name or id,
            side or "commonwealth",
            entry.colour or (looks.colour if looks else _PLAIN_CARD),
            entry.mottle or (looks.mottle if looks else None),
            self._followed(id, "counts_as"),
            self._followed(id, "command"),
            parent,
            **{trait.replace("-", "_"): True for trait in traits},
        )
        return self._made[id]

    def _parent(self, entry: NationEntry, children: tuple[str, ...]) -> Nation | None:
        place, chain = self._place(entry.id, "counters"), (*children, entry.id)
        if not entry.counters or not require(self._faults, place, entry.counters, self._entries):
            return None
        if entry.counters in chain:
            self._faults.add(self._place(entry.counters, "counters"), "ak.nations.circle")
            return None
        return self._nation(entry.counters, chain)

    def _followed(self, id: str, key: str) -> str:
        """The nation at the end of a chain of `counts_as`, or of `command` and `counters`."""
        chain = [id]
        while (following := _next(self._entries, chain[-1], key)) not in chain:
            if following not in self._entries:
                if getattr(self._entries[chain[-1]], key):
                    require(self._faults, self._place(chain[-1], key), following, self._entries)
                return chain[-1]
            chain.append(following)
        return min(chain[chain.index(following) :])  # the same for every nation of a circle


def _next(entries: Mapping[str, NationEntry], id: str, key: str) -> str:
    entry = entries[id]
    return (entry.counts_as if key == "counts_as" else entry.command or entry.counters) or id


def _luminance(colour: str) -> float:
    """As WCAG defines it."""
    channels = (byte / 255 for byte in bytes.fromhex(colour[1:]))
    red, green, blue = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
