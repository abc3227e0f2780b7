"""Opening drafts, and writing them as files."""

import codecs
import random
import tomllib
from pathlib import Path

import pytest

from sangar import catalog
from sangar.files.document import parse_toml
from sangar.files.toml_writing import write_toml
from sangar.server.services import scenario_library
from tests.server.editing import ROUTES, DraftClient, upload, with_forces

RELEASED = Path(__file__).parents[2] / "saves" / "format-1"
BY_HAND = """\
# For Muñoz, who owns the box
game   = 'afrika-korps'
title.en = "The ridge"
turns  = 8    # a short evening

[sides.axis] # they defend
pieces = [
  # the garrison
  {nation="italian", type="INF", at=505},
  {nation="italian", type="HMG", at=505}, # on loan
]

[[sides.commonwealth.pieces]]
nation = "british"
type = "INF"  # Rifles
at = "0101"

[markers]
hill = [505, 808, 202]

[map]
columns = 12
rows = 10

# The knoll
[[map.areas]]
hexes = [202]

# The ridge itself
[[map.areas]]
hexes = [505, 506]

# The far hill
[[map.areas]]
hexes = [808]
"""
SPELLINGS = {
    "plain": BY_HAND.encode(),
    "windows": BY_HAND.replace("\n", "\r\n").encode("cp1252"),
    "marked": codecs.BOM_UTF8 + BY_HAND.encode(),
    "wide": BY_HAND.encode("utf-16"),
    "unended": BY_HAND.rstrip().encode(),
}


def comments(text):
    return [line.partition("#")[2].strip() for line in text.splitlines() if "#" in line]


@pytest.mark.parametrize("listed", catalog.scenarios(), ids=lambda listed: listed.id)
def test_an_unchanged_built_in_scenario_saves_unchanged(client, listed):
    path = catalog.GAMES[listed.game].folder / "scenarios" / f"{listed.id}.toml"
    draft = DraftClient.opening(client, f"copy/{listed.id}")
    assert draft.file() == path.read_bytes()
    assert tomllib.loads(write_toml(b"", draft.data).decode()) == draft.data


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_file_saves_unchanged_however_it_is_encoded(client, spelling):
    draft = DraftClient.uploading(client, SPELLINGS[spelling])
    assert draft.view()["faults"] == []
    assert draft.file() == SPELLINGS[spelling]
    draft.use("set", ("turns",), 9)
    assert draft.file().decode().splitlines() == BY_HAND.replace("= 8 ", "= 9 ").splitlines()


def test_ten_saves_do_not_grow_the_file(client):
    content, sizes = BY_HAND.encode(), []
    for n in range(10):
        draft = DraftClient.uploading(client, content)
        draft.use("move", ("sides", "axis", "pieces", 0), along=[f"030{n % 2 + 1}"])
        draft.use("set", ("rules", "night"), n % 2 == 0 or None)
        draft.use(*(("remove", ("map", "areas", 3)) if n % 2 else ("paint", (), "wadi", ["1109"])))
        draft.use("first", value=list(draft.data["sides"])[1])
        content = draft.file()
        sizes.append(len(content))
    assert sizes[2:] == sizes[2:4] * 4
    assert sorted(comments(content.decode())) == sorted(comments(BY_HAND))


@pytest.mark.parametrize(
    ("n", "gone"), [(0, "The knoll"), (1, "The ridge itself"), (2, "The far hill")]
)
def test_an_area_takes_only_its_own_comment_with_it(client, n, gone):
    draft = DraftClient.uploading(client, BY_HAND.encode())
    draft.use("remove", ("map", "areas", n))
    assert comments(draft.file().decode()) == [c for c in comments(BY_HAND) if c != gone]


