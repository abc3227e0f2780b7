"""Real files of each kind, and spoilt ones made from them. A seed decides each."""

import csv
import io
import json
import re
import tomllib
import zipfile
from functools import cache, partial
from pathlib import Path
from random import Random
from typing import NamedTuple

from sangar import campaigns, catalog
from sangar.campaigns import Progress, saves
from sangar.core import Dice, Match, interventions
from sangar.core.dice import DiceCommitment
from sangar.files.saves import exported
from sangar.games.afrika_korps.files.spreadsheets import DATA
from tests.campaigns import small
from tests.campaigns.chance import before_any_battle
from tests.conformance.playing import FOLDER, WITH_EVENTS, play
from tests.conformance.umpiring import meddle
from tests.files.workbooks import archive, workbook
from tests.fuzz.mutating import NUMBERS, as_toml, spoilt_bytes, spoilt_data, spoilt_rows

OVER_THE_TOP, AFRIKA_KORPS = FOLDER / "over-the-top.toml", FOLDER / "afrika-korps.toml"
TABLE_EVENTS, DESERT_EVENTS = WITH_EVENTS
OLD = Path(__file__).parent.parent / "saves/format-1"
ARMY = """unit,leader,weapons,name,count
veterans,yes,machine-gun + artillery,The Old Hands,1
Apoyo,no,2 x ametralladora,,1
infantry,sí,sniper,Muñoz,2
Total,,,,4
"""
TYPES = (OLD.with_name("format-2") / "types.csv").read_text("utf-8")
HOSTING = {
    "abandoned_after_days": 7,
    "notice_after_seconds": 120,
    "limits": {"games": 50, "new_games_a_day": 9, "requests_a_second": 300, "bot_seconds": 2.5},
}
PLEDGE = DiceCommitment(bytes(range(32)), {})


class File(NamedTuple):
    """`role` is scenario, save, campaign, campaign-save, hosting, or a scenario's part."""

    role: str
    name: str
    content: bytes


def data_of(path):
    return tomllib.loads(path.read_text("utf-8"))


@cache
def steps(scenario):
    """Of two random games, the second under fog of war."""
    games = [catalog.start(scenario, rules={"fog_of_war": fog}).game for fog in (False, True)]
    matches = [Match.begin(game, PLEDGE.dice()) for game in games]
    return [
        step for seed, match in enumerate(matches) for step in play(match, seed, sample=0).steps
    ]


def position(scenario, random):
    """Each kind of order is as likely to come next, so a rare phase is met as often as a move."""
    verb = random.choice(sorted({step.order.split()[0] for step in steps(scenario)}))
    return random.choice([step for step in steps(scenario) if step.order.split()[0] == verb])


def _some(spoil, thing, random, **options):
    for _ in range(random.choice((1, 1, 1, 2, 3))):
        thing = spoil(thing, random, **options)
    return thing


def _toml(role, data, random):
    if random.random() < 0.15:
        return File(role, f"{role}.toml", _some(spoilt_bytes, as_toml(data), random))
    return File(role, f"{role}.toml", as_toml(_some(spoilt_data, data, random)))


def _scenario(paths, random):
    path = random.choice(paths)
    whole = random.random() < 0.5  # with every default, and the unit values and charts, written out
    return _toml("scenario", catalog.start(path).game.document if whole else data_of(path), random)


def _saved(scenario, random):
    match = position(scenario, random).before
    if random.random() < 0.6 or match.log.number > 40:
        match = match.fork(0)
    match = match.copy()
    for _ in range(random.randrange(4)):
        if match.to_act:
            match.order(random.choice(match.suggestions()))
    if match.to_act and random.random() < 0.3:
        interventions.concede(match, match.game.sides[0])
        return exported(match, None if match.log.since()[0].write_start else PLEDGE)
    return match.as_json()


def _umpired(scenario, random):
    match = position(scenario, random).before.copy()
    for _ in range(random.randrange(2, 12)):
        if match.to_act and not meddle(match, random):
            match.order(random.choice(match.suggestions()))
    return match.as_json()


def _save(scenario, random, saved=_saved):
    data = json.loads(json.dumps(saved(scenario, random)))
    if random.random() < 0.1:
        return File("save", "save.json", _some(spoilt_bytes, json.dumps(data).encode(), random))
    if random.random() < 0.6:  # under other rules, only the position itself can give it away
        data["rules_revision"] += 1
    state = ("position", "state")
    parts = [state, state, state, ("position",), ("log",), ("scenario",), ()]
    if saved is _umpired:  # the acts are at the end of the log
        parts += [("position", "added")] * 2 * ("added" in data["position"])
        parts += [("log", len(data["log"]) - back) for back in (1, 2, 3)]
    within = random.choice(parts)
    spoilt = _some(spoilt_data, data, random, within=within)
    return File("save", "save.json", json.dumps(spoilt).encode())


