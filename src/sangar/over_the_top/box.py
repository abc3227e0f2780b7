"""Over The Top's parts, as shared code finds them."""

from pathlib import Path

from sangar.over_the_top import armoury, board, drafting, encoding, narrator, paper, setup, tally
from sangar.over_the_top.army_list import check_army_file
from sangar.over_the_top.game import GAME_ID
from sangar.over_the_top.generator import generate_table
from sangar.over_the_top.position import table_position
from sangar.over_the_top.scenario_file import read_scenario
from sangar.over_the_top.tactics import TACTICS
from sangar.over_the_top.victory_checks import victory_faults
from sangar.protocols.box import Box, Generator

BOX = Box(
    id=GAME_ID,
    title="ott.title",
    blurb="ott.blurb",
    folder=Path(__file__).parent,
    read_scenario=read_scenario,
    victory_faults=lambda game: victory_faults(game.scenario),
    tactics=TACTICS,
    narrator=narrator,
    board=board,
    setup=setup,
    position=table_position,
    encoding=encoding,
    drafting=drafting,
    paper=paper,
    tally=tally,
    check_army=check_army_file,
    armoury=armoury,
    generator=Generator("table-", generate_table),
)
