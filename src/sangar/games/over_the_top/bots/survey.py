"""An outlook that judges fire man by man. It is five times slower, and it finds the corners."""

from collections.abc import Sequence
from math import dist

from sangar.games.over_the_top.bots.ground import RANGES, Eye, cover_of
from sangar.games.over_the_top.bots.might import Might, volley_worth
from sangar.games.over_the_top.bots.outlook import Foe, Outlook
from sangar.games.over_the_top.bots.posts import LOBS_FROM, Post
from sangar.games.over_the_top.bots.weights import Temper
from sangar.games.over_the_top.rules.army import RIFLE, Unit
from sangar.games.over_the_top.rules.measuring import Point
from sangar.games.over_the_top.rules.shooting import dice_against
from sangar.games.over_the_top.rules.state import State


class Survey(Outlook):
    def __init__(self, state: State, temper: Temper) -> None:
        super().__init__(state, temper)
        self._eyes: dict[str, list[Eye]] = {}

    def volleys(
        self, might: Might, post: Post, foe: Foe, unit: Unit | None
    ) -> tuple[float, float, int]:
        if unit is None:
            return super().volleys(might, post, foe, unit)
        enemy = foe.unit
        if enemy.id not in self._eyes:
            self._eyes[enemy.id] = [Eye(self.ground, at, cell=1) for at in enemy.figures]
        bands = [[*map(eye.band, unit.figures)] for eye in self._eyes[enemy.id]]
        ours = [*map(min, zip(*bands, strict=True))]
        cover = cover_of(self.ground, unit.figures, foe.post.at)
        their_cover = cover_of(self.ground, enemy.figures, post.at)
        return (
            _volley(unit, ours, enemy.figures, their_cover, foe.might),
            _volley(enemy, [*map(min, bands)], unit.figures, cover, might),
            cover,
        )


def _volley(
    firer: Unit, bands: Sequence[int], figures: Sequence[Point], cover: int, target: Might
) -> float:
    """`bands` holds, for each of the firer's men, the band of the nearest figure that he sees."""
    weapons, rifles = [], bands.count(0)
    for weapon, crew in firer.crews():
        gun = firer.figures[crew[0]]
        if weapon.range is None:
            able = all(dist(gun, figure) >= LOBS_FROM for figure in figures)
        else:
            able = bands[crew[0]] <= RANGES.index(weapon.range)
        if able:
            weapons.append(weapon)
            rifles -= sum(bands[n] == 0 for n in crew)
    pool, lost_hits, _ = dice_against((*weapons, *[RIFLE] * rifles), cover, target.rules)
    return volley_worth(pool, lost_hits, target)
