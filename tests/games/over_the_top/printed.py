"""The types of the printed list, by name."""

from sangar.games.over_the_top.files.type_lists import built_in

PRINTED = built_in()
UNIT_TYPES, WEAPONS = PRINTED.units, PRINTED.weapons
RIFLE, MACHINE_GUN, SNIPER, ARTILLERY = WEAPONS.values()
