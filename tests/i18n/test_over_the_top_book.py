"""The Over The Top rulebook's tables and numbers, against the referee."""

import pytest

from sangar.games.over_the_top.files.type_lists import built_in
from sangar.games.over_the_top.rules import (
    army,
    casualties,
    charge,
    coherency,
    cover,
    deployment,
    fall_back,
    measuring,
    melee,
    morale,
    movement,
    terrain,
)
from sangar.games.over_the_top.rules.markers import BOMBARDMENTS
from sangar.i18n import Wording
from tests.games.over_the_top import printed
from tests.i18n.books import OVER_THE_TOP as BOOK
from tests.i18n.books import in_each_language, numbers


@in_each_language
def test_the_unit_table_is_the_referees(language):
    words, yes = Wording(language), {"en": "yes", "es": "sí"}[language]
    assert BOOK.tables(language, "army")[0] == [
        [
            words.text(unit.name),
            str(unit.size),
            str(unit.most_teams),
            yes if unit.may_have_leader else "no",
            str(unit.points),
        ]
        for unit in printed.UNIT_TYPES.values()
    ]


@in_each_language
def test_the_weapon_table_is_the_referees(language):
    words, or_more = Wording(language), {"en": "or more", "es": "o más"}[language]
    assert BOOK.tables(language, "army")[1] == [
        [
            words.text(arm.name).capitalize(),
            f"{arm.range // 10} cm" if arm.range else f"{arm.least_range // 10} cm {or_more}",
            f"{arm.hits_on}+",
            str(arm.dice),
            str(arm.points),
        ]
        for arm in printed.WEAPONS.values()
    ]


@in_each_language
def test_the_terrain_table_is_the_referees(language):
    words = Wording(language)
    covering = [kind for kind in terrain.KINDS.values() if kind.gives_cover and not kind.high]
    [rows] = BOOK.tables(language, "terrain")
    assert [[*row[:3], ", ".join(filter(None, row[3:]))] for row in rows] == [
        [
            words(f"ott.class.{grade.id}").capitalize(),
            str(grade.hits_lost),
            f"−{grade.slows // 10} cm",
            ", ".join(words(f"ott.terrain.{k.id}") for k in covering if k.usual_class == grade),
        ]
        for grade in reversed(terrain.CLASSES.values())
    ]


@pytest.mark.parametrize(
    ("section", "phrase"),
    [
        ("measuring", f"base {measuring.BASE / 10:g} cm across"),
        ("army", f"usual limit is {army.USUAL_POINTS}."),
        ("army", f"costs {printed.PRINTED.cheapest.leader_points} points"),
        ("terrain", f"is {terrain.KINDS['trench'].strip_width / 10:g} cm wide for a trench"),
        ("geography", f"adds {terrain.ROAD_BONUS / 10:g} cm"),
        ("geography", f"takes {terrain.DEEP.slows / 10:g} cm off"),
        ("deployment", f"strip {deployment.STRIP / 10:g} cm deep"),
        ("coherency", f"longer than {coherency.LINK / 10:g} cm"),
        ("movement", f"moves up to {movement.MOVE / 10:g} cm"),
        ("enemy-zone", f"move closer than {movement.ENEMY_ZONE / 10:g} cm"),
        ("shooting", f"Every {casualties.KILLS_ON}+ kills"),
        ("cover", f"within {cover.CLOSE_BEHIND / 10:g} cm of the strip"),
        ("charge", f"up to {charge.CHARGE / 10:g} cm away"),
        ("melee", f"Each {melee.HITS_ON}+ is a hit"),
        ("melee", f"figures falls back {fall_back.FALL_BACK / 10:g} cm"),
        ("melee", f"charger falls back {melee.FALL_BACK_ON_A_TIE / 10:g} cm"),
        ("melee", f"move of up to {movement.TAKING_GROUND / 10:g} cm"),
        ("morale", f"{morale.PASSES_ON}+ passes"),
    ],
)
def test_the_numbers_in_the_rules_are_the_referees(section, phrase):
    assert phrase in BOOK.sections("en")[section]


@in_each_language
def test_the_1917_tables_are_the_lists(language):
    words, types = Wording(language), built_in("1917")
    units, weapons = BOOK.tables(language, "list-1917")
    assert [row[:4] for row in units] == [
        [words.text(k.name), str(k.size), f"{k.move // 10} cm", words.text(k.weapon.name)]
        for id, k in types.units.items()
        if id not in built_in().units
    ]
    assert [[row[0], row[1].split("–")[-1], *row[2:4]] for row in weapons] == [
        [words.text(w.name).capitalize(), f"{w.range // 10} cm", f"{w.hits_on}+", str(w.dice)]
        for id, w in types.weapons.items()
        if id not in built_in().weapons
    ]


@in_each_language
def test_the_bombardment_table_is_the_referees(language):
    [rows] = BOOK.tables(language, "bombardments")
    assert [(name, *numbers(lasts), dice) for name, lasts, dice, _ in rows] == [
        (
            Wording(language)(f"ott.bombardment.name.{id}").capitalize(),
            *numbers(str(kind.lasts or 1)),
            str(kind.dice),
        )
        for id, kind in BOMBARDMENTS.items()
    ]
