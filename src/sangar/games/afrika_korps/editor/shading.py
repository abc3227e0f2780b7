"""A draft's areas. A marker belongs to the smallest area that holds it, so repainting one area
could hand its marker to another. Here each area keeps its kinds, and the markers follow."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from sangar.core import JsonObject
from sangar.games.afrika_korps.editor.strokes import grid_of, names, numbers
from sangar.games.afrika_korps.rules import areas
from sangar.games.afrika_korps.rules.hexes import Hex, name
from sangar.interfaces.editor.keys import got, put

KINDS = ("hill", "wadi", "salt_marsh", "ocean")


@dataclass(eq=False)
class Patch:
    entry: JsonObject
    hexes: set[Hex]
    partial: set[Hex] = field(default_factory=set)
    kinds: set[str] = field(default_factory=set)


class Shading:
    def __init__(self, data: JsonObject) -> None:
        self.data, self.grid = data, grid_of(data)
        self.patches = [
            Patch(entry, set(numbers(entry["hexes"])), set(numbers(entry.get("partial", ()))))
            for entry in got(data, ("map", "areas"), [])
        ]
        self.strays: set[Hex] = set()
        """Markers in no area. They are faults, and stay until they are rubbed out."""
        owners = self._owners()
        for kind in KINDS:
            for hex in numbers(got(data, ("markers", kind), [])):
                if hex in owners:
                    owners[hex].kinds.add(kind)
                else:
                    self.strays.add(hex)

    def paint(self, kind: str | None, hexes: Collection[Hex], level: int = 1) -> Patch:
        """Join the hexes to the areas of that kind and height that they touch."""
        levels = self._levels()
        if bare := [hex for hex in hexes if levels.get(hex, 0) < level - 1]:
            self.paint(kind, self._around(bare), level - 1)
        kinds, near, levels = {kind} if kind else set(), self._around(hexes), self._levels()
        alike = [
            patch
            for patch in self.patches
            if patch.kinds == kinds and patch.hexes & near
            if kind != "hill" or min(levels.get(hex, level) for hex in patch.hexes) == level
        ]
        if not alike:
            self.patches += (alike := [Patch({}, set(), kinds=kinds)])
        joined, *others = alike
        for patch in others:
            joined.hexes |= patch.hexes
            joined.partial |= patch.partial
            self.patches.remove(patch)
        joined.hexes.update(hexes)
        for patch in self.patches:
            if kind and kind not in patch.kinds:
                patch.hexes.difference_update(hexes)
        return joined

    def unmarked_at(self, hex: Hex) -> Patch | None:
        owner = self._owners().get(hex)
        return owner if owner and not owner.kinds else None

    def rub_out(self, hexes: Collection[Hex]) -> None:
        self.strays.difference_update(hexes)
        for patch in self.patches:
            patch.hexes.difference_update(hexes)

    def write(self) -> None:
        """Only what has changed is written, so the rest stays as its author spelt it."""
        self.patches = [patch for patch in self.patches if patch.hexes]
        for patch in self.patches:
            for key, hexes in (("hexes", patch.hexes), ("partial", patch.partial & patch.hexes)):
                if hexes != set(numbers(patch.entry.get(key, ()))):
                    put(patch.entry, (key,), names(sorted(hexes)) or None)
        self._change(("map", "areas"), [patch.entry for patch in self.patches])
        owners = self._owners()
        for kind in KINDS:
            kept = [
                hex
                for hex in got(self.data, ("markers", kind), [])
                if (
                    kind in owners[int(hex)].kinds
                    if int(hex) in owners
                    else int(hex) in self.strays
                )
            ]
            marked = [owners.get(hex) for hex in numbers(kept)]
            for patch in self.patches:
                if kind in patch.kinds and patch not in marked:
                    own = sorted(hex for hex in patch.hexes if owners.get(hex) is patch)
                    kept += [name(own[len(own) // 2])] if own else []
            self._change(("markers", kind), kept)

    def _change(self, keys: tuple[str, str], items: list[JsonObject] | list[str]) -> None:
        if items != got(self.data, keys, []):
            put(self.data, keys, items or None)

    def _whole(self) -> list[tuple[Patch, areas.Area]]:
        on_map = {
            patch: frozenset(patch.hexes & self.grid.centres.keys()) for patch in self.patches
        }
        drawn = {patch: areas.Area(hexes) for patch, hexes in on_map.items() if hexes}
        return list(zip(drawn, areas.with_enclosed(self.grid, [*drawn.values()]), strict=True))

    def _owners(self) -> dict[Hex, Patch]:
        """The area that a marker in each hex would mark."""
        by_size = sorted(self._whole(), key=lambda pair: len(pair[1].hexes))
        return {hex: patch for patch, area in reversed(by_size) for hex in area.hexes}

    def _levels(self) -> dict[Hex, int]:
        hills = [area for patch, area in self._whole() if "hill" in patch.kinds]
        return areas.levels(self.grid, hills)

    def _around(self, hexes: Iterable[Hex]) -> set[Hex]:
        return {near for hex in hexes for near in (hex, *self.grid.neighbours[hex])}
