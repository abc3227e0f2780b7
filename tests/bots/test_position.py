"""The typed position agrees with the summary, the scenario's file and the rules."""

from contextlib import suppress
from dataclasses import FrozenInstanceError, asdict, fields, is_dataclass
from itertools import islice
from pathlib import Path

import pytest

import sangar
from sangar.games.afrika_korps import position as desert
from sangar.games.over_the_top import position as table
from tests.rl.masked import AFRIKA_KORPS, OVER_THE_TOP


def moments(scenario):
    match, bot = sangar.start(scenario, seed=2), sangar.bot("random", 2)
    while match.to_act:
        yield match
        match.order(bot.choose(match))
    yield match


@pytest.mark.parametrize(("scenario", "key"), [(AFRIKA_KORPS, "pieces"), (OVER_THE_TOP, "units")])
def test_it_agrees_with_the_summary_to_the_end(scenario, key):
    for match in moments(scenario):
        position, summary = sangar.position(match), match.summary()
        for name in ("turn", "turns", "phase", "to_act", "result"):
            assert getattr(position, name) == summary[name]
        for id, piece in getattr(position, key).items():
            found, told = asdict(piece), summary[key][id]
            if key == "units":
                found["figures"] = [*map(list, piece.figures)]
                found["teams"] = [weapon.id for weapon in piece.weapons[1:]]
            shared = told.keys() - {"digging", "exposed"}
            assert {name: found[name] for name in shared} == {name: told[name] for name in shared}
    assert {id: side.score for id, side in position.sides.items()} == summary["score"]


def test_the_desert_has_its_ground_values_and_terms():
    position = sangar.position(sangar.start(AFRIKA_KORPS))
    assert position.hexes["0303"].terrain == {"road", "wire"}
    assert (position.hexes["0705"].level, position.hexes["0407"].minefield) == (2, 2)
    assert position.hexes["0101"].neighbours == ("0102", "0201", "0202")
    assert position.distance("0103", "1003") == 9
    assert position.has_sight("0103", "1003")
    assert not position.has_sight("0505", "0905")
    matilda = position.pieces["matilda"]
    assert (matilda.direct, matilda.anti_tank, matilda.armour) == (
        desert.Fire(3, 4),
        desert.Fire(3, 5),
        6,
    )
    assert position.objectives[0] == desert.Objective("0505", 3, "axis")
    assert position.sides["commonwealth"].conditions == (
        desert.Condition(4, ("0606",), 2, 9, met=False),
    )
    assert position.sides["axis"].exit_points == {"west": 2}
    with pytest.raises(sangar.Refusal, match="9999"):
        position.distance("0101", "9999")
    with pytest.raises(FrozenInstanceError):
        position.turn = 9


def test_the_table_has_its_ground_and_terms_in_centimetres():
    position = sangar.position(sangar.start(OVER_THE_TOP))
    assert position.table == (70, 60)
    assert position.terrain[1] == table.Terrain("wall", ((42, 39), (58, 37)), 2, 3, 7, False)
    assert (position.objectives[0].centre, position.objectives[0].points) == ((35, 30), 2)
    assert position.units["b2"].weapons[1] == table.Weapon(
        "artillery", None, 30, 5, 5, 2, ("indirect",)
    )
    assert position.units["b2"].centre is None


def test_a_piece_s_moves_are_all_the_hexes_that_the_rules_allow():
    checked = 0
    for match in islice(moments(AFRIKA_KORPS), 60):
        position = sangar.position(match)
        for piece in position.active[:1]:
            moves, legal = position.moves(piece), set()
            for hex in position.hexes:
                with suppress(sangar.Refusal):
                    match.preview(f"move {piece} {hex}")
                    legal.add(hex)
            assert legal == set(moves)
            for hex, order in moves.items():
                assert order.endswith(hex)
                checked += bool(match.preview(order))
    assert checked > 50


def test_a_move_towards_a_point_stops_there_or_at_its_limit():
    match = next(m for m in moments(OVER_THE_TOP) if m.summary()["phase"] == "movement")
    position = sangar.position(match)
    mine, theirs = ("b3", "G2") if match.to_act == "british" else ("G2", "b3")
    x, y = position.units[mine].centre
    assert position.move_towards(mine, (x - 2, y)) == f"move {mine} by -2,0"
    match.preview(position.move_towards(mine, (-500, y)))
    assert position.move_towards(mine, (x, y)) is None
    assert position.move_towards(theirs, (0, 0)) is None


@pytest.mark.parametrize("module", [desert, table])
def test_the_manual_names_every_field(module):
    docs = Path(__file__).parents[2] / "docs"
    manual = (docs / "bots.md").read_text("utf-8") + (docs / "api.md").read_text("utf-8")
    kinds = [
        k for k in vars(module).values() if is_dataclass(k) and k.__module__ == module.__name__
    ]
    names = {field.name for kind in kinds for field in fields(kind)} - {"_state"}
    assert {name for name in names if f"`{name}`" not in manual} == set()
