from dataclasses import replace

import pytest

from sangar.games.afrika_korps.files import nations, unit_list
from sangar.games.afrika_korps.generator.prices import price
from sangar.games.afrika_korps.rules.pieces import Fire

ITALIAN, GERMAN = (nations.built_in()[id] for id in ("italian", "german"))
TANK = unit_list.changed_by([]).find("italian", "M13/40")


def test_a_name_changes_no_price():
    assert price(replace(TANK, id="Tiger"), ITALIAN) == price(TANK, ITALIAN)


@pytest.mark.parametrize(
    "better",
    [
        {"armour": 3},
        {"move": 6},
        {"direct": Fire(6, 3, 4)},
        {"direct": Fire(5, 3, 6)},
        {"anti_tank": Fire(3, 2, 4)},
        {"bombard": Fire(4, 2, 9)},
    ],
)
def test_a_better_counter_costs_more(better):
    assert price(replace(TANK, **better), ITALIAN) > price(TANK, ITALIAN)


def test_a_second_step_and_a_second_shot_cost_more():
    assert price(replace(TANK, steps=1), ITALIAN) < price(TANK, ITALIAN) < price(TANK, GERMAN)
