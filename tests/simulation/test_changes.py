import pytest

from sangar import SangarError, catalog
from sangar.simulation import Batch
from sangar.simulation.changes import changed
from tests.simulation.skirmishes import AFRIKA_KORPS, OVER_THE_TOP, RANDOM, batch_of, document


def game_with(text, change):
    return catalog.read_scenario(changed(document(text), change))


@pytest.mark.parametrize(
    ("change", "read", "expected"),
    [
        ("turns = 7", lambda s: s.turns, 7),
        ("rules.surrender=true;turns=2", lambda s: (s.rules.surrender, s.turns), (True, 2)),
        (
            "rules.surrender_to_tanks=demoralised",
            lambda s: s.rules.surrender_to_tanks,
            "demoralised",
        ),
        ("sides.axis.morale=[9, 8]", lambda s: s.pieces["inf"].counter.morale, (9, 8)),
        ("objectives[1].points=9", lambda s: s.objectives[0].points, 9),
        ("objectives.0303.hex=0404", lambda s: s.objectives[0].hex, 404),
        ("sides.axis.pieces.CAP.fire=2", lambda s: s.pieces["cap"].counter.fire, 2),
        ("units.A9.armour=4", lambda s: s.pieces["tank"].type.armour, 4),
        ("units.INF.move=9", lambda s: [s.pieces[p].type.move for p in ("inf", "tommy")], [9, 9]),
        (
            "units.british.INF.move=9",
            lambda s: [s.pieces[p].type.move == 9 for p in ("inf", "tommy")],
            [False, True],
        ),
        ('sides.axis.name="a; b=c"', lambda s: s.sides["axis"].name, "a; b=c"),
    ],
)
def test_a_change_reaches_the_game(change, read, expected):
    assert read(game_with(AFRIKA_KORPS, change).scenario) == expected


def test_a_hex_that_looks_like_a_number_stays_a_hex():
    change = "map.columns=12; sides.axis.pieces.lorry.at=1102"
    assert game_with(AFRIKA_KORPS, change).scenario.pieces["hmg"].at == 1102


def test_a_chart_s_cell_can_be_changed():
    game = game_with(AFRIKA_KORPS, "charts.direct-fire[1].1=3X")
    assert game.document["charts"]["direct-fire"][0]["1"] == "3X"


def test_ready_made_armies_follow_the_points():
    (variant,) = Batch.of(
        catalog.find_scenario("no-mans-land"), bots=RANDOM, changes=["points=200"]
    ).variants
    assert 100 < sum(unit.bought.points for unit in variant.game.scenario.units) <= 400


def test_one_army_meets_several(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for kind in ("veterans", "infantry"):
        (tmp_path / f"{kind}.csv").write_text(f"unit,leader,weapons\n{kind},no,\n")
    batch = batch_of(
        OVER_THE_TOP,
        changes=["sides.british.army=veterans.csv"],
        variants=["sides.german.army=infantry.csv; sides.german.units.g1.leader=true"],
    )
    armies = [
        [(unit.bought.type.id, unit.leader) for unit in variant.game.scenario.units]
        for variant in batch.variants
    ]
    assert armies == [
        [("veterans", False), ("light", False)],
        [("veterans", False), ("infantry", True)],
    ]


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ("turns", "“turns” is not a change"),
        ("", "“” is not a change"),
        ("=3", "is not a change"),
        ("a." * 40 + "a=1", "is not a change"),
        ("turns=many", r"\(turns=many\), turns: "),
        ("turns=3", "changes nothing"),
        ("rules.surender=true", "rules.surender: .*surrender"),
        ("turns.more=1", "turns: It has no part “more”"),
        ("sides.axes.initiative=1", "There is no side “axes”"),
        ("objectives[2].points=1", "objectives: It has 1 entry"),
        ("objectives[0].points=1", "counted from 1"),
        ("units.british.A8.move=1", "units.british: No entry is called “A8”"),
        ("units.A9.armor=1", "armour"),
        ("sides.axis.pieces.lory.at=0101", "No entry is called “lory”.*lorry"),
        ("map=missing.toml", "missing.toml"),
    ],
)
def test_a_bad_variant_is_explained(change, said):
    with pytest.raises(SangarError, match=said):
        batch_of(AFRIKA_KORPS, variants=[change])
