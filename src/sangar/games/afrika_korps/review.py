"""Afrika Korps's implementation of `sangar.interfaces.review`."""

from sangar.games.afrika_korps.bots.belief import believed_state as believed
from sangar.games.afrika_korps.drawing.position import draw_position
from sangar.games.afrika_korps.game import AfrikaKorps
from sangar.games.afrika_korps.rules.hexes import name
from sangar.games.afrika_korps.rules.state import State
from sangar.i18n import Text
from sangar.interfaces.review import Work

__all__ = [
    "PRELIMINARY",
    "believed",
    "draw_position",
    "holders",
    "horizon",
    "turn",
    "with_move_ended",
    "work",
]

PRELIMINARY: tuple[str, ...] = ("activate", "demand", "ambush")


def work(game: AfrikaKorps) -> Work:
    size = max(len(game.scenario.pieces) / 36, 0.5)
    return Work(order=0.25 + 0.12 * size, chance=size + 0.12 * size**2)


def turn(state: State) -> int:
    return state.turn


def with_move_ended(state: State) -> State:
    if state.move is None or state.phase != "activation":
        return state
    ended = state.draft()
    ended.move = state.move._replace(over=True)
    return ended


def horizon(state: State, side: str) -> int:
    """This turn is enough while most of the enemy has yet to act."""
    enemies = [p for p in state.army(state.scenario.enemy_of[side]) if p.type.is_combat]
    return state.turn + 1 + (2 * sum(piece.spent for piece in enemies) > len(enemies))


def holders(state: State) -> list[tuple[Text, str | None]]:
    names = {objective.hex: objective.name for objective in state.scenario.objectives}
    return [
        (names.get(hex) or name(hex), state.control.get(hex))
        for hex in state.scenario.scoring_hexes
    ]
