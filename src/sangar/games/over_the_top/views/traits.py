"""What a type's traits and unusual values do, in words."""

from sangar.core import Message
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.going import CRUSHED
from sangar.games.over_the_top.rules.melee import MOUNTED_DICE
from sangar.games.over_the_top.rules.movement import MOVE
from sangar.games.over_the_top.rules.type_list import UnitType


def type_traits(kind: UnitType) -> list[Message]:
    has = {
        "ott.trait.move": kind.move != MOVE,
        "ott.trait.armour": kind.armour,
        "ott.trait.mounted": kind.mounted,
        "ott.trait.crushes-wire": kind.crushes_wire,
    }
    values = {"move": kind.move, "armour": kind.armour, "dice": MOUNTED_DICE, "gap": CRUSHED}
    return [Message(code, values, "traits") for code, applies in has.items() if applies]


def unit_traits(unit: Unit) -> list[Message]:
    used = [Message("ott.trait.used", {"weapon": id}, "traits") for id in unit.used]
    return type_traits(unit.bought.type) + used
