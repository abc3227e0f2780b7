"""How the computer spends its replacements and chooses what to field. It sees only `Progress`."""

from collections import defaultdict
from collections.abc import Mapping
from random import Random

from sangar.campaigns.progress import CoreUnit, Muster, Progress

CARELESS = ("random", "recruit")
"""The bots that misjudge their units. Any other, a user's own too, judges as `regular` does."""

GRADE_WORTH = 0.15
"""What each grade adds to a unit's worth. A point of experience adds a tenth of that."""
DOUBT = {True: 0.6, False: 0.05}
"""By carelessness: how far the worth of a unit may be misjudged. Some keeps the choice secret."""


def bot_muster(progress: Progress, side: str, bot: str, random: Random) -> Muster:
    doubt = DOUBT[bot in CARELESS]
    bias = {unit.entry.id: 1 + random.uniform(-doubt, doubt) for unit in progress.roster(side)}
    return best_muster(progress, side, bias)


def best_muster(progress: Progress, side: str, bias: Mapping[str, float] | None = None) -> Muster:
    """Buys whatever adds most to the battle for each point, and keeps the points that add nothing.

    A unit that stays out regains strength for free, so points spent on it would be wasted.
    """
    units, added = progress.roster(side), dict[str, int]()
    stand_ins: dict[str, list[float]] = defaultdict(list)
    for place in progress.campaign.places(progress.next_battle, side):
        stand_ins[place.kind].append(place.stand_in_worth)

    def worth(unit: CoreUnit, more: Mapping[str, int]) -> float:
        strength = unit.strength + more.get(unit.entry.id, 0)
        if strength < unit.profile.least:
            return 0
        quality = 1 + GRADE_WORTH * (unit.grade + unit.experience / 10)
        share = strength / unit.profile.full
        return unit.profile.worth * share * quality * (bias or {}).get(unit.entry.id, 1)

    def line_up(more: Mapping[str, int]) -> tuple[float, list[str]]:
        """What the best units add over stand-ins, and their ids."""
        gain, fielded = 0.0, []
        for kind, worths in stand_ins.items():
            alike = [unit for unit in units if unit.profile.kind == kind]
            alike.sort(key=lambda unit: -worth(unit, more))
            for unit, stand_in in zip(alike, sorted(worths), strict=False):
                if worth(unit, more) >= stand_in:
                    gain += worth(unit, more) - stand_in
                    fielded.append(unit.entry.id)
        return gain, fielded

    while left := progress.replacements[side] - sum(added.values()):
        now, _ = line_up(added)
        offers = [
            ((line_up(added | {id: had + n})[0] - now) / n, id, had + n)
            for unit in units
            for id, had in [(unit.entry.id, added.get(unit.entry.id, 0))]
            for n in range(1, min(unit.missing - had, left) + 1)
        ]
        gain, id, total = max(offers, default=(0, "", 0))
        if gain <= 0:
            break
        added[id] = total
    _, fielded = line_up(added)
    return Muster(replacements={id: n for id, n in added.items() if id in fielded}, fielded=fielded)
