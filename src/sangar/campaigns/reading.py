"""Finding and reading campaign files: their scenarios are put inline, and all is checked."""

import os.path
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

from sangar import catalog
from sangar.campaigns.campaign import Campaign
from sangar.campaigns.route import Route
from sangar.campaigns.schema import CAMPAIGN_FORMAT, BattleEntry, CampaignFile, ReplacementsEntry
from sangar.core import Fault, Game, InvalidFile, JsonObject, Message
from sangar.files.document import Document, key_path, read_toml
from sangar.files.faults import Faults, note_ignored, raise_any
from sangar.files.reading import MEGABYTE, kind_of, path_in
from sangar.files.schema import require_format, validated
from sangar.files.user_text import hint, nearest, quoted
from sangar.i18n import LANGUAGES, Wording
from sangar.interfaces.campaigns import GRADES, Fielded, Profile

LARGEST_CAMPAIGN = 2 * MEGABYTE
"""As JSON, with every scenario inline."""

FindScenario: TypeAlias = Callable[[str], Document | None]


@cache
def built_in() -> Mapping[str, Document]:
    """The campaigns that come with Sangar, by id."""
    return {
        path.stem: Document(path.stem, read_toml(path).data)
        for definition in catalog.GAMES.values()
        for path in sorted((definition.folder / "campaigns").glob("*.toml"))
    }


def is_campaign(document: Document) -> bool:
    """Whether a TOML file is meant as a campaign, even with one of these keys misspelt."""
    return any(nearest(key, document.data, likeness=0.8) for key in ("battles", "endings"))


def find_campaign(name: str) -> Document | None:
    """The campaign that an id or a path names. None if it names anything else."""
    if found := built_in().get(name.casefold()):
        return found
    if catalog.find_built_in(name) or not os.path.isfile(name):  # noqa: PTH113 (it never raises)
        return None
    if kind_of(Path(name)) != "toml":
        return None
    document = read_toml(Path(name))
    return document if is_campaign(document) else None


def read_outline(document: Document) -> CampaignFile:
    """The file with its keys and links checked, which is quick, but not its scenarios."""
    require_format(document, CAMPAIGN_FORMAT)
    catalog.definition_of(document)
    file = validated(CampaignFile, document)
    Route(file).check(document.name)
    return file


def read_campaign(document: Document, find: FindScenario = catalog.find_built_in) -> Campaign:
    """`find` looks up the id of a scenario."""
    file, faults = read_outline(document), Faults(document.name)
    battles, games = [], []
    for n, battle in enumerate(file.battles):
        with _collected(faults, ()):
            games.append(game := _game(document, file, n, find))
            title = battle.title or game.document["title"] or battle.id
            scenario = game.document | {"title": title}
            inline = {"scenario": scenario, "title": title, "changes": {}, "sides": {}}
            battles.append(battle.model_copy(update=inline))
    faults.raise_any()
    sides = {
        id: side.model_copy(update={"name": side.name or _side_name(games[0], id)})
        for id, side in file.sides.items()
    }
    victory, draw, defeat = catalog.GAMES[file.game].campaign.REPLACEMENTS
    given = file.replacements or ReplacementsEntry(victory=victory, draw=draw, defeat=defeat)
    inline = {"battles": battles, "sides": sides, "replacements": given}
    campaign = Campaign(file.model_copy(update=inline))
    if len(campaign.text) > LARGEST_CAMPAIGN:
        megabytes = LARGEST_CAMPAIGN / MEGABYTE
        raise InvalidFile.because(document.name, "campaign.file.too-large", megabytes=megabytes)
    _check_core_forces(campaign, faults)
    return campaign


def check_design(campaign: Campaign, name: str) -> None:
    """Raises for what cannot work in a battle's scenario, though it does not prevent play."""
    found = (
        _moved(fault, ("battles", n, "scenario"))
        for n, battle in enumerate(campaign.file.battles)
        for fault in campaign.definition.design_faults(campaign.game(battle))
    )
    raise_any(name, found)


def _game(document: Document, file: CampaignFile, n: int, find: FindScenario) -> Game[Any]:
    battle, keys = file.battles[n], ("battles", n)
    with _placed(document.name, (*keys, "scenario")):
        data = _scenario(document, file, battle, find)
        if data["game"] != file.game:
            raise InvalidFile.because("", "campaign.file.other-game", game=quoted(data["game"]))
    with _placed(document.name, (*keys, "sides")):
        data = _with_sides_renamed(data, file, battle)
    with _placed(document.name, (*keys, "changes" if battle.changes else "scenario")):
        changed = Document("", _merged(data, battle.changes), document.folder)
        game = catalog.read_scenario(catalog.require_both_armies(changed))
        if game.id != file.game:
            raise InvalidFile.because("", "campaign.file.other-game", game=game.id)
    for side in (side for side in file.sides if side not in game.sides):
        facts = {"side": side, "known": game.sides}
        raise InvalidFile.because(document.name, "campaign.file.no-side", key_path(keys), **facts)
    return game


def _scenario(
    document: Document, file: CampaignFile, battle: BattleEntry, find: FindScenario
) -> JsonObject:
    """The scenario's keys. Any path left in them starts from the campaign's folder."""
    named = battle.scenario
    if isinstance(named, dict):
        return {"game": file.game} | named
    if found := catalog.find_built_in(named):
        return found.data
    if (found := find(named)) is None:
        if not Path(named).suffix:
            known = [listed.id for listed in catalog.scenarios() if listed.game == file.game]
            advice = hint(named, known)
            raise InvalidFile.because("", "file.unknown-value", word=quoted(named), hint=advice)
        if document.folder is None:
            raise InvalidFile.because("", "campaign.file.no-paths")
        found = read_toml(path_in(document.folder, named))
    return catalog.read_scenario(catalog.require_both_armies(found)).document


