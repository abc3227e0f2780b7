"""Varied Over The Top battles from a seed, to tune the bots on. None is a built-in one."""

from random import Random

from sangar.core import JsonObject
from sangar.files.document import Document
from sangar.games.over_the_top import armies
from sangar.games.over_the_top.files.scenario import unit_entry
from sangar.games.over_the_top.files.type_lists import built_in
from sangar.games.over_the_top.generator import generate_table
from sangar.games.over_the_top.generator.trench_attack import generate_trench_attack
from sangar.games.over_the_top.rules.type_list import TypeList


def battle(seed: int, *, fog: bool | None = None, new_rules: bool | None = None) -> Document:
    """`new_rules` are the 1917 list, bombardments, waves and conditions. None picks at random."""
    random = Random(f"training/{seed}")
    fog = random.random() < 0.25 if fog is None else fog
    new_rules = random.random() < 0.45 if new_rules is None else new_rules
    data = random.choice((_trench_attack, _assault, _meeting, _meeting))(seed, random)
    _add_slow_ground(data, random)
    _resize(data, random)
    data["rules"] = {"army_breaks": random.random() < 0.85, "fog_of_war": fog}
    if random.random() < 0.15:
        data["rules"]["visibility"] = random.choice((20, 30, 45, 60))
    data["list"] = "1917" if new_rules else "printed"
    for side in data["sides"].values():
        side["units"] = _army(built_in(data["list"]), side["points"], random)
    if new_rules:
        _add_new_rules(data, random)
    return Document(f"training-{seed}", data)


def _meeting(seed: int, random: Random) -> JsonObject:
    data, points = generate_table(seed), random.choice((160, 300, 400, 500, 500, 600))
    objectives, depth = data["objectives"], random.choice((15, 15, 22, 30, 40))
    if random.random() < 0.4:
        x, y = random.randint(15, 70), random.randint(28, 60)
        objectives = [objectives[1], _square(x, y, random), _square(180 - x, 120 - y, random)]
    kept = random.choice(((0, 1, 2),) * 7 + ((0, 2), (1, 2), (1,), ()))
    sides = {
        id: {
            "edge": edge,
            "zone": _box(0, top, 180, top + depth),
            "points": round(points * random.uniform(0.92, 1.08)),
            "score": int(bool(kept) and random.random() < 0.1),
        }
        for id, edge, top in (("british", "north", 0), ("german", "south", 120 - depth))
    }
    turns = random.randint(6, 10) if depth < 30 else random.randint(3, 10)
    return data | {"objectives": [objectives[n] for n in kept], "sides": sides, "turns": turns}


def _assault(seed: int, random: Random) -> JsonObject:
    """The weaker side starts on the objectives, or beside them."""
    data, points = generate_table(seed), random.choice((250, 400, 500, 600))
    objectives = data["objectives"]
    if random.random() < 0.6:
        spots = random.sample(range(20, 170, 35), random.randint(1, 4))
        objectives = [_square(x, random.randint(20, 58), random) for x in spots]
    defender = {"edge": "north", "zone": _box(0, 0, 180, random.choice((45, 60, 70)))}
    attacker = {"edge": "south", "zone": _box(0, random.choice((95, 105)), 180, 120)}
    sides = {
        "british": defender | {"points": round(points * random.uniform(0.6, 0.95))},
        "german": attacker | {"points": points},
    }
    sides["british"]["score"] = int(len(objectives) > 1 and random.random() < 0.3)
    return data | {"objectives": objectives, "sides": sides, "turns": random.randint(6, 12)}


def _trench_attack(seed: int, random: Random) -> JsonObject:
    data, scale = generate_trench_attack(seed), random.uniform(0.6, 1.2)
    defender, attacker = data["sides"].values()
    defender["points"] = round(390 * scale * random.uniform(0.85, 1.25))
    attacker["points"] = round(550 * scale)
    if random.random() < 0.5:
        data["terrain"] = [{k: v for k, v in p.items() if k != "class"} for p in data["terrain"]]
    for objective in data["objectives"]:
        objective["points"] = random.choice((1, 1, 2))
    return data | {"turns": random.randint(7, 12)}


def _add_slow_ground(data: JsonObject, random: Random) -> None:
    width, depth = map(int, data["table"])
    for _ in range(random.choice((0, 0, 0, 2, 3, 5))):
        x, y = random.randint(0, width - 70), random.randint(25, depth - 45)
        outline = _box(x, y, x + random.randint(30, 70), y + random.randint(7, 20))
        grade = random.choice(("light", "medium"))
        data["terrain"].append({"kind": "mud", "class": grade, "outline": outline})


def _resize(data: JsonObject, random: Random) -> None:
    if random.random() < 0.4:
        return
    width, depth = data["table"]
    across, down = random.randint(100, int(width) + 20), random.randint(90, int(depth) + 10)
    for part in (*data["terrain"], *data["objectives"], *data["sides"].values()):
        for key in part.keys() & {"line", "outline", "zone"}:
            part[key] = [
                [round(x * across / width, 1), round(y * down / depth, 1)] for x, y in part[key]
            ]
    data["table"] = [across, down]


def _army(types: TypeList, points: int, random: Random) -> list[JsonObject]:
    if random.random() < 0.35:
        style = random.choice([*armies.ready_made_for(types).styles])
        return [*map(unit_entry, armies.ready_made(types, points, style))]
    return [*map(unit_entry, armies.bought_at_random(types, points, random))]


def _add_new_rules(data: JsonObject, random: Random) -> None:
    ids = list(data["sides"])
    for id, side in data["sides"].items():
        if random.random() < 0.5:
            kinds = random.sample(["opening", "creeping", "gas", "smoke"], random.randint(1, 2))
            side["bombardments"] = dict.fromkeys(kinds, 1)
        if len(side["units"]) > 3 and random.random() < 0.25:
            side["formations"] = {f"{id}-wave": {"arrives": random.randint(2, 4)}}
            side["units"][-1]["formation"] = f"{id}-wave"
    places, side = range(1, len(data["objectives"]) + 1), random.choice(ids)
    if not places or random.random() < 0.5:
        return
    far_edge = data["sides"][ids[0]]["edge"]
    condition = random.choice(
        [
            {"holds": [random.choice(places)], "by_turn": data["turns"] * 2 // 3, "points": 2},
            {
                "holds": [random.choice(places)],
                "from_turn": data["turns"] - 2,
                "scored": "each-turn",
            },
            {"clear": [random.choice(places)], "within": 10},
            {"inflicts": 20},
            {"side": ids[1], "exits": 8, "edge": far_edge, "points": 3},
        ]
    )
    data["conditions"] = [{"side": side} | condition]


def _square(x: int, y: int, random: Random) -> JsonObject:
    half = random.randint(5, 9)
    return {"outline": _box(x - half, y - half, x + half, y + half), "points": 1}


def _box(west: int, north: int, east: int, south: int) -> list[list[int]]:
    return [[west, north], [east, north], [east, south], [west, south]]
