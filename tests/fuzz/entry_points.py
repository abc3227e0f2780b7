"""Giving a file to Sangar as users do. It must be refused clearly, or else work."""

import io
import json
import re
import shutil
from contextlib import redirect_stderr, redirect_stdout
from unittest.mock import patch
from xml.etree import ElementTree

import sangar
from sangar import campaigns, catalog, cli
from sangar.campaigns import saves
from sangar.campaigns.checking import open_progress
from sangar.campaigns.telling import Narrator
from sangar.core import Dice, Match, interventions
from sangar.files.document import parse_toml
from sangar.files.saves import read_save_file
from sangar.files.verification import verify
from sangar.i18n import LANGUAGES, Wording
from sangar.server.hosting import read_settings
from tests.campaigns import small
from tests.campaigns.chance import musters_for
from tests.conformance.playing import position
from tests.fuzz.mutating import as_toml
from tests.fuzz.samples import AFRIKA_KORPS, data_of
from tests.uploads import sheet

ORDERS = 12
CAMPAIGNS = ("campaign", "campaign-save")
LONGEST_REFUSAL = 50_000
UNWORDED = re.compile(r"\b(ak|ott|file|match|verify|catalog)\.[a-z-]+\.[a-z]|\{[a-z]+[:}]")


def assert_clear(error, folder=None):
    """With a folder, it must blame a file there."""
    assert folder is None or error.file.startswith(str(folder)), f"it blames {error.file}"
    for language in LANGUAGES:
        said = error.worded(Wording(language))
        assert 0 < len(said) < LONGEST_REFUSAL, f"a refusal of {len(said)} characters"
        assert not re.search("[\0-\x08\x1b\ud800-\udfff]", said), f"unprintable: {said[:200]!a}"
        # The user's own words may be codes, since a save is full of them.
        assert not UNWORDED.search(re.sub("“.*?”|«.*?»|.*?: ", "", said)), said


def laid_out(file, folder):
    """Write the file, with a scenario that names it if it is only a part. Returns both paths."""
    path = folder / file.name
    path.write_bytes(file.content)
    if file.role == "campaign":
        shutil.copy(small.FOLDER / "skirmish.toml", folder)
    if file.role == "army":
        sides = {"british": {"army": file.name}, "german": {}}
        data = {"game": "over-the-top", "points": 600, "turns": 1, "sides": sides}
    elif file.role == "types":
        sides = {"british": {}, "german": {}}
        data = {"game": "over-the-top", "turns": 1, "types": file.name, "sides": sides}
    elif file.role in ("units", "charts", "map"):
        data = data_of(AFRIKA_KORPS) | {file.role: "." if file.role == "charts" else file.name}
    else:
        return path, path
    (folder / "whole.toml").write_bytes(as_toml(data))
    return path, folder / "whole.toml"


def opened(file, folder):
    """By the Python API: a match, or the settings; otherwise `InvalidFile` is raised."""
    _, whole = laid_out(file, folder)
    try:
        if file.role == "hosting":
            return read_settings(folder)
        return catalog.load(whole) if file.role == "save" else catalog.start(whole, seed=0)
    except sangar.InvalidFile as error:
        assert_clear(error, folder)
        raise


def assert_works(match, folder, random, orders=ORDERS):
    """It is drawn, told, played on, saved and opened again."""
    definition, words = catalog.GAMES[match.game.id], Wording(random.choice(LANGUAGES))
    words = catalog.wording_for(match.game, words)
    ElementTree.fromstring(match.game.picture(match.state))
    shown = [definition.board.layout(match.game, words), match.summary()]
    shown += [definition.text_view.position(match.game, match.summary(), words)]
    shown += [words.say(event) for entry in match.log.since() for event in entry.events]
    while match.undoable and random.random() < 0.3:
        match.undo()
    if match.to_act:
        shown += [definition.board.decision(match.fork(0), words)]
        match.order(catalog.bot("recruit").choose(match))
    for _ in range(orders):
        if match.to_act:
            order = random.choice(match.suggestions())
            shown += map(words.say, (*match.preview(order).notes, *match.order(order)))
    json.dumps(shown, ensure_ascii=False, allow_nan=False).encode()
    match.save(folder / "again.json")
    assert position(catalog.load(folder / "again.json")) == position(match), "it loads otherwise"


def _opened_campaign(file, folder):
    path, _ = laid_out(file, folder)
    if file.role == "campaign-save":
        saved = saves.load(path, catalog.open_save)
    else:
        progress = open_progress(str(path))
        saved = progress and campaigns.SavedCampaign(progress, campaigns.Course())
    if not saved:  # it no longer looks like a campaign's, and is no battle's either
        catalog.check_file(path, None)
        raise AssertionError("it passes for another kind of file")
    return saved


