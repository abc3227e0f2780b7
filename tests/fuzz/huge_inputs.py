"""Files made to be as costly as their size allows: huge, deep, or much larger once unpacked."""

import io
import json
import zipfile
from itertools import product

from sangar import catalog
from tests.files.damage import changed
from tests.files.workbooks import archive, workbook
from tests.fuzz.mutating import as_toml
from tests.fuzz.samples import AFRIKA_KORPS, OVER_THE_TOP, File, data_of

SHEET = "xl/worksheets/sheet1.xml"
ARMY = [["unit", "leader", "weapons"], ["infantry", "yes", "sniper"]]
HEXES = [100 * column + row for column, row in product(range(1, 100), repeat=2)]


def toml(content, role="scenario"):
    return File(role, f"{role}.toml", content)


def scenario(path, **keys):
    return toml(as_toml(data_of(path) | keys))


def saved(scenario=OVER_THE_TOP):
    return json.loads(json.dumps(catalog.start(scenario, seed=0).as_json()))


def save(path, value, data=None):
    """Bytes are put in as they are, which is far quicker than making the values."""
    raw = value if isinstance(value, bytes) else json.dumps(value, separators=(",", ":")).encode()
    frame = json.dumps(changed(data or saved(), path, "@@")).encode()
    return File("save", "save.json", frame.replace(b'"@@"', raw))


def listed(item, times):
    return b"[%b%b]" % ((item + b",") * (times - 1), item)


def keyed(count, value=b"0"):
    return b"{" + b",".join(b'"k%x":%b' % (n, value) for n in range(count)) + b"}"


def logged(patches):
    """A save whose log goes on with entries that hold only these patches."""
    entry = {"side": None, "order": "", "dice": [], "events": [], "follows": False}
    return save(["log"], saved()["log"] + [entry | {"patch": patch} for patch in patches])


def undoable(times):
    match = catalog.start(AFRIKA_KORPS, seed=0)
    match.order(match.suggestions()[0])
    data = json.loads(json.dumps(match.as_json()))
    data["log"][1:] = [data["log"][1] | {"events": []}] * times
    data["position"]["undoable"] = [[]] * (times - 1)
    return save(["format"], 1, data)


def book(edits, more=None):
    """`edits` gives, for a part, some bytes and what takes their place."""
    with zipfile.ZipFile(io.BytesIO(workbook(Army=ARMY))) as packed:
        parts = {name: packed.read(name) for name in packed.namelist()}
    for name, (old, new) in edits.items():
        assert old in parts[name], name
        parts[name] = parts[name].replace(old, new, 1)
    return File("army", "army.xlsx", archive(parts | (more or {})))


def in_the_sheet(rows, **edits):
    return book({SHEET: (b"</sheetData>", rows + b"</sheetData>")} | edits)


def bomb(*, lying):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as packed:
        with packed.open(SHEET, "w") as part:
            for _ in range(100):
                part.write(bytes(1_000_000))
        if lying:
            packed.getinfo(SHEET).file_size = 100
    return File("army", "army.xlsx", content.getvalue())


def entities(levels, text, uses):
    laughs = (b'<!ENTITY e%d "%b">' % (n + 1, b"&e%d;" % n * 10) for n in range(levels))
    head = b'<!DOCTYPE worksheet [<!ENTITY e0 "%b">%b]><worksheet' % (text, b"".join(laughs))
    file = in_the_sheet(b"<row>%b</row>" % (b"&e%d;" % levels * uses))
    with zipfile.ZipFile(io.BytesIO(file.content)) as packed:
        sheet = packed.read(SHEET).replace(b"<worksheet", head, 1)
    return book({}, {SHEET: sheet})


def one_long_text_everywhere():
    kind = b"application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    part = b'<Override PartName="/xl/texts.xml" ContentType="%b"/><Override' % kind
    texts = b'<sst xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">'
    texts += b"<si><t>%b</t></si></sst>" % (b"a " * 1_000_000)
    rows = b"<row>%b</row>" % (b'<c t="s"><v>0</v></c>' * 100) * 1000
    edits = {SHEET: (b"</sheetData>", rows + b"</sheetData>")}
    return book(edits | {"[Content_Types].xml": (b"<Override", part)}, {"xl/texts.xml": texts})


