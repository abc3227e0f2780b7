"""Varied Afrika Korps battles for tuning and fitting."""

from copy import deepcopy
from dataclasses import replace
from random import Random

from sangar import catalog
from sangar.files.document import Document

MISSIONS = (
    ("meeting",) * 3 + ("assault",) * 4 + ("breakout", "breakout", "raid", "convoy", "rearguard")
)

BUILT_IN = ("girba", "bardia", "beda-fomm", "sidi-omar", "capuzzo", "bir-el-gubi")
"""Longer and larger than generated battles. The other built-in ones are kept for measuring."""


def tuning_battle(seed: int) -> Document:
    if seed % 2:
        return battle(seed, fog=False)
    document = catalog.find_scenario(BUILT_IN[seed // 2 % len(BUILT_IN)])
    return catalog.with_rules(document, {"fog_of_war": False})


def battle(seed: int, *, fog: bool | None = None) -> Document:
    """A generated battle, with its length, its rates and its optional rules changed at random."""
    random = Random(f"training/{seed}")
    size = "medium" if random.random() < 0.08 else "small"
    document = catalog.find_scenario(f"desert-{seed}-{size}-{random.choice(MISSIONS)}")
    data = deepcopy(document.data)
    data["turns"] += random.choice((0, 0, 0, 1, 2, 4))
    rules = data.setdefault("rules", {})
    rules["limited_intelligence"] = random.random() < 0.4
    rules["surrender"] = random.random() < 0.3
    rules["fog_of_war"] = random.random() < 0.25 if fog is None else fog
    if random.random() < 0.1:
        rules["visibility"] = random.choice((3, 5))
    factor = random.choice((1, 1, 1, 2))
    for objective in data["objectives"]:
        objective["points"] *= factor
    return replace(document, data=data)
