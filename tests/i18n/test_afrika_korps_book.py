"""The Afrika Korps rulebook's tables and numbers, against the referee's data."""

import csv
import re

import pytest

from sangar.games.afrika_korps.files import chart_files
from sangar.games.afrika_korps.files.spreadsheets import DATA
from sangar.games.afrika_korps.rules import salt_marsh, turn
from sangar.games.afrika_korps.rules.charts import POINT
from sangar.games.afrika_korps.rules.scenario import DAYLIGHT
from sangar.games.afrika_korps.rules.transport import QUICK_HITCH
from sangar.games.afrika_korps.rules.wire import CRUSHING
from sangar.i18n import Wording
from sangar.i18n.rulebook import MARK
from tests.i18n.books import AFRIKA_KORPS as BOOK
from tests.i18n.books import in_each_language, numbers

VALUES = chart_files.built_in().values
KINDS = ("foot", "gun", "motorcycle", "truck", "apc", "armoured-car", "tank")
SHIFTS = {
    "direct-fire": "adjacent far opportunity stacked dug-in entrenched wadi/town/higher night"
    " sandstorm",
    "bombardment": "spotted stacked dug-in/entrenched town",
    "anti-tank": "adjacent far opportunity wadi/town/higher night sandstorm crossfire",
    "assault": "leader morale enemy-demoralised combined-arms entrenched engineers wadi/town"
    " uphill",
}


def data(name):
    return list(csv.reader((DATA / f"{name}.csv").read_text("utf-8").splitlines()))


def units():
    header, *rows = data("units")
    return [dict(zip(header, row, strict=True)) for row in rows]


def plain(rows):
    """Cells as a data file would write them."""
    return [[re.sub("[–−]", "-", cell).strip("*+") for cell in row] for row in rows]


def rating(unit, fire):
    strengths = "/".join(filter(None, (unit[fire], unit[f"{fire}_reduced"])))
    doubled = "×2" * (fire == "bombard" and "doubled-range" in unit["traits"])
    return f"{strengths} ({unit[f'{fire}_range']}{doubled})" if strengths else "-"


@in_each_language
def test_every_printed_rule_is_there_by_its_number(language):
    marks = MARK.findall("".join(BOOK.sections(language).values()))
    printed = {str(number) for number in range(1, 20)} - {"6", "8"} | {"8a", "8b"}
    assert {number for letter, number in marks if letter == "P"} == printed


@in_each_language
def test_the_combat_charts_are_the_data_files(language):
    shown = BOOK.tables(language, "charts", header=True)
    for table, name in zip(shown, ("direct-fire", "bombardment", "assault"), strict=True):
        table[0][0] = "roll"
        assert plain(table) == data(name)


@in_each_language
def test_the_terrain_costs_are_the_data_files(language):
    [rows] = BOOK.tables(language, "terrain")
    words = Wording(language)
    for row, (terrain, *costs) in zip(plain(rows), data("terrain")[1:], strict=True):
        assert words(f"ak.terrain.{terrain.replace('clear', 'hill')}") in row[0].lower()
        assert row[1:] == costs


@in_each_language
def test_the_unit_values_are_the_data_files(language):
    kinds = dict(zip(KINDS, (row[0] for row in BOOK.tables(language, "pieces")[0]), strict=True))
    nations = {}
    for unit in units():
        nations.setdefault(unit["nation"], []).append(
            [
                Wording(language)("ak.text.truck") if unit["type"] == "truck" else unit["type"],
                kinds[unit["kind"]],
                *(unit[value] or "-" for value in ("steps", "move", "armour")),
                *(rating(unit, fire) for fire in ("direct", "bombard", "anti_tank")),
            ]
        )
    assert [*map(plain, BOOK.tables(language, "units"))] == [*nations.values()]


def test_tanks_and_apcs_are_tracked_and_other_vehicles_wheeled():
    vehicles = {(u["kind"], u["mobility"]) for u in units() if u["kind"] not in ("foot", "gun")}
    assert vehicles == {(k, "tracked" if k in ("tank", "apc") else "wheeled") for k in KINDS[2:]}


@in_each_language
@pytest.mark.parametrize("section", SHIFTS)
def test_the_shifts_are_the_data_files(language, section):
    rows = plain(BOOK.tables(language, section)[-1])
    kind = section.removesuffix("-fire")
    assert [{int(row[-1])} for row in rows] == [
        {VALUES[f"{kind}-{reason}"] for reason in row.split("/")} for row in SHIFTS[section].split()
    ]


@in_each_language
def test_the_anti_tank_results_are_the_data_files(language):
    step, kill = VALUES["anti-tank-step-on"], VALUES["anti-tank-destroys-on"]
    totals = [numbers(total) for total, _ in BOOK.tables(language, "anti-tank")[0]]
    assert totals == [[step - 1], [step, kill - 1], [kill]]


@pytest.mark.parametrize(
    ("section", "phrase"),
    [
        ("pieces", f"with {VALUES['leader-move']} points"),
        ("limited-intelligence", f"tallies reach {turn.ENOUGH_MARKS},"),
        ("limited-intelligence", f"On {turn.TURN_ENDS_ON} or more"),
        ("salt-marsh", f"a {salt_marsh.WRECKS_ON} wrecks it. Take {-salt_marsh.PARTIAL} off"),
        ("wire", f"crush it for {CRUSHING // POINT} movement points"),
        ("movement", f"on {VALUES['leader-captured-on']} or more he is captured"),
        ("transport", f"costs the carrier {VALUES['loading-cost']} point"),
        ("transport", f"only {QUICK_HITCH // POINT} points"),
        ("spotting", f"normally {DAYLIGHT} hexes"),
        ("spotting", f"add {VALUES['spotting-per-level']} hexes"),
        ("spotting", f"only within {VALUES['spotting-concealed']} hexes"),
        ("direct-fire", f"is {VALUES['direct-far-from']} or more hexes away"),
        ("direct-fire", f"+{VALUES['direct-most']}, and at least −{-VALUES['direct-least']}"),
        ("bombardment", f"attacked on column {VALUES['friendly-fire-column']},"),
        ("results", f"dies on {VALUES['leader-dies-on']} or less"),
        ("anti-tank", f"more than {VALUES['anti-tank-far-beyond']} hexes away"),
        ("morale", f"Take {-VALUES['morale-demoralised']} off"),
        ("morale", f"Over by {VALUES['morale-demoralises-by']} or more"),
        ("recovery", f"adds {VALUES['recovery-entrenched']} to its morale"),
    ],
)
def test_the_numbers_in_the_rules_are_the_referees(section, phrase):
    assert phrase in BOOK.sections("en")[section]