def one_sheet_many_times():
    sheets = b"".join(b'<sheet name="s%d" sheetId="1" r:id="rId1"/>' % n for n in range(3000))
    links = b' xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">'
    edits = {"xl/workbook.xml": (b"<sheets>", b"<sheets" + links + sheets)}
    return in_the_sheet(b"<a/>" * 200_000, **edits)


def table(role, text, stem=None):
    return File(role, f"{stem or role}.csv", text.encode())


def wide_desert(areas=(), zone=(), pieces=1, **keys):
    def side(nation, hexes):
        return {"zone": list(hexes), "pieces": [{"nation": nation, "type": "INF", "count": pieces}]}

    sides = {"axis": side("italian", zone or [101]), "commonwealth": side("british", zone or [303])}
    map = {"columns": 99, "rows": 99, "areas": [{"hexes": list(hexes)} for hexes in areas]}
    return toml(as_toml({"game": "afrika-korps", "turns": 1, "map": map, "sides": sides} | keys))


def wide_table(kind, shape, points):
    terrain = [{"kind": kind, shape: points}] * 300
    sides = {"british": {}, "german": {}}
    data = {"game": "over-the-top", "turns": 1, "table": [600, 600], "sides": sides}
    return toml(as_toml(data | {"terrain": terrain}))


