"""The `GameDefinition` of Afrika Korps, through which shared code reaches all its parts."""

from pathlib import Path

from sangar.games.afrika_korps import (
    campaign,
    editor,
    printing,
    review,
    rl,
    simulation,
    standing_orders,
    teams,
    views,
)
from sangar.games.afrika_korps.bots import BOTS
from sangar.games.afrika_korps.bots.win_chance import WIN_MODEL
from sangar.games.afrika_korps.files.checks import design_faults
from sangar.games.afrika_korps.files.parts import check_part
from sangar.games.afrika_korps.files.scenario import read_scenario
from sangar.games.afrika_korps.game import GAME_ID
from sangar.games.afrika_korps.generator import GENERATOR
from sangar.games.afrika_korps.position import position_of
from sangar.games.afrika_korps.views import briefing, text
from sangar.interfaces.definition import GameDefinition

DEFINITION = GameDefinition(
    id=GAME_ID,
    title="ak.title",
    blurb="ak.blurb",
    folder=Path(__file__).parent,
    read_scenario=read_scenario,
    design_faults=lambda game: design_faults(game.scenario),
    bots=BOTS,
    win_model=WIN_MODEL,
    text_view=text,
    board=views,
    setup=briefing,
    position=position_of,
    rl=rl,
    editor=editor,
    printing=printing,
    simulation=simulation,
    campaign=campaign,
    review=review,
    teams=teams,
    check_part=check_part,
    standing_orders=standing_orders,
    generators=(GENERATOR,),
)
