"""The registry of games, scenarios, lessons and bots. Shared code reaches the games only here."""

import json
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path
from random import Random
from typing import Any, TypeAlias

from sangar.bots import Advice, Bot, Memory, at_random, plugins
from sangar.core import Dice, Game, InvalidFile, JsonObject, Match, Message, SangarError
from sangar.files.document import Document, key_path, read_toml
from sangar.files.faults import raise_any
from sangar.files.reading import kind_of
from sangar.files.saves import read_save, read_save_file
from sangar.files.schema import validated
from sangar.files.user_text import hint, nearest
from sangar.games.afrika_korps.definition import DEFINITION as AFRIKA_KORPS
from sangar.games.over_the_top.definition import DEFINITION as OVER_THE_TOP
from sangar.i18n import Text, Wording
from sangar.interfaces.definition import FileDescription, GameDefinition
from sangar.interfaces.generators import GeneratorOptions
from sangar.lessons import Lesson

GAMES = {definition.id: definition for definition in (OVER_THE_TOP, AFRIKA_KORPS)}
_GENERATORS = [one for definition in GAMES.values() for one in definition.generators]


def definition_of(scenario: Document) -> GameDefinition:
    """The definition of the game that a scenario file names."""
    name, game = scenario.name, scenario.data.get("game")
    if game is None and (typo := nearest("game", scenario.data, likeness=0.7)):
        raise InvalidFile.because(name, "file.unknown-key", typo, hint=hint(typo, ["game"]))
    if not isinstance(game, str) or game not in GAMES:
        raise InvalidFile.because(name, "catalog.unknown-game", "game", known=list(GAMES))
    return GAMES[game]


def wording_for(game: Game[Any], words: Wording, *, ids: bool = False) -> Wording:
    """A copy of `words` with the names of this game's sides and pieces, and perhaps their ids."""
    return replace(words, names=GAMES[game.id].text_view.names(game, words, ids=ids))


@dataclass(frozen=True)
class ScenarioListing:
    """What a list of scenarios shows about one of them."""

    id: str
    game: str
    title: Text
    briefing: Text
    minutes: int | None
    fog: bool
    """It has fog of war, or advises it."""

    @classmethod
    def of(cls, id: str, data: JsonObject) -> "ScenarioListing":
        fog = bool(data.get("fog_of_war_advised") or data.get("rules", {}).get("fog_of_war"))
        return cls(id, data["game"], data["title"], data["briefing"], data.get("minutes"), fog)


def scenarios() -> list[ScenarioListing]:
    """The built-in scenarios."""
    return [ScenarioListing.of(id, document.data) for id, document in _documents().items()]


@cache
def lessons() -> Mapping[str, Lesson]:
    """The lessons by id, in teaching order. The file of the id `tanks` is `2-tanks.toml`."""
    return {
        path.stem.partition("-")[2]: validated(Lesson, read_toml(path))
        for definition in GAMES.values()
        for path in sorted((definition.folder / "lessons").glob("*.toml"))
    }


def find_built_in(id: str) -> Document | None:
    if options := generator_options(id):
        return Document(id, options.generate(id))
    for generator in _GENERATORS:
        if seed := re.fullmatch(f"{generator.id}-([0-9]{{1,9}})", id.casefold()):
            return Document(id, generator.generate(int(seed[1])))
    return _documents().get(id.casefold())


def generator_options(id: str) -> GeneratorOptions | None:
    """Those of the generator that an id names, if it has any. A name with a dot is a file's."""
    for generator in _GENERATORS:
        if re.fullmatch(f"{generator.id}-[0-9]{{1,9}}([-+][-+a-z0-9]{{1,500}})?", id.casefold()):
            return generator.options
    return None


@cache
def _documents() -> Mapping[str, Document]:
    return {
        path.stem: replace(read_toml(path), name=path.stem)
        for definition in GAMES.values()
        for path in sorted((definition.folder / "scenarios").glob("*.toml"))
    }


RANDOM = "random"
ADVISER = "veteran"
"""The level that gives hints."""
LEVELS = tuple(dict.fromkeys(level for definition in GAMES.values() for level in definition.bots))


def opponents() -> list[str]:
    """The bots to offer a person: the built-in levels, then those installed. None is imported."""
    return [name for name in dict.fromkeys([*LEVELS, *plugins.installed()]) if name != RANDOM]


def require_opponent(name: str) -> None:
    """Refuse any name but a known bot's, so that an untrusted name never imports a module."""
    if name not in (RANDOM, *opponents()):
        raise _unknown(name)


def bot(name: str, seed: int | str = 0) -> Bot:
    """A computer player for any game. A name like `mymodule:MyBot` is imported."""

    def at_level(match: Match[Any], random: Random, memory: Memory) -> Advice:
        return GAMES[match.game.id].bots[name](match, random, memory)

    if name == RANDOM:
        return Bot(name, at_random, seed)
    if name in LEVELS:
        return Bot(name, at_level, seed)
    if plugin := plugins.find(name, seed):
        return plugin
    raise _unknown(name)


