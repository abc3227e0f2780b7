"""Two people at one screen under fog of war: the curtain, and the replay once the game is over."""

from contextlib import closing

from playwright.sync_api import expect

import sangar
from sangar import catalog
from sangar.core import Dice, Match
from sangar.server.store import Store
from tests.serving import planted
