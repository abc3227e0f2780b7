"""The types of the printed list, by name."""

from sangar.games.over_the_top.files import army_list
from sangar.games.over_the_top.files.type_lists import built_in

PRINTED = built_in()
UNIT_TYPES, WEAPONS = PRINTED.units, PRINTED.weapons
RIFLE, MACHINE_GUN, SNIPER, ARTILLERY = WEAPONS.values()


def read_army(name, content):
    return army_list.read_army(name, content, PRINTED)


def write_army(army, words, kind):
    return army_list.write_army(army, PRINTED, words, kind)
