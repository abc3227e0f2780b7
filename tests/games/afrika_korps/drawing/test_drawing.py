import re
from itertools import pairwise
from math import dist, sqrt
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pytest

from sangar.drawing.geometry import closed
from sangar.games import afrika_korps
from sangar.games.afrika_korps.drawing import (
    COUNTER,
    HEX_RADIUS,
    counter_faces,
    draw_map,
    hex_centre,
    map_size,
    side_colours,
    symbols,
)
from sangar.games.afrika_korps.drawing.colours import INK
from sangar.games.afrika_korps.drawing.coordinates import centre
from sangar.games.afrika_korps.drawing.terrain import contour
from sangar.games.afrika_korps.files import nations
from sangar.games.afrika_korps.rules.hexes import Grid
from sangar.games.afrika_korps.rules.pieces import KINDS, RANKS
from tests.games.afrika_korps.desert import active, scenario

SVG = "{http://www.w3.org/2000/svg}"
EVERY_GROUND = """
    ~ ~ ~ ~ ~ ~
    . m m . v .
    1 1 1 . v .
    1 2 1 v v v
    1 1 1 . . .
"""
WAYS = {"roads": [["0402", "0502", "0603"]], "tracks": [["0107", "0207", "0307"]]}

NATIONAL = {id: nation.colour for id, nation in nations.built_in().items()}


def face(line, side="commonwealth", key=None, **entries):
    """The drawing of one piece, as it starts unless `key` names another face."""
    drawn = scenario(**{side: [f"p {line}", f"escort {line.split()[0]} INF 0101"]}, **entries)
    return face_of(drawn.scenario, "p", key)


def face_of(drawn, piece, key=None):
    faces = counter_faces(drawn)[piece]
    id = faces[key or next(iter(faces))]
    return ElementTree.fromstring(symbols(drawn)).find(f"g[@id='{id}']")


def printed(face):
    return [text.text for text in face.iter("text")]


def inks(face):
    return {part.get("fill") for part in face.iter()}


def art(face):
    return ElementTree.tostring(face[0])


def layers(svg):
    return {group.get("class") for group in ElementTree.fromstring(svg)}


def contrast(*colours):
    def luminance(colour):
        parts = (byte / 255 for byte in bytes.fromhex(colour[1:]))
        r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts)
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05

    dark, light = sorted(map(luminance, colours))
    return light / dark


def outlines(path):
    """The points that a path of smooth rings passes through."""
    for ring in path.split("z")[:-1]:
        numbers = [float(word) for word in re.findall(r"-?[\d.]+", ring)]
        yield list(map(complex, numbers[::4], numbers[1::4]))


def encloses(rings, at):
    crossings = sum(
        a.real + (b - a).real * (at - a).imag / (b - a).imag > at.real
        for ring in rings
        for a, b in pairwise(closed(ring))
        if (a.imag > at.imag) != (b.imag > at.imag)
    )
    return crossings % 2 == 1


@pytest.mark.parametrize("low", ["odd", "even"])
def test_neighbours_are_one_hex_apart_and_every_hex_is_on_the_paper(low):
    drawn = scenario(map={"low_columns": low}).scenario
    width, height = map_size(drawn)
    for hex, neighbours in drawn.grid.neighbours.items():
        x, y = hex_centre(drawn, hex)
        assert HEX_RADIUS < x < width - HEX_RADIUS
        assert HEX_RADIUS < y < height - HEX_RADIUS
        for other in neighbours:
            gap = dist((x, y), hex_centre(drawn, other))
            assert gap == pytest.approx(HEX_RADIUS * sqrt(3), abs=0.1)
    assert (hex_centre(drawn, 101)[1] > hex_centre(drawn, 201)[1]) == (low == "odd")


