"""A new match, and the changes that its players make to the scenario."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from sangar.catalog.games import definition_of
from sangar.catalog.reading import StrPath, find_scenario, read_scenario
from sangar.core import Dice, InvalidFile, Match
from sangar.files.document import Document


def start(
    scenario: StrPath,
    *,
    seed: int | None = None,
    dice: Iterable[int] | None = None,
    rules: Mapping[str, object] | None = None,
    armies: Mapping[str, StrPath] | None = None,
) -> Match[Any]:
    """See `sangar.start`."""
    document = find_scenario(scenario)
    if rules:
        document = with_rules(document, rules)
    if armies and not definition_of(document).army_builder:
        raise InvalidFile.because(document.name, "catalog.no-armies")
    for side, path in (armies or {}).items():
        document = with_army(document, side, army=str(Path(path).absolute()))
    rolls = Dice.seeded(seed) if dice is None else Dice.scripted(dice)
    return Match.begin(read_scenario(document), rolls)


def with_rules(document: Document, rules: Mapping[str, object]) -> Document:
    own = document.data.get("rules", {})
    # NumPy's numbers, truth values and arrays all become Python's own by `tolist`.
    given = {key: v.tolist() if hasattr(v, "tolist") else v for key, v in rules.items()}
    merged = own | given if isinstance(own, dict) else own
    return replace(document, data=document.data | {"rules": merged})


def with_army(document: Document, side: str, **army: object) -> Document:
    """The scenario with `army=` a path or `units=` a list, in place of the side's own."""
    sides = document.data.get("sides")
    if not isinstance(sides, dict) or not isinstance(sides.get(side, {}), dict):
        return document  # reading it will say what is wrong
    if side not in sides:
        known = list(sides)
        raise InvalidFile.because(document.name, "catalog.unknown-side", side=side, known=known)
    kept = {key: value for key, value in sides[side].items() if key not in ("army", "units")}
    return replace(document, data=document.data | {"sides": sides | {side: kept | army}})
