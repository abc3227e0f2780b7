"""What a move risks, as the board and its cards show it."""

from collections.abc import Iterable, Sequence

from sangar.core import Message
from sangar.games.afrika_korps.rules import disengage
from sangar.games.afrika_korps.rules.hex_hazards import hazards
from sangar.games.afrika_korps.rules.hexes import Hex
from sangar.games.afrika_korps.rules.opportunity_fire import possible_shots
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.state import State
from sangar.games.afrika_korps.views.payloads import (
    MoveCard,
)
from sangar.i18n import Wording
from sangar.interfaces.payloads import note


def risky_hexes(state: State, piece: Piece, hexes: Iterable[Hex]) -> set[Hex]:
    """Each hex is tried once, which is far quicker than planning every move."""
    if disengage.pursuers(state, [piece]):
        return set(hexes)
    unopposed = state.move and piece.id in state.move.pieces and state.move.unopposed
    trial = state.draft()
    trial.move = None

    def draws_fire(hex: Hex) -> bool:
        trial.shift(trial.pieces[piece.id], hex)
        return any(possible_shots(trial, [trial.pieces[piece.id]]))

    watched = piece.type.is_unit and not unopposed
    return {hex for hex in hexes if hazards(state, piece, hex) or (watched and draws_fire(hex))}


def merge_fire_risks(risks: Sequence[Message]) -> list[Message]:
    """The risks of many moves, with all the enemy's fire in one line."""
    fire = [risk for risk in risks if risk.code == "ak.risk.fire"]
    firers = list(dict.fromkeys(firer for risk in fire for firer in risk.params["pieces"]))
    drawn = [Message("ak.card.draws-fire", {"pieces": firers}, "opportunity-fire")] if fire else []
    return drawn + [risk for risk in risks if risk not in fire]


def add_warnings(
    card: MoveCard, state: State, risks: Sequence[Message], movers: Sequence[Piece], words: Wording
) -> None:
    """The first warning heads the card, where even a phone shows it."""
    warnings = list(risks)
    if dug := [piece.id for piece in movers if piece.digging]:
        warnings.append(Message("ak.card.leaves-position", {"pieces": dug}, "positions"))
    if movers and state.scenario.rules.fog_of_war:
        warnings.append(Message("ak.card.final-in-fog", {}, "fog-of-war"))
    elif risks:
        warnings.append(Message("match.final", {}, "undo"))
    if warnings:
        card["why"], *others = (note(each, words) for each in warnings)
        card["notes"] = [*others, *card["notes"]]
        card["safe"] = False
