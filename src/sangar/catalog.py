"""The games that Sangar knows and their scenarios: the one place that shared code meets them."""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from random import Random
from typing import Any, NamedTuple, TypeAlias

from sangar import afrika_korps, over_the_top
from sangar.afrika_korps import board as desert_board
from sangar.afrika_korps import drafting as desert_drafting
from sangar.afrika_korps import encoding as desert_encoding
from sangar.afrika_korps import narrator as desert_narrator
from sangar.afrika_korps import paper as desert_paper
from sangar.afrika_korps import setup as desert_setup
from sangar.afrika_korps import standing_orders as desert_standing_orders
from sangar.afrika_korps import tally as desert_tally
from sangar.afrika_korps.game import GAME_ID as AFRIKA_KORPS
from sangar.afrika_korps.position import AfrikaKorpsPosition, desert_position
from sangar.afrika_korps.reading.parts import check_part as check_desert_part
from sangar.afrika_korps.reading.scenario_file import read_scenario as read_desert_scenario
from sangar.afrika_korps.tactics import TACTICS as DESERT_TACTICS
from sangar.bots import Bot, StandingOrders, Tactic, at_random, visitors
from sangar.core import Dice, Game, InvalidFile, JsonObject, Match, SangarError
from sangar.files.content import kind_of
from sangar.files.document import Document, read_json, read_toml
from sangar.files.save_file import read_save
from sangar.files.schema import validated
from sangar.files.spelling import hint, nearest
from sangar.lessons import Lesson
from sangar.over_the_top import armoury as table_armoury
from sangar.over_the_top import board as table_board
from sangar.over_the_top import drafting as table_drafting
from sangar.over_the_top import encoding as table_encoding
from sangar.over_the_top import narrator as table_narrator
from sangar.over_the_top import paper as table_paper
from sangar.over_the_top import setup as table_setup
from sangar.over_the_top import tally as table_tally
from sangar.over_the_top.army_list import check_army_file
from sangar.over_the_top.game import GAME_ID as OVER_THE_TOP
from sangar.over_the_top.generator import generate_table
from sangar.over_the_top.position import OverTheTopPosition, table_position
from sangar.over_the_top.scenario_file import read_scenario as read_table_scenario
from sangar.over_the_top.tactics import TACTICS as TABLE_TACTICS
from sangar.protocols.drafting import Drafting
from sangar.protocols.encoding import Encoding
from sangar.protocols.paper import Paper
from sangar.protocols.presentation import Armoury, Board, Narrator, Setup
from sangar.protocols.tally import Tally
from sangar.wording import Message, Text, Wording

StrPath: TypeAlias = str | os.PathLike[str]
Position: TypeAlias = OverTheTopPosition | AfrikaKorpsPosition


class Generator(NamedTuple):
    """It makes the scenario whose id is `prefix` and then a seed."""

    prefix: str
    generate: Callable[[int], JsonObject]


@dataclass(frozen=True)
class Box:
    """Everything that comes with one game."""

    id: str
    title: str
    """A catalogue code, as is `blurb`."""
    blurb: str
    folder: Path
    """It holds `scenarios/`, `lessons/` and `rulebook/`."""
    read_scenario: Callable[[Document], Game[Any]]
    tactics: Mapping[str, Tactic]
    narrator: Narrator
    board: Board
    setup: Setup
    position: Callable[[Any], Position]
    """A state as a user's bot reads it."""
    encoding: Encoding
    drafting: Drafting
    paper: Paper
    tally: Tally
    check_part: Callable[[Path], JsonObject | None] | None = None
    """What a map, a chart or the like is, if it is sound; None for a file that is not its own."""
    check_army: Callable[[Path, int | None], JsonObject] | None = None
    """It is given any spreadsheet that no game knows as a part, and a limit in points."""
    standing_orders: StandingOrders | None = None
    armoury: Armoury | None = None
    generator: Generator | None = None


BOXES = {
    box.id: box
    for box in (
        Box(
            id=OVER_THE_TOP,
            title="ott.title",
            blurb="ott.blurb",
            folder=Path(over_the_top.__file__).parent,
            read_scenario=read_table_scenario,
            tactics={"random": at_random, **TABLE_TACTICS},
            narrator=table_narrator,
            board=table_board,
            setup=table_setup,
            position=table_position,
            encoding=table_encoding,
            drafting=table_drafting,
            paper=table_paper,
            tally=table_tally,
            check_army=check_army_file,
            armoury=table_armoury,
            generator=Generator("table-", generate_table),
        ),
        Box(
            id=AFRIKA_KORPS,
            title="ak.title",
            blurb="ak.blurb",
            folder=Path(afrika_korps.__file__).parent,
            read_scenario=read_desert_scenario,
            tactics={"random": at_random, **DESERT_TACTICS},
            narrator=desert_narrator,
            board=desert_board,
            setup=desert_setup,
            position=desert_position,
            encoding=desert_encoding,
            drafting=desert_drafting,
            paper=desert_paper,
            tally=desert_tally,
            check_part=check_desert_part,
            standing_orders=desert_standing_orders,
        ),
    )
}


@dataclass(frozen=True)
class Listed:
    """A scenario as a chooser shows it."""

    id: str
    game: str
    title: Text
    briefing: Text
    minutes: int | None

    @classmethod
    def of(cls, id: str, data: JsonObject) -> "Listed":
        return cls(id, data["game"], data["title"], data["briefing"], data.get("minutes"))


def scenarios() -> list[Listed]:
    """The built-in scenarios."""
    return [Listed.of(id, document.data) for id, document in _built_in().items()]