@pytest.mark.parametrize("seed", range(6))
def test_comments_survive_any_work(client, seed):
    chance, draft = random.Random(seed), DraftClient.uploading(client, BY_HAND.encode())
    for _ in range(10):
        hexes = [f"{chance.randint(9, 11):02}{chance.randint(1, 6):02}" for _ in range(2)]
        side = chance.choice(["axis", "commonwealth"])
        edits = [
            ("paint", (), chance.choice(["hill", "wadi", "partial"]), hexes),
            ("way", ("map", "roads"), None, hexes),
            ("mines", (), 2, hexes),
            ("objective", (), None, hexes),
            ("add-hexes", ("sides", side, "zone"), None, hexes),
            ("place", ("sides", side, "pieces"), {"nation": "german", "type": "INF"}, hexes),
            ("set", ("sides", side, "exit_points", "east"), 2),
            ("set", ("title",), chance.choice(['"A" \\ <b>\n🐪', {"en": "A", "es": "Ñ"}])),
            ("resize", ("north",), 1),
            ("result", ("assault", 0, "1"), "X"),
            ("unit", ("italian", "INF", "move"), 4),
            ("first", (), side),
        ]
        draft.use(*chance.choice(edits))
    text = draft.file().decode()
    assert tomllib.loads(text) == draft.data
    assert list(tomllib.loads(text)["sides"]) == list(draft.data["sides"])
    assert sorted(comments(text)) == sorted(comments(BY_HAND))


def test_a_side_keeps_its_comments_under_a_new_id(client):
    text = 'game = "over-the-top"\n\n[sides.a]\nscore = 1 # a head start\n\n[sides.b]\n'
    draft = DraftClient.uploading(client, text.encode())
    draft.use("rename-side", ("sides", "a"), "french")
    assert draft.file().decode() == text.replace("sides.a", "sides.french")


def test_an_own_scenario_is_opened_with_the_files_that_it_names(client, store):
    folder = store.folder / "scenarios"
    folder.mkdir()
    head, _, map = BY_HAND.partition("[map]")
    (folder / "ground.toml").write_text(map.replace("map.areas", "areas"))
    (folder / "units.csv").write_text("nation,type,move\nitalian,INF,7\n")
    (folder / "ridge.toml").write_text(f'map = "ground.toml"\nunits = "units.csv"\n{head}', "utf-8")
    (folder / "army.csv").write_text("unit,leader,weapons\nveterans,yes,sniper\n")
    (folder / "raid.toml").write_text(
        'game = "over-the-top"\nsides = {a.army = "army.csv", b = {}}'
    )
    ridge, raid = (
        DraftClient.uploading(
            client, DraftClient.opening(client, f"copy/own-{id}").file()
        ).scenario()
        for id in ("ridge", "raid")
    )
    assert (ridge.ground.levels[506], ridge.pieces["inf1"].type.move) == (1, 7)
    assert raid.units[0].bought.points == 120


@pytest.mark.parametrize("key", ["map", "units", "charts", "army"])
def test_a_path_is_refused_by_every_route(client, ak_draft, ott_draft, tmp_path, key):
    (tmp_path / "real.toml").write_text("columns = 5\nrows = 5")
    data = ott_draft.data if key == "army" else with_forces(ak_draft).data
    (data["sides"]["german"] if key == "army" else data)[key] = str(tmp_path / "real.toml")
    replies = [
        client.post(f"{ROUTES}/{route}", json={"data": data})
        for route in ("edit", "file", "scenarios", "balance-tests")
    ]
    for reply in [*replies, upload(client, write_toml(b"", data))]:
        assert reply.status_code == 422
        assert "cannot name another file" in reply.json()["message"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (BY_HAND.replace("turns ", "trns "), "mine.toml, trns:"),
        (BY_HAND.replace("= 12", "= twelve"), "mine.toml, line 22"),
        ("turns = 5", "mine.toml, game:"),
        ("#" * 1_000_001, "limit of 1 MB"),
    ],
    ids=["key", "syntax", "game", "size"],
)
def test_a_file_that_cannot_be_opened_names_its_fault(client, content, message):
    assert message in upload(client, content.encode()).json()["message"]