ZIGZAG = [[n % 2 * 2400 - 1200, n * 6] for n in range(100)]
SQUARE = [[-1200, -1200], [1200, -1200], [1200, 1200], [-1200, 1200]]
HUGE_INPUTS = {
    "a scenario of 30 MB": lambda: toml(b"#" * 30_000_000),
    "deep lists": lambda: toml(b"a = " + b"[" * 900_000),
    "deep tables": lambda: toml(b"a = " + b"{a=" * 300_000),
    "a deep key": lambda: toml(b"a." * 400_000 + b"a = 1"),
    "many deep keys": lambda: toml(b"".join(b"k%d%b=1\n" % (n, b".a" * 31) for n in range(14_000))),
    "dots and quotes": lambda: toml(b"#" + b'."\\' * 300_000),
    "a long number": lambda: toml(b'game = "afrika-korps"\nturns = 0x' + b"f" * 900_000),
    "a long number for a game": lambda: toml(b"game = 0x" + b"f" * 900_000),
    "many unknown keys": lambda: scenario(OVER_THE_TOP, **{f"k{n}": 0 for n in range(70_000)}),
    "many keys and no game": lambda: toml(b"".join(b"gam%d=0\n" % n for n in range(80_000))),
    "many empty pieces": lambda: scenario(AFRIKA_KORPS, objectives=[{}] * 300_000),
    "many wrong hexes": lambda: wide_desert(areas=[[0] * 9000] * 50),
    "many wrong teams": lambda: scenario(
        OVER_THE_TOP, sides={"a": {"units": [{"type": "light", "teams": [0] * 450_000}]}, "b": {}}
    ),
    "many teams": lambda: scenario(
        OVER_THE_TOP,
        sides={"a": {"units": [{"type": "light", "teams": ["sniper"] * 99_000}]}, "b": {}},
    ),
    "a long path": lambda: scenario(AFRIKA_KORPS, units="u" * 900_000),
    "a wide chart": lambda: scenario(
        AFRIKA_KORPS,
        charts={
            "assault": [{"roll": 1} | {f"{n}{k}": "M" for k in range(10)} for n in range(1, 5000)]
        },
    ),
    "hills upon hills": lambda: wide_desert(
        areas=[HEXES[n:] for n in range(19)], markers={"hill": HEXES}
    ),
    "many small hills": lambda: wide_desert(
        areas=[[hex] for hex in HEXES[::99]], markers={"hill": HEXES[::99] * 99}
    ),
    "a full zone": lambda: wide_desert(zone=HEXES, pieces=500),
    "endless wire": lambda: wide_table("wire", "line", ZIGZAG),
    "endless woods": lambda: wide_table("dense-wood", "outline", SQUARE),
    "a deep hosting file": lambda: toml(b"limits = " + b"{a=" * 400 + b"1" + b"}" * 400, "hosting"),
    "a save of 30 MB": lambda: File("save", "save.json", b" " * 30_000_000),
    "a deep save": lambda: save(["log"], b"[" * 19_000_000),
    "a save of empty lists": lambda: save(["log"], listed(b"[]", 6_500_000)),
    "a log of empty entries": lambda: save(["log"], listed(b"{}", 900_000)),
    "a save of zeros": lambda: save(["log", 0, "dice"], listed(b"0", 9_000_000)),
    "a save of wrong dice": lambda: save(["log", 0, "dice"], listed(b"0", 490_000)),
    "a save of unknown keys": lambda: save(["position"], keyed(149_000)),
    "a save of wrong figures": lambda: save(
        ["position", "state", "units", "b1", "figures"], listed(b"0", 490_000)
    ),
    "a save of wrong teams": lambda: save(
        ["scenario", "sides", "british", "units", 0, "teams"], listed(b"0", 490_000)
    ),
    "a patch that only adds": lambda: logged([[[[f"k{n}"], 0] for n in range(120_000)]]),
    "a summary that only grows": lambda: logged([[[[f"k{n}"], 0]] for n in range(100_000)]),
    "a patch that goes ever deeper": lambda: logged(
        [[[["a"] * 32, {}]]] + [[[["a"] * n, {}]] for n in range(1, 33)]
    ),
    "endless undo": lambda: undoable(50_000),
    "a list of 3 MB": lambda: table("army", "x" * 3_000_000),
    "a list of separators": lambda: table("army", ",;\t|" * 490_000),
    "a list of words": lambda: table("army", "unit,leader,weapons\n" + ("x," * 199 + "\n") * 4900),
    "a list that grows as it is read": lambda: table("army", ("ﷺ" * 60 + ",") * 10_000),
    "headers upon headers": lambda: table(
        "army",
        ("unit,type," + "mg," * 190 + "\n") * 50
        + "".join(",".join(f"k{row}x{n}" for n in range(190)) + "\n" for row in range(200)),
    ),
    "endless accents": lambda: table(
        "army", "unit,leader,weapons\n" + ("a" + "\u0301\u0316" * 60_000 + ",,\n") * 8
    ),
    "endless traits": lambda: table(
        "units",
        "nation,type,traits\n" + "".join(f"british,t{n},{'x ' * 60_000}\n" for n in range(16)),
    ),
    "long cells": lambda: table(
        "charts", "modifier,value\n" + ("ﷺ" * 40_000 + ",1\n") * 16, "modifiers"
    ),
    "a workbook of 100 MB": lambda: bomb(lying=False),
    "one that hides its size": lambda: bomb(lying=True),
    "nested entities": lambda: entities(9, b"ha", 1),
    "a long entity": lambda: entities(0, b"<c/>" * 250_000, 90),
    "deep XML": lambda: in_the_sheet(b"<a>" * 700_000 + b"</a>" * 700_000),
    "a row of empty cells": lambda: in_the_sheet(b"<row>%b</row>" % (b"<c/>" * 1_200_000)),
    "cells in the last column": lambda: in_the_sheet(b'<row><c r="ZZZ9"/></row>' * 100_000),
    "endless styles": lambda: book(
        {"xl/styles.xml": (b"</cellXfs>", b"<xf/>" * 950_000 + b"</cellXfs>")}
    ),
    "as many styles as may be": lambda: book(
        {"xl/styles.xml": (b"</cellXfs>", b"<xf/>" * 99_000 + b"</cellXfs>")}
    ),
    "many parts": lambda: book({}, {f"{n:x}": b"" for n in range(20_000)}),
    "one long text everywhere": one_long_text_everywhere,
    "one sheet many times": one_sheet_many_times,
}


SLOW = (
    *("many deep keys", "many unknown keys", "many keys and no game", "many empty pieces"),
    *("many wrong hexes", "many wrong teams", "hills upon hills", "a full zone", "endless wire"),
    *("a save of unknown keys", "a save of wrong figures", "a patch that only adds"),
    *("a summary that only grows", "endless undo", "a list of separators", "many parts"),
    *("as many styles as may be", "many small hills", "one that hides its size"),
)
"""They take about a second or more, and so are left to a long run."""
KINDS = {
    "huge-inputs": [name for name in HUGE_INPUTS if name not in SLOW],
    "slow-huge-inputs": SLOW,
}
