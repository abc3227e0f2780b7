"""What every game shares: the match, its log, dice, exact odds and refusals."""

from sangar.core.dice import Dice
from sangar.core.errors import DiceNeeded, Fault, InvalidFile, Refusal, SangarError
from sangar.core.events import Event, Modifier, Roll, total_of
from sangar.core.game import Game, JsonObject, Order, Plan
from sangar.core.match import Match, Preview
from sangar.core.order_context import OrderContext
from sangar.i18n import Message, Text

__all__ = [
    "Dice",
    "DiceNeeded",
    "Event",
    "Fault",
    "Game",
    "InvalidFile",
    "JsonObject",
    "Match",
    "Message",
    "Modifier",
    "Order",
    "OrderContext",
    "Plan",
    "Preview",
    "Refusal",
    "Roll",
    "SangarError",
    "Text",
    "total_of",
]
