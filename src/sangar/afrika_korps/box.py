"""Afrika Korps's parts, as shared code finds them."""

from pathlib import Path

from sangar.afrika_korps import (
    board,
    drafting,
    encoding,
    narrator,
    paper,
    setup,
    standing_orders,
    tally,
)
from sangar.afrika_korps.game import GAME_ID
from sangar.afrika_korps.position import desert_position
from sangar.afrika_korps.reading.parts import check_part
from sangar.afrika_korps.reading.scenario_file import read_scenario
from sangar.afrika_korps.tactics import TACTICS
from sangar.afrika_korps.victory_checks import victory_faults
from sangar.protocols.box import Box

BOX = Box(
    id=GAME_ID,
    title="ak.title",
    blurb="ak.blurb",
    folder=Path(__file__).parent,
    read_scenario=read_scenario,
    victory_faults=lambda game: victory_faults(game.scenario),
    tactics=TACTICS,
    narrator=narrator,
    board=board,
    setup=setup,
    position=desert_position,
    encoding=encoding,
    drafting=drafting,
    paper=paper,
    tally=tally,
    check_part=check_part,
    standing_orders=standing_orders,
)