@cache
def lessons() -> Mapping[str, Lesson]:
    """By id, in the order that they are taught. The file of `tanks` is `2-tanks.toml`."""
    return {
        path.stem.partition("-")[2]: validated(Lesson, read_toml(path))
        for box in BOXES.values()
        for path in sorted((box.folder / "lessons").glob("*.toml"))
    }


def start(
    scenario: StrPath,
    *,
    seed: int | None = None,
    dice: Iterable[int] | None = None,
    rules: Mapping[str, object] | None = None,
    armies: Mapping[str, StrPath] | None = None,
) -> Match[Any]:
    """A new match of a built-in scenario or a scenario file.

    `seed` makes the dice repeat, and `dice` gives them outright. `rules` overrides the scenario's
    own, and `armies` gives army lists by side.
    """
    document = find_scenario(scenario)
    if rules:
        document = with_rules(document, rules)
    box = BOXES.get(str(document.data.get("game")))
    if armies and box and not box.armoury:
        raise InvalidFile.because(document.name, "catalog.no-armies")
    for side, path in (armies or {}).items():
        document = with_army(document, side, army=str(Path(path).absolute()))
    rolls = Dice.seeded(seed) if dice is None else Dice.scripted(dice)
    return Match.begin(read_scenario(document), rolls)


def load(path: StrPath) -> Match[Any]:
    """The match that `match.save` wrote."""
    return open_save(read_json(Path(path)))


def opponents() -> list[str]:
    """The bots to offer a person: the built-in levels, then those installed. None is imported."""
    return [name for name in dict.fromkeys([*_levels(), *visitors.installed()]) if name != "random"]


def bot(name: str, seed: int | str = 0) -> Bot:
    """A computer player for any game. The same seed makes the same choices.

    A name like `mymodule:MyBot` is imported, so one from a stranger must be among `opponents()`.
    """
    if name not in _levels():
        if visitor := visitors.find(name, seed):
            return visitor
        known = ["random", *opponents()]
        raise SangarError(Message("catalog.unknown-bot", {"name": name, "known": known}))

    def tactic(match: Match[Any], random: Random) -> str:
        return BOXES[match.game.id].tactics[name](match, random)

    return Bot(name, tactic, seed)


def position(match: Match[Any]) -> Position:
    """The position as typed objects, with the ground, the pieces' values and the terms."""
    return BOXES[match.game.id].position(match.game.as_known(match.state))


def wording_for(game: Game[Any], words: Wording) -> Wording:
    """The same reader's words, with the names of this game's sides and pieces."""
    return replace(words, names=BOXES[game.id].narrator.names(game, words))


def find_built_in(id: str) -> Document | None:
    for generator in filter(None, (box.generator for box in BOXES.values())):
        if seed := re.fullmatch(f"{generator.prefix}([0-9]{{1,9}})", id.casefold()):
            return Document(id, generator.generate(int(seed[1])))
    return _built_in().get(id.casefold())


def find_scenario(scenario: StrPath) -> Document:
    if isinstance(scenario, str) and (document := find_built_in(scenario)):
        return document
    path = Path(scenario)
    if not path.suffix and not path.exists():
        raise InvalidFile.because(str(path), "catalog.unknown-scenario", known=list(_built_in()))
    return read_toml(path)


def read_scenario(document: Document) -> Game[Any]:
    game = document.data.get("game")
    if game is None and (typo := nearest("game", document.data, likeness=0.7)):
        raise InvalidFile.because(
            document.name, "file.unknown-key", typo, hint=hint(typo, ["game"])
        )
    if not isinstance(game, str) or game not in BOXES:
        raise InvalidFile.because(document.name, "catalog.unknown-game", "game", known=list(BOXES))
    return BOXES[game].read_scenario(document)


def open_save(document: Document) -> Match[Any]:
    return read_save(document, read_scenario)


def check_file(path: Path, points: int | None = None) -> JsonObject:
    """What any of Sangar's files is, if it is sound. `points` limits an army."""
    for box in BOXES.values():
        if box.check_part and (part := box.check_part(path)):
            return part
    kind = kind_of(path)
    for box in BOXES.values():
        if box.check_army and kind == "spreadsheet":
            return box.check_army(path, points)
    if kind == "json":
        found, game = "save", load(path).game
    else:
        found, game = "scenario", read_scenario(read_toml(path))
    return {"kind": found, "game": game.id, "title": game.document["title"]}


def with_rules(document: Document, rules: Mapping[str, object]) -> Document:
    own = document.data.get("rules", {})
    merged = own | dict(rules) if isinstance(own, dict) else own
    return replace(document, data=document.data | {"rules": merged})


def with_army(document: Document, side: str, **army: object) -> Document:
    """The scenario with `army=` a path or `units=` a list, in place of the side's own."""
    sides = document.data.get("sides")
    if not isinstance(sides, dict) or not isinstance(sides.get(side, {}), dict):
        return document  # reading it will say what is wrong
    if side not in sides:
        known = list(sides)
        raise InvalidFile.because(document.name, "catalog.unknown-side", side=side, known=known)
    kept = {key: value for key, value in sides[side].items() if key not in ("army", "units")}
    return replace(document, data=document.data | {"sides": sides | {side: kept | army}})


def _levels() -> list[str]:
    return list(dict.fromkeys(level for box in BOXES.values() for level in box.tactics))


@cache
def _built_in() -> Mapping[str, Document]:
    return {
        path.stem: replace(read_toml(path), name=path.stem)
        for box in BOXES.values()
        for path in sorted((box.folder / "scenarios").glob("*.toml"))
    }
