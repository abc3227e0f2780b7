"""Where smoke can be fired, and the card that proposes it."""

from sangar.core import Match
from sangar.games.afrika_korps import legal_orders, notation
from sangar.games.afrika_korps.rules.hexes import name
from sangar.games.afrika_korps.rules.orders import SmokeOrder
from sangar.games.afrika_korps.rules.smoke import plan_smoke
from sangar.games.afrika_korps.rules.state import State
from sangar.games.afrika_korps.views.activation import after_activation, with_activation
from sangar.games.afrika_korps.views.cards import proposal
from sangar.games.afrika_korps.views.payloads import Sight, SmokeQuery, SmokeSource
from sangar.i18n import Wording
from sangar.interfaces.payloads import Card


def targets(match: Match[State], about: SmokeSource, words: Wording) -> Sight:
    """The hexes that the piece, or with none a battery, can put smoke on."""
    state = after_activation(match, about).state
    firer = notation.piece_named(state, about.piece) if about.piece else None
    hexes = state.scenario.grid.centres
    return {"seen": [name(h) for h in hexes if legal_orders.is_legal(plan_smoke, state, h, firer)]}


def smoke(match: Match[State], about: SmokeQuery, words: Wording) -> Card:
    state = after_activation(match, about).state
    firer = notation.piece_named(state, about.piece).id if about.piece else None
    order = SmokeOrder(notation.hex_named(state, about.hex), firer)
    title = words("ak.card.smoke-on", hex=name(order.hex))
    card = proposal(title, state.side, order.plan(state).notes(), [order], words)
    return with_activation(card, state, about, words)
