"""Over The Top's parts, as shared code finds them."""

from pathlib import Path

from sangar.games.over_the_top import (
    campaign,
    editor,
    printing,
    review,
    rl,
    simulation,
    teams,
    views,
)
from sangar.games.over_the_top.bots import BOTS
from sangar.games.over_the_top.bots.win_chance import WIN_MODEL
from sangar.games.over_the_top.files.army_list import check_army_file
from sangar.games.over_the_top.files.checks import design_faults
from sangar.games.over_the_top.files.scenario import read_scenario
from sangar.games.over_the_top.files.type_lists import check_type_file
from sangar.games.over_the_top.game import GAME_ID
from sangar.games.over_the_top.generator import generate_table
from sangar.games.over_the_top.generator.trench_attack import generate_trench_attack
from sangar.games.over_the_top.position import position_of
from sangar.games.over_the_top.views import army_builder, briefing, text
from sangar.interfaces.definition import GameDefinition
from sangar.interfaces.generators import Generator

DEFINITION = GameDefinition(
    id=GAME_ID,
    title="ott.title",
    blurb="ott.blurb",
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
    check_part=check_type_file,
    check_army=check_army_file,
    army_builder=army_builder,
    generators=(
        Generator("table", generate_table, "site.list.generate", "site.list.generate-detail"),
        Generator("trench", generate_trench_attack, "ott.trench.title", "ott.trench.blurb"),
    ),
)
