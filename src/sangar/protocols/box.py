"""All that a game provides, in one piece."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from sangar.bots import Tactic
from sangar.core import Fault, Game, JsonObject
from sangar.files.document import Document
from sangar.protocols.drafting import Drafting
from sangar.protocols.encoding import Encoding
from sangar.protocols.paper import Paper
from sangar.protocols.presentation import Armoury, Board, Narrator, Setup
from sangar.protocols.standing_orders import StandingOrders
from sangar.protocols.tally import Tally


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
    victory_faults: Callable[[Any], list[Fault]]
    """Given a game: its terms of victory that cannot be met. It can be played all the same."""
    tactics: Mapping[str, Tactic]
    """By level, weakest first."""
    narrator: Narrator
    board: Board
    setup: Setup
    position: Callable[[Any], Any]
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