@cache
def _small_campaigns():
    return [Progress.of(small.lane()), Progress.of(small.desert())]


def _campaign(random):
    """A built-in one is too slow to read, but lends its map."""
    chart = random.choice([*campaigns.built_in().values()]).data["map"]
    chart = {key: value[:2] if isinstance(value, list) else value for key, value in chart.items()}
    data = random.choice((small.lane_data(), small.DESERT)) | {"map": chart}
    return _toml("campaign", data, random)


def _campaign_save(random):
    saved, battle = before_any_battle(random.choice(_small_campaigns()), random), None
    if random.random() < 0.4:
        game = saved.progress.game(saved.course.musters, saved.course.fog)
        battle = Match.begin(game, Dice.seeded(0)).as_json()
    data = json.loads(json.dumps(saves.written(saved, battle)))
    data |= {"side": saved.progress.campaign.sides[0], "players": {}, "bots": {}}
    parts = [(key,) for key, value in data.items() if value and isinstance(value, dict | list)]
    within = random.choice([(), *parts, random.choice([(key,) for key in data])])
    spoilt = _some(spoilt_data, data, random, within=within)
    return File("campaign-save", "campaign.json", json.dumps(spoilt).encode())


def _table(role, stem, text, random):
    rows, way = _some(spoilt_rows, list(csv.reader(io.StringIO(text))), random), random.random()
    if way < 0.35:
        return File(role, f"{stem}.xlsx", _workbook(rows, random))
    written = io.StringIO()
    csv.writer(written, delimiter=random.choice(",;\t")).writerows(rows)
    content = written.getvalue().encode(random.choice(("utf-8", "utf-16")), "surrogatepass")
    return File(role, f"{stem}.csv", _some(spoilt_bytes, content, random) if way > 0.8 else content)


def _workbook(rows, random):
    def writable(cell):
        if isinstance(cell, str):
            return (
                int(cell)
                if re.fullmatch("[0-9]{1,3}", cell)
                else re.sub("[\0\x1b\ud800]", "", cell)
            )
        return cell if abs(cell) < 1e309 and cell != 10**400 else 1e308

    content, way = workbook(Sheet=[[*map(writable, row)] for row in rows]), random.random()
    with zipfile.ZipFile(io.BytesIO(content)) as packed:
        parts = {name: packed.read(name) for name in packed.namelist() if "docProps" not in name}
    name = random.choice([*parts, *["xl/worksheets/sheet1.xml"] * 6])
    if way < 0.2:
        parts[name] = _some(spoilt_bytes, parts[name], random)
    elif way < 0.5 and (numbers := list(re.finditer(rb"[0-9]+", parts[name]))):
        start, end = random.choice(numbers).span()
        parts[name] = b"%b%r%b" % (parts[name][:start], random.choice(NUMBERS), parts[name][end:])
    return _some(spoilt_bytes, archive(parts), random) if way > 0.9 else archive(parts)


def _desert_table(role, stems, random):
    stem = random.choice(stems)
    return _table(role, stem, (DATA / f"{stem}.csv").read_text("utf-8"), random)


_CHARTS = ("direct-fire", "bombardment", "assault", "terrain", "modifiers")
_DESERTS = catalog.GAMES["afrika-korps"].folder / "scenarios"
_TABLES = catalog.GAMES["over-the-top"].folder / "scenarios"
KINDS = {
    "table-scenario": partial(
        _scenario, (OVER_THE_TOP, OVER_THE_TOP, OLD / "scenario.toml", _TABLES / "raid.toml")
    ),
    "desert-scenario": partial(
        _scenario, (AFRIKA_KORPS, AFRIKA_KORPS, AFRIKA_KORPS, _DESERTS / "girba.toml")
    ),
    "table-save": partial(_save, OVER_THE_TOP),
    "desert-save": partial(_save, AFRIKA_KORPS),
    "table-events": partial(_scenario, [TABLE_EVENTS]),
    "desert-events": partial(_scenario, [DESERT_EVENTS]),
    "table-umpired": partial(_save, TABLE_EVENTS, saved=_umpired),
    "desert-umpired": partial(_save, DESERT_EVENTS, saved=_umpired),
    "campaign": _campaign,
    "campaign-save": _campaign_save,
    "types": partial(_table, "types", "types", TYPES),
    "army": partial(_table, "army", "army", ARMY),
    "units": partial(_desert_table, "units", ["units"]),
    "charts": partial(_desert_table, "charts", _CHARTS),
    "map": partial(_toml, "map", data_of(AFRIKA_KORPS)["map"]),
    "hosting": partial(_toml, "hosting", HOSTING),
}


def spoilt_file(kind, seed):
    return KINDS[kind](Random(f"{kind}/{seed}"))