@pytest.mark.parametrize("name", ["battle.json", "desert.json", "export-unfinished.json"])
def test_a_save_opens_as_its_scenario_whatever_it_is_called(client, name):
    draft = DraftClient.uploading(client, codecs.BOM_UTF8 + (RELEASED / name).read_bytes())
    assert draft.view()["faults"] == []
    written = catalog.read_scenario(parse_toml("written", draft.file()))
    assert written.document == catalog.load(RELEASED / name).game.document


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("army.xlsx", (RELEASED / "army.xlsx").read_bytes(), "is a spreadsheet"),
        ("army.CSV", (RELEASED / "army.csv").read_bytes(), "An army list is imported"),
        ("ejército.txt", "Unidad;Líder\r\nVeteranos;sí".encode("utf-16"), "is a spreadsheet"),
        ("map.jpg", b"\xff\xd8\xff\xe0\0\x10JFIF\0", "is a picture"),
        ("ground.toml", b"columns = 5\nrows = 5", "only a map"),
        ("report.json", b'{"games": 40}', "not a saved game"),
        ("cut.json", (RELEASED / "battle.json").read_bytes()[:900], "stops short"),
        ("slip.toml", b"# one, two\n# three, four\ngame afrika-korps", "line 3"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_of_another_kind_is_called_what_it_is(client, name, content, said):
    named, _, cause = upload(client, content, name).json()["message"].partition(name)
    assert named == ""
    assert said in cause


def test_a_saved_scenario_is_in_the_chooser_until_it_is_deleted(client, ott_draft):
    ott_draft.use("set", ("title",), "../Cía. <A&B>")
    id = ott_draft.save().json()["id"]
    assert id.startswith("own-cia-a-b-")
    assert ott_draft.save(id).json()["id"] == id
    assert f'href="/new/{id}"' in client.get("/").text
    assert "../Cía. &lt;A&amp;B&gt;" in client.get("/workshop").text
    assert client.delete(f"{ROUTES}/scenarios/{id}").status_code == 204
    assert client.get(f"/new/{id}").status_code == 404
    assert client.delete(f"{ROUTES}/scenarios/girba").status_code == 404


def test_a_full_library_takes_only_new_versions(ott_draft, store, monkeypatch):
    monkeypatch.setattr(scenario_library, "MOST_OWN", 2)
    ids = []
    for turns, asked in enumerate(("own-../outside", "girba"), 1):
        ott_draft.use("set", ("turns",), turns)
        ids.append(ott_draft.save(asked).json()["id"])
    ott_draft.use("set", ("turns",), 3)
    assert ott_draft.save().json()["message"].startswith("There is room for 2 scenarios")
    assert ott_draft.save(ids[0]).status_code == 200
    assert [path.parent.name for path in store.folder.rglob("*.toml")] == ["scenarios"] * 2


def test_a_draft_with_no_title_is_saved_under_the_one_that_the_editor_shows(ott_draft, client):
    id = ott_draft.save().json()["id"]
    assert "<h1>Untitled scenario</h1>" in client.get(f"/new/{id}").text


@pytest.mark.parametrize("game", ["ak_draft", "ott_draft"])
def test_what_only_one_side_knew_is_refused_by_every_route(request, client, game):
    draft = request.getfixturevalue(game)
    side = next(iter(draft.data["sides"]))
    replies = [draft.attempt("set", ("sides", side, "unseen"), True)]
    draft.data["sides"][side]["unseen"] = True
    replies.append(upload(client, write_toml(b"", draft.data)))
    for route in ("edit", "file", "scenarios", "balance-tests"):
        replies.append(client.post(f"{ROUTES}/{route}", json={"data": draft.data}))
    for reply in replies:
        assert reply.status_code == 422
        assert "only what one side knew" in reply.json()["message"]