def _with_sides_renamed(data: JsonObject, file: CampaignFile, battle: BattleEntry) -> JsonObject:
    if not battle.sides:
        return data
    game = catalog.read_scenario(Document("", data))
    for id, theirs in battle.sides.items():
        if theirs not in game.sides:
            facts = {"word": quoted(theirs), "hint": hint(theirs, game.sides)}
            raise InvalidFile.because("", "file.unknown-value", id, **facts)
    ours = {id: id for id in game.sides} | {theirs: id for id, theirs in battle.sides.items()}
    if len(set(ours.values())) < len(ours):
        raise InvalidFile.because("", "campaign.file.same-side")

    def side(id: str, entry: JsonObject) -> JsonObject:
        if ours[id] == id:
            return entry
        name = file.sides[ours[id]].name
        return {key: v for key, v in entry.items() if key != "name"} | (
            {"name": name} if name else {}
        )

    def renamed(value: Any, key: str = "") -> Any:
        if isinstance(value, dict):
            by_side = key == "needs"
            return {ours.get(k, k) if by_side else k: renamed(v, k) for k, v in value.items()}
        if isinstance(value, list):
            return [*map(renamed, value)]
        return ours.get(value, value) if key in _SIDE_KEYS else value

    sides = {ours[id]: side(id, entry) for id, entry in data["sides"].items()}
    return {key: renamed(value) for key, value in data.items()} | {"sides": sides}


_SIDE_KEYS = ("side", "otherwise", "held_by", "mines_laid_by")
"""The keys of a scenario whose value is the id of a side."""


def _merged(base: JsonObject, changes: JsonObject) -> JsonObject:
    """Tables merge key by key. Any other value takes the place of the old one."""
    return base | {
        key: _merged(base[key], value)
        if isinstance(value, dict) and isinstance(base.get(key), dict)
        else value
        for key, value in changes.items()
    }


def _side_name(game: Game[Any], side: str) -> dict[str, str]:
    wordings = (catalog.wording_for(game, Wording(language)) for language in LANGUAGES)
    return {words.language: words.names["side"][side] for words in wordings}


def _check_core_forces(campaign: Campaign, faults: Faults) -> None:
    for side, entry in campaign.file.sides.items():
        for n, unit in enumerate(entry.units):
            with _collected(faults, ("sides", side, "units", n)):
                campaign.profile(side, unit)
    faults.raise_any()
    for n, battle in enumerate(campaign.file.battles):
        for side, wanted in battle.places.items():
            _check_places(campaign, battle, side, wanted, ("battles", n, "places", side), faults)
        with _collected(faults, ("battles", n, "scenario")):
            for filled in _trials(campaign, battle):
                game, best = campaign.game(battle), len(GRADES) - 1
                catalog.read_scenario(Document("", campaign.support.with_core(game, filled, best)))
    faults.raise_any()


def _check_places(
    campaign: Campaign,
    battle: BattleEntry,
    side: str,
    wanted: Mapping[str, int],
    keys: tuple[str | int, ...],
    faults: Faults,
) -> None:
    possible = [place.kind for place in campaign.possible_places(battle, side)]
    given = [place.kind for place in campaign.places(battle, side)]
    for kind, count in wanted.items():
        at = key_path((*keys, kind))
        if kind not in possible:
            known = list(dict.fromkeys(possible)) or "–"
            faults.add(at, "campaign.file.no-place", word=quoted(kind), known=known)
        elif given.count(kind) < count:
            note_ignored(faults.file, at, "campaign.file.fewer-places", found=given.count(kind))


def _trials(campaign: Campaign, battle: BattleEntry) -> Iterator[dict[str, Fielded | None]]:
    """Ways to fill the places that between them put a stand-in, and each type, in every one."""
    choices: dict[str, list[Profile]] = {}
    for side in campaign.sides:
        by_kind: dict[str, dict[tuple[str, str | None], Profile]] = defaultdict(dict)
        for unit in campaign.units_at(battle, side):
            profile = campaign.profile(side, unit)
            by_kind[profile.kind][profile.type, profile.nation] = profile
        choices |= {p.piece: [*by_kind[p.kind].values()] for p in campaign.places(battle, side)}
    yield dict.fromkeys(choices)
    for n in range(max(map(len, choices.values()), default=0)):
        picked = {piece: types[n % len(types)] for piece, types in choices.items()}
        yield {piece: Fielded("", p, p.full, len(GRADES) - 1) for piece, p in picked.items()}


def _moved(fault: Fault, keys: tuple[str | int, ...], file: str = "") -> Fault:
    """The fault at its place in the campaign. One in another `file` says which."""
    place, cause = fault
    if file:
        where = {"file": quoted(Path(file).name), "place": place, "cause": cause}
        return Fault(key_path(keys), Message("file.fault-at" if place else "file.fault", where))
    return Fault(f"{key_path(keys)}.{place}".strip(".") if isinstance(place, str) else place, cause)


@contextmanager
def _placed(name: str, keys: tuple[str | int, ...]) -> Iterator[None]:
    """Moves the faults of a document with no name, or of another file, to this place."""
    try:
        yield
    except InvalidFile as error:
        raise InvalidFile(name, [_moved(f, keys, error.file) for f in error.faults]) from error


@contextmanager
def _collected(faults: Faults, keys: tuple[str | int, ...]) -> Iterator[None]:
    try:
        yield
    except InvalidFile as error:
        for fault in error.faults:
            faults.report(*_moved(fault, keys))