def _assert_campaign_works(saved, folder, random, orders):
    """Its next battle is played a little, and every battle is begun, conceded and told."""
    progress, course, match, *_ = saved
    tell, musters = Narrator(progress.campaign, Wording(random.choice(LANGUAGES))), course.musters
    while progress.battle:
        side = random.choice(progress.campaign.sides)
        musters = musters_for(progress, random) | musters
        match = match or Match.begin(progress.game(musters, course.fog), Dice.seeded(0))
        if progress is saved.progress:
            assert_works(match, folder, random, orders)
        if match.to_act:
            interventions.concede(match, side)
        shown = [tell.stakes(progress.battle, side), tell.places_line(progress.battle, side)]
        progress, musters, match = progress.after(progress.record_of(musters, match)), {}, None
        shown += [tell.chapter(progress.fought[-1], side), *map(tell.story, progress.roster(side))]
        json.dumps(shown, ensure_ascii=False, default=str).encode()
        ElementTree.fromstring(tell.route_map(progress, side).svg)
    assert progress.ending


def by_the_api(file, folder, random, orders=ORDERS):
    """Whether it is accepted."""
    if file.role in CAMPAIGNS:
        try:
            saved = _opened_campaign(file, folder)
        except sangar.InvalidFile as error:
            assert_clear(error, folder)
            return False
        try:
            _assert_campaign_works(saved, folder, random, orders)
        except sangar.DiceNeeded:
            assert saved.match.dice.secret is None
        return True
    try:
        if file.role == "save":
            verify(read_save_file(laid_out(file, folder)[0]), catalog.read_scenario)
    except sangar.InvalidFile as error:
        assert_clear(error)
    try:
        match = opened(file, folder)
    except sangar.InvalidFile:
        return False
    if file.role != "hosting":
        try:
            assert_works(match, folder, random, orders)
        except sangar.DiceNeeded:  # a save whose dice are typed
            assert match.dice.secret is None
    return True


def command(*arguments):
    """Its exit status. A failure must name a file that it was given, or one beside it."""
    told = io.StringIO()
    with redirect_stdout(io.StringIO()), redirect_stderr(told), patch("sys.stdin", io.StringIO()):
        status = cli.run([*map(str, arguments)])
    assert status in (0, 1), f"{arguments[0]} ends with status {status}"
    named = str(arguments[1].parent) in "".join(told.getvalue().split())
    assert named or not status, f"{arguments[0]} says: {told.getvalue()}"
    return status


def by_the_commands(file, folder, random, accepted):
    path, whole = laid_out(file, folder)
    language = ["--lang", random.choice(LANGUAGES)]
    command("check", path, "--json", *language)
    if file.role == "hosting":
        return
    runs = [("check", whole), ("play", whole), ("print", whole, "--out", folder / "out.pdf")]
    if file.role == "save":
        command("verify", whole, *language)
    elif file.role != "campaign-save":
        runs += [("simulate", whole, "--games", 1, "--jobs", 1, "--bots", "random")]
    # The slow ones take turns.
    for run in (*runs[:2], random.choice(runs[2:])) if accepted else runs:
        assert command(*run, *language) == (not accepted), f"{run[0]} differs from the API"


def by_the_server(file, client, random, accepted):
    """`client` is one of a real server."""
    if file.role == "army":
        body = sheet(file.name, file.content)
        reply = _sent(file, client, "/ui/armies/over-the-top/import", json=body)
        assert reply.is_success or not accepted, reply.text
    elif file.role == "scenario":
        reply = _sent(file, client, "/ui/workshop/upload", content=file.content)
        if reply.is_success:  # the editor also opens what cannot be played yet
            draft = reply.json()
            client.post("/ui/workshop/edit", json=draft).raise_for_status()
            _assert_kept(file, client.post("/ui/workshop/file", json=draft).content, accepted)
    elif file.role == "campaign":
        reply = _sent(file, client, "/ui/campaign-files/open", content=file.content)
        if reply.is_success:
            client.post("/ui/campaign-files/check", json=reply.json()).raise_for_status()
    elif file.role in ("save", "campaign-save"):
        reply = _sent(file, client, "/ui/imports", content=file.content)
        assert accepted or not reply.is_success, "the server takes what the API refuses"
        if reply.is_success:
            _visit(file.role, reply.json()["id"], client, random)


def _assert_kept(file, written, accepted):
    """The editor changes no byte, except that it writes a whole list as its differences."""
    before, after = (parse_toml(file.name, content) for content in (file.content, written))
    if not before.data.get("replace_list"):
        assert written == file.content
    elif accepted:
        assert catalog.read_scenario(after).document == catalog.read_scenario(before).document


def _sent(file, client, path, **body):
    reply = client.post(path, params={"name": file.name}, **body)
    assert reply.status_code in (200, 201, 413, 422), f"{path}: {reply.status_code}"
    if reply.status_code == 422:
        assert file.name in reply.json()["message"], f"{path}: {reply.text[:300]}"
    return reply


def _visit(role, id, client, random):
    page = f"/games/{id}" if role == "save" else f"/campaigns/{id}"
    for path in (page, f"/ui{page}", f"/ui{page}/export"):
        client.get(path).raise_for_status()
    if role == "save":
        client.get(f"/ui{page}/text").raise_for_status()
        branch = client.post(f"/ui{page}/branches", json={"moment": random.randrange(3)})
        assert branch.status_code in (201, 422), f"branching: {branch.status_code}"