@pytest.mark.parametrize("seed", range(12))
def test_an_outline_holds_the_middle_of_its_own_hexes_and_of_no_others(seed):
    random, grid = Random(seed), Grid(9, 8, odd_columns_low=seed % 2 == 0)
    hexes = {hex for hex in grid.centres if random.random() < (seed + 1) / 13}
    rings = list(outlines(contour(grid, hexes).path()))
    for off_centre in (0, 17, -17, 17j, -17j):
        inside = {hex for hex in grid.centres if encloses(rings, centre(grid, hex) + off_centre)}
        assert inside == hexes


def test_the_map_is_a_plain_svg_of_its_stated_size_with_every_hex_numbered():
    drawn = scenario(EVERY_GROUND, map=WAYS).scenario
    svg = draw_map(drawn)
    root = ElementTree.fromstring(svg)
    assert [float(n) for n in root.get("viewBox").split()] == [0, 0, *map_size(drawn)]
    assert [int(text.text) for text in root.iter(f"{SVG}text")] == list(drawn.grid.centres)
    assert not re.search("style|filter|href", svg + symbols(drawn))
    assert svg == draw_map(scenario(EVERY_GROUND, map=WAYS).scenario)


def test_the_map_shows_only_the_ground_that_is_in_play():
    bare, areas = {"sand", "grid"}, {"hill", "wadi", "salt-marsh", "ocean"}
    assert layers(draw_map(scenario().scenario)) == bare
    assert layers(draw_map(scenario(EVERY_GROUND, map=WAYS).scenario)) == {
        *bare,
        *areas,
        "road",
        "track",
    }
    no_roads = scenario(map=WAYS, rules={"roads": False}).scenario
    assert layers(draw_map(no_roads)) == bare | {"track"}


def test_an_area_is_faintly_shaded_only_while_it_has_no_marker():
    drawn = scenario("1 1 .").scenario
    assert "unmarked" in layers(draw_map(drawn, shaded=[101, 201, 505]))
    assert "unmarked" not in layers(draw_map(drawn, shaded=[101, 201]))


def test_partial_marsh_is_drawn_differently():
    def marsh(partial):
        areas = [{"hexes": ["0505", "0506"], "partial": partial}]
        return draw_map(scenario(map={"areas": areas}, markers={"salt_marsh": ["0505"]}).scenario)

    assert len({marsh([]), marsh(["0506"]), marsh(["0505", "0506"])}) == 3


def test_a_large_map_takes_no_more_paths_than_a_small_one():
    picture = "\n".join(" ".join([row] * 4) for row in EVERY_GROUND.strip().splitlines() * 4)
    large = scenario(picture, map={"columns": 60, "rows": 40}, commonwealth=["a british INF 5030"])
    small = scenario(EVERY_GROUND)
    assert draw_map(large.scenario).count("<path") == draw_map(small.scenario).count("<path") < 60


def test_the_symbols_hold_every_obstacle_and_mark():
    ids = [group.get("id") for group in ElementTree.fromstring(symbols(scenario().scenario))]
    states = ("disrupted", "demoralised", "dug-in", "digging", "loaded", "spent")
    assert [id for id in ids if not id.startswith("face-")] == [
        *(f"{belt}-{part}" for belt in ("wire", "ditch") for part in ("hub", "arm")),
        *(f"minefield-{n}" for n in (1, 2, 3, 0, "unknown")),
        *("entrenchment", "smoke", "aircraft", "sand-tile"),
        *(f"mark-{state}" for state in states),
    ]


def test_a_motorcycle_has_a_face_for_each_step_mounted_and_on_foot():
    game = active("m", axis=["m italian MTC 0505"])
    drawn = game.match.game.scenario
    assert list(counter_faces(drawn)["m"]) == ["MTC/2", "MTC/1", "BERS/2", "BERS/1"]
    game.order("dismount m")
    key = "{type}/{steps}".format(**game.piece("m"))
    assert printed(face_of(drawn, "m", key)) == ["BERS", "4-3", "3"]


