import json
from hashlib import sha256
from pathlib import Path

import pytest

from sangar import catalog
from sangar.core import InvalidFile
from sangar.games.afrika_korps.files.checks import design_faults
from sangar.games.afrika_korps.generator.battle import Battle
from sangar.games.afrika_korps.generator.battle_ids import SIZES
from sangar.games.afrika_korps.generator.missions import MISSIONS
from sangar.games.afrika_korps.generator.regions import battlefield
from sangar.games.afrika_korps.rules.conditions import road_between


def scenario(id, **rules):
    return catalog.read_scenario(catalog.with_rules(catalog.find_scenario(id), rules)).scenario


def without_words(data):
    if isinstance(data, dict):
        return {key: without_words(value) for key, value in data.items() if key not in ("en", "es")}
    return [*map(without_words, data)] if isinstance(data, list) else data


@pytest.mark.parametrize(
    ("id", "digest"),
    [
        ("desert-0", "cc11cb11704c"),
        ("desert-1", "6e604de15166"),
        ("desert-999999999", "17b88f3a419d"),
        ("desert-4-medium-1940-convoy", "aee73e8b4901"),
        ("desert-5-large-1942-assault", "ed17ab206499"),
    ],
)
def test_an_id_always_gives_the_same_battle(id, digest):
    data = json.dumps(without_words(catalog.find_scenario(id).data))
    assert sha256(data.encode()).hexdigest()[:12] == digest


@pytest.mark.parametrize("mission", MISSIONS)
def test_battles_pass_the_checks_and_their_highways_cross_the_map(mission):
    for n, size in enumerate(["small"] * 6 + ["medium", "large"]):
        seed = 10 * list(MISSIONS).index(mission) + n
        played = scenario(f"desert-{seed}-{size}-{mission}", fog_of_war=bool(n % 2))
        assert design_faults(played) == []
        ground, (one, other) = played.ground, played.zones.values()
        highway = (ground.roads or ground.tracks)[0]
        assert "west" in played.grid.edges(highway[0])
        assert "east" in played.grid.edges(highway[-1])
        assert played.objectives[0].hex in ground.towns.intersection(highway)
        for track in ground.tracks:
            assert played.grid.edges(track[0])
            assert road_between(ground, (track[0], played.objectives[0].hex))
        assert ground.ocean.isdisjoint(hex for way in (highway, *ground.tracks) for hex in way)
        assert set(one).isdisjoint(other)


def test_the_map_that_is_read_has_the_landforms_that_were_made():
    for seed in range(12):
        land = battlefield(seed, 16, 12, 0.5).land
        ground = scenario(f"desert-{seed}-meeting").ground
        read = {"ocean": ground.ocean, "salt_marsh": ground.marsh, "wadi": ground.wadi}
        for marker, hexes in (read | {"hill": ground.levels}).items():
            assert set(hexes) == {hex for hex, kind in land.marked.items() if kind == marker}


def test_choosing_what_the_seed_chose_changes_nothing():
    chosen = "-".join(reversed(Battle("desert-3").choices.values()))
    plain, spelt = (catalog.find_scenario(id).data for id in ("desert-3", f"Desert-3-{chosen}"))
    assert spelt | {"generated": "desert-3"} == plain


@pytest.mark.parametrize("size", SIZES)
def test_a_choice_of_size_is_obeyed(size):
    assert scenario(f"desert-3-{size}").grid.columns == SIZES[size].columns


def types_in(year):
    forces = (f for seed in range(25) for f in Battle(f"desert-{seed}-{year}").forces.values())
    return {id for force in forces for id in force.offers}


def test_forces_fit_the_date():
    early, late = types_in(1940), types_in(1942)
    assert {"italian-m11-39", "british-rolls-royce"} <= early - late
    assert {"german-pziii", "british-crusader", "british-6-pdr"} <= late - early
    assert not any(id.startswith(("german", "australian")) for id in early)


@pytest.mark.parametrize("mission", MISSIONS)
def test_the_computer_spends_nearly_all_its_points_and_no_more(mission):
    for seed in range(10):
        battle = Battle(f"desert-{seed}-{mission}")
        for side, force in battle.forces.items():
            spent = sum(unit.price for unit in battle.usual_units(side))
            assert force.points - 25 < spent <= force.points


@pytest.mark.parametrize("mission", MISSIONS)
@pytest.mark.parametrize("vehicles", [False, True])
def test_the_most_units_that_can_be_bought_fit_and_one_more_is_refused(mission, vehicles):
    id = base = f"desert-1-{mission}"
    counts = {}
    for side, force in Battle(base).forces.items():
        offers = [offer for offer in force.offers.values() if offer.takes_ground]
        cheapest = min(offers, key=lambda o: (o.type.is_vehicle != vehicles, o.price))
        counts[side] = force.points // cheapest.price
        id += f"+{counts[side]}{cheapest.id}"
    played = scenario(id)
    assert design_faults(played) == []
    units = [p.side for p in played.pieces.values() if p.type.kind not in ("leader", "truck")]
    assert {side: units.count(side) for side in counts} == counts
    with pytest.raises(InvalidFile) as refusal:
        scenario(f"{id}+{cheapest.id}")
    assert refusal.value.faults[0].cause.code == "ak.desert.too-dear"


@pytest.mark.parametrize(
    ("id", "code"),
    [
        ("desert-1-riad", "ak.desert.unknown-choice"),
        ("desert-1-1943", "ak.desert.unknown-choice"),
        ("desert-1--", "ak.desert.unknown-choice"),
        ("desert-1-raid-convoy", "ak.desert.two-choices"),
        ("desert-1-1940+german-pziii", "ak.desert.not-on-offer"),
        ("desert-1+0british-2-pdr", "ak.desert.not-on-offer"),
        ("desert-1-1940-meeting+2italian-47mm", "page.force.static"),
        ("desert-1++", "ak.desert.not-on-offer"),
        ("desert-1234567890", "catalog.unknown-scenario"),
    ],
)
def test_a_bad_id_is_explained(id, code):
    with pytest.raises(InvalidFile) as refusal:
        catalog.find_scenario(id)
    assert refusal.value.faults[0].cause.code == code


def test_check_takes_an_id():
    assert catalog.check_file(Path("desert-1-raid"))["kind"] == "scenario"


def test_a_file_named_after_a_battle_is_still_a_file():
    assert catalog.find_built_in("desert-1-raid.json") is None