def _unknown(name: str) -> SangarError:
    known = [RANDOM, *opponents()]
    return SangarError(Message("catalog.unknown-bot", {"name": name, "known": known}))


StrPath: TypeAlias = str | os.PathLike[str]


def find_scenario(scenario: StrPath) -> Document:
    if isinstance(scenario, str) and (document := find_built_in(scenario)):
        return document
    path = Path(scenario)
    if not path.suffix and not path.exists():
        known = [listed.id for listed in scenarios()]
        raise InvalidFile.because(str(path), "catalog.unknown-scenario", known=known)
    return require_both_armies(read_toml(path))


def require_both_armies(scenario: Document) -> Document:
    """Refuses a side marked `unseen`, which belongs only in a save made under fog of war."""
    sides = scenario.data.get("sides")
    for id, side in sides.items() if isinstance(sides, dict) else ():
        if isinstance(side, dict) and "unseen" in side:
            place = key_path(("sides", id, "unseen"))
            raise InvalidFile.because(scenario.name, "catalog.one-sided", place)
    return scenario


def read_scenario(document: Document) -> Game[Any]:
    return definition_of(document).read_scenario(document)


@lru_cache(maxsize=32)
def game_from_text(scenario: str) -> Game[Any]:
    """The game for the JSON of `game.document`. It is cached, so matches share its sight tables."""
    return read_scenario(Document("scenario", json.loads(scenario)))


def text_of(game: Game[Any]) -> str:
    return json.dumps(game.document, separators=(",", ":"))


def open_save(document: Document) -> Match[Any]:
    return read_save(document, read_scenario)


def load(path: StrPath) -> Match[Any]:
    """Open a file that `match.save` wrote."""
    return open_save(read_save_file(Path(path)))


def check_file(path: Path, points: int | None = None) -> FileDescription:
    """Validate any of Sangar's files, and describe it. `points` is the limit for an army list."""
    if not os.path.lexists(path) and (built_in := find_built_in(str(path))):
        return _check_scenario(built_in)
    for definition in GAMES.values():
        if definition.check_part and (part := definition.check_part(path)):
            return part
    kind = kind_of(path)
    for definition in GAMES.values():
        if definition.check_army and kind == "spreadsheet":
            return definition.check_army(path, points)
    if kind == "json":
        game = load(path).game
        return {"kind": "save", "game": game.id, "title": game.document["title"]}
    return _check_scenario(require_both_armies(read_toml(path)))


def _check_scenario(document: Document) -> FileDescription:
    game = read_scenario(document)
    raise_any(document.name, GAMES[game.id].design_faults(game))
    return {"kind": "scenario", "game": game.id, "title": game.document["title"]}


def start(
    scenario: StrPath,
    *,
    seed: int | None = None,
    dice: Iterable[int] | None = None,
    rules: Mapping[str, object] | None = None,
    armies: Mapping[str, StrPath] | None = None,
) -> Match[Any]:
    """See `sangar.start`."""
    document = find_scenario(scenario)
    if rules:
        document = with_rules(document, rules)
    if armies and not definition_of(document).army_builder:
        raise InvalidFile.because(document.name, "catalog.no-armies")
    for side, path in (armies or {}).items():
        document = with_army(document, side, army=str(Path(path).absolute()))
    rolls = Dice.seeded(seed) if dice is None else Dice.scripted(dice)
    return Match.begin(read_scenario(document), rolls)


def with_force(document: Document, side: str, units: Sequence[JsonObject] | None) -> Document:
    """A generated scenario with the units that a side has bought. With None, the computer buys."""
    options = generator_options(document.data["generated"])
    if options is None:
        raise InvalidFile.because(document.name, "catalog.no-armies")
    return replace(document, data=options.with_force(document.data, side, units))


def with_rules(document: Document, rules: Mapping[str, object]) -> Document:
    own = document.data.get("rules", {})
    # NumPy's numbers, truth values and arrays all become Python's own by `tolist`.
    given = {key: v.tolist() if hasattr(v, "tolist") else v for key, v in rules.items()}
    merged = own | given if isinstance(own, dict) else own
    return replace(document, data=document.data | {"rules": merged})


def with_army(document: Document, side: str, **army: object) -> Document:
    """The scenario with `army=` a path or `units=` a list, in place of the side's own."""
    sides = document.data.get("sides")
    if not isinstance(sides, dict) or not isinstance(sides.get(side, {}), dict):
        return document  # the schema will report the fault
    if side not in sides:
        known = list(sides)
        raise InvalidFile.because(document.name, "catalog.unknown-side", side=side, known=known)
    kept = {key: value for key, value in sides[side].items() if key not in ("army", "units")}
    return replace(document, data=document.data | {"sides": sides | {side: kept | army}})