@pytest.mark.parametrize(
    ("line", "key", "values"),
    [
        ("british A9 0505", "A9/2", ["A9", "3-5", "6-4", "1", "7"]),
        ("british A9 0505", "A9/1", ["A9", "½", "2-5", "3-4", "1", "7"]),
        ("british 25-pdr 0505", None, ["25-pdr", "4-5", "14-60", "7-6"]),
        ("british 3-inch 0505", None, ["3-inch", "7-7", "2"]),
        ("british 2-pdr 0505 portee=true", None, ["2-pdr", "3-6", "1-3", "-1", "12"]),
        ("british truck 0505", None, ["-1", "12"]),
        ("british major 0505 morale=9 fire=1 rally=2", None, ["9", "+1", "+2"]),
    ],
)
def test_a_counter_prints_the_values_that_the_rules_use(line, key, values):
    assert printed(face(line, key=key)) == values


def test_a_counter_is_as_wide_as_stated():
    assert str(COUNTER) in {box.get("width") for box in face("british INF 0505").iter("rect")}


@pytest.mark.parametrize(
    ("line", "nation"),
    [
        ("australian HMG 0505", "australian"),
        ("indian INF 0505", "indian"),
        ("indian truck 0505", "british"),
        ("new-zealand BREN 0505", "british"),
    ],
)
def test_a_counter_has_its_nations_colour_unless_it_is_borrowed_transport(line, nation):
    assert inks(face(line)) & set(NATIONAL.values()) == {NATIONAL[nation]}


def test_bush_artillery_is_australian_and_unlike_the_same_gun_in_italian_hands():
    drawn = scenario(commonwealth=["b italian 75mm 0505"], axis=["i italian 75mm 0909"]).scenario
    colours = side_colours(drawn)
    assert {NATIONAL["australian"], colours["commonwealth"]} <= inks(face_of(drawn, "b"))
    assert {NATIONAL["italian"], colours["axis"]} <= inks(face_of(drawn, "i"))


def test_ranks_and_tank_leaders_can_be_told_apart():
    assert len({art(face(f"british {rank} 0505")) for rank in RANKS}) == len(RANKS)
    assert art(face("british A9 0505")) != art(face("british A9 0505 tank_leader=true"))


def test_pieces_that_look_alike_share_a_face():
    faces = counter_faces(scenario(axis=["a german INF 0505", "b german INF 0606"]).scenario)
    assert faces["a"] == faces["b"] != faces["tommy"]


def test_a_users_own_type_is_drawn_by_its_kind_and_its_name_stays_text():
    def own(kind):
        row = {"nation": "british", "type": "<b>&Co", "kind": kind, "steps": 1, "move": 0}
        armoured = {"armour": 0} if kind in ("truck", "apc", "armoured-car", "tank") else {}
        moving = {} if kind == "gun" else {"mobility": "foot", "move": 3}
        return face("british <b>&Co 0505", units=[row | armoured | moving])

    faces = [own(kind) for kind in KINDS]
    assert {printed(face)[0] for face in faces} == {"<b>&Co"}
    assert len(set(map(art, faces))) == len(KINDS)


def test_values_can_be_read_on_every_colour():
    for paper in [*NATIONAL.values(), nations.built_in()["german"].mottle]:
        assert contrast(INK, paper) >= 4.5
    for colour in side_colours(scenario().scenario).values():
        assert contrast("#ffffff", colour) >= 4.5


def test_the_rulebooks_key_shows_the_counters_as_they_are_drawn():
    key = Path(afrika_korps.__file__).parent / "rulebook" / "diagrams" / "counter.svg"
    shown = key.read_text(encoding="utf-8").replace("/>", " />")
    for sample in (
        face("british Matilda 0505 tank_leader=true steps=1"),
        face("italian 75mm 0505", "axis"),
        face("german captain 0505 morale=9 fire=1 rally=2", "axis"),
    ):
        assert ElementTree.tostring(sample[0], encoding="unicode") in shown
