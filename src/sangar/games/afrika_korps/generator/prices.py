"""What a unit costs, from the values on its counter."""

from math import isqrt

from sangar.games.afrika_korps.rules.nations import Nation
from sangar.games.afrika_korps.rules.pieces import UnitType

_DIVISOR = 28
"""Makes a British rifle platoon cost 10."""


def price(type: UnitType, nation: Nation) -> int:
    """The geometric mean of its fire and its staying power, with more for speed."""
    shots = 2 if type.kind == "tank" and nation.efficient else 1
    piercing = type.anti_tank.full * (type.anti_tank.full + 1) // 2  # each point adds to a roll
    fire = (
        type.direct.full * (type.direct.range + 3)
        + piercing * (type.anti_tank.range + 3) * shots
        + type.bombard.full * 6
    )
    armour = max(type.armour or 0, 0)
    protection = 10 if type.is_soft else 14 + armour * (armour + 2)
    hexes_a_turn = type.move // 2 if type.mobility == "wheeled" else type.move
    worth = isqrt(100 * fire * protection * type.steps) * (10 + hexes_a_turn) // 10
    return max((worth + _DIVISOR // 2) // _DIVISOR, 1)
