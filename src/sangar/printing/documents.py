"""Puts the chosen parts together in one PDF."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from sangar import catalog
from sangar.core import Game, JsonObject, SangarError
from sangar.core.fog import SPECTATOR
from sangar.i18n import Message, Wording
from sangar.interfaces.definition import GameDefinition
from sangar.interfaces.printing import (
    Backs,
    Counters,
    Handout,
    PaperSize,
    Part,
    Picture,
    Printable,
    TiledMap,
)
from sangar.printing.counters import pages_of_counters, print_counters
from sangar.printing.handouts import print_handout
from sangar.printing.tiles import print_tiled_map, tiling_of
from sangar.printing.writer import PdfWriter, Printed

PARTS = tuple(
    dict.fromkeys(
        part for definition in catalog.GAMES.values() for part in definition.printing.PARTS
    )
)

MOST_PAGES = 120
"""The most pages of maps and counters in a bounded job."""
MOST_SVG = 800_000
"""The most characters of SVG in a bounded job: about twice the largest built-in scenario."""


class TooMuch(SangarError):
    def __init__(self) -> None:
        super().__init__(Message("print.too-much", {"most": MOST_PAGES}))


def print_scenario(
    game: Game[Any],
    parts: Collection[str],
    paper: PaperSize,
    backs: Backs,
    words: Wording,
    *,
    bounded: bool = False,
) -> Printed:
    """Prints the named parts, or the usual ones. A `bounded` job may raise `TooMuch`."""
    definition, words = catalog.GAMES[game.id], catalog.wording_for(game, words)
    offered = definition.printing.PARTS
    for name in parts:
        if name not in offered:
            raise SangarError(Message("print.no-such-part", {"name": name, "known": [*offered]}))
    chosen = [part for name, part in offered.items() if (name in parts if parts else part.usual)]
    if game.fog:
        items = list(_under_fog(game, chosen, words))
    else:
        items = [item for part in chosen for item in part.make(game, words)]
    if backs == "duplex":  # first, so that each front falls on an odd page
        items.sort(key=lambda item: not isinstance(item, Counters))
    writer = PdfWriter(words.text(game.document["title"]) or words(definition.title), paper, words)
    if bounded:
        _check_size(writer, items, backs)
    for item in items:
        match item:
            case Handout():
                print_handout(writer, item)
            case Counters():
                print_counters(writer, item, backs)
            case TiledMap():
                print_tiled_map(writer, item)
    return writer.finish()


def _under_fog(game: Game[Any], parts: Sequence[Part], words: Wording) -> Iterator[Printable]:
    """The umpire's pages, then each side's, then the rest."""
    before_set_up = catalog.GAMES[game.id].printing.before_set_up
    readers = [(words("print.for-umpire"), game)]
    readers += [(words("print.for-side", side=id), before_set_up(game, id)) for id in game.sides]
    public = before_set_up(game, SPECTATOR)
    for reader, known in readers:
        for part in (part for part in parts if part.audience == "each"):
            for item in part.make(known, catalog.wording_for(known, words, ids=True)):
                yield _addressed(item, reader)
    for part in (part for part in parts if part.audience != "each"):
        reader, known = readers[0] if part.audience == "umpire" else ("", public)
        for item in part.make(known, catalog.wording_for(known, words, ids=True)):
            yield _addressed(item, reader)


def _addressed(item: Printable, reader: str) -> Printable:
    return item if isinstance(item, TiledMap) else item._replace(reader=reader)


def print_army(
    definition: GameDefinition,
    type_list: JsonObject,
    units: list[JsonObject],
    title: str,
    paper: PaperSize,
    words: Wording,
) -> Printed:
    """The roster of an army that belongs to no scenario."""
    assert definition.printing.army_roster
    writer = PdfWriter(words(definition.title), paper, words)
    print_handout(writer, definition.printing.army_roster(type_list, units, title, words))
    return writer.finish()


def _check_size(writer: PdfWriter, items: Sequence[Printable], backs: Backs) -> None:
    count = sum(
        tiling_of(writer, item.picture).total for item in items if isinstance(item, TiledMap)
    )
    count += sum(pages_of_counters(writer, it, backs) for it in items if isinstance(it, Counters))
    drawings = {svg for item in items for svg in _drawings(item)}
    if count > MOST_PAGES or sum(map(len, drawings)) > MOST_SVG:
        raise TooMuch


def _drawings(item: Printable) -> Iterator[str]:
    if isinstance(item, Counters):
        for counter in item.counters:
            yield from (counter.front, counter.back)
        return
    for block in item.blocks if isinstance(item, Handout) else [item.picture]:
        if isinstance(block, Picture):
            yield from (layer.svg for layer in block.layers)
