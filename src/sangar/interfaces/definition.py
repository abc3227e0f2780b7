"""`GameDefinition`: all that the rest of Sangar needs from a game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from sangar.bots import Policy
from sangar.bots.win_chance import WinModel
from sangar.core import Fault, Game
from sangar.files.document import Document
from sangar.i18n import Text
from sangar.interfaces.campaigns import CampaignSupport
from sangar.interfaces.editor import Editor
from sangar.interfaces.generators import Generator
from sangar.interfaces.printing import Printing
from sangar.interfaces.review import ReviewSupport
from sangar.interfaces.rl import RlEncoding
from sangar.interfaces.simulation import SimulationSupport
from sangar.interfaces.standing_orders import StandingOrders
from sangar.interfaces.teams import TeamRules
from sangar.interfaces.views import ArmyBuilder, BoardView, Setup, TextView


class FileDescription(TypedDict):
    """What `sangar check` says of a valid file. The keys are public."""

    kind: Literal[
        "scenario",
        "save",
        "campaign",
        "campaign-save",
        "army",
        "map",
        "nations",
        "unit-list",
        "type-list",
        "charts",
    ]
    game: NotRequired[str]
    title: NotRequired[Text]
    battles: NotRequired[int]
    points: NotRequired[int]
    units: NotRequired[int]
    weapons: NotRequired[int]
    columns: NotRequired[int]
    rows: NotRequired[int]


@dataclass(frozen=True)
class GameDefinition:
    """Everything that comes with one game."""

    id: str
    title: str
    """A catalogue code, as is `blurb`."""
    blurb: str
    folder: Path
    """The folder that holds `scenarios/`, `campaigns/`, `lessons/` and `rulebook/`."""
    read_scenario: Callable[[Document], Game[Any]]
    design_faults: Callable[[Any], list[Fault]]
    """Finds the conditions, events and set-ups that cannot work. They do not prevent play."""
    bots: Mapping[str, Policy]
    """By level, weakest first."""
    win_model: WinModel[Any]
    text_view: TextView
    board: BoardView
    setup: Setup
    position: Callable[[Any], Any]
    """Converts a state to the position that a user's bot reads."""
    rl: RlEncoding
    editor: Editor
    printing: Printing
    simulation: SimulationSupport
    campaign: CampaignSupport
    review: ReviewSupport
    teams: TeamRules
    check_part: Callable[[Path], FileDescription | None] | None = None
    """Validates a map, a chart or the like. Returns None for any other file."""
    check_army: Callable[[Path, int | None], FileDescription] | None = None
    """Validates any other spreadsheet as an army list, within a limit in points."""
    standing_orders: StandingOrders | None = None
    army_builder: ArmyBuilder | None = None
    generators: tuple[Generator, ...] = ()
