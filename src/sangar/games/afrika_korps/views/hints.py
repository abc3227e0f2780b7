"""An order that is advised, in words and arrows."""

from sangar.core import Match
from sangar.games.afrika_korps import notation
from sangar.games.afrika_korps.drawing.coordinates import hex_centre
from sangar.games.afrika_korps.rules.hexes import name
from sangar.games.afrika_korps.rules.pieces import ids
from sangar.games.afrika_korps.rules.state import State
from sangar.i18n import Wording
from sangar.interfaces.views import Hint

_HEX_FIRST = ("fire", "bombard", "assault", "barrage", "demand")
_HEX_SECOND = ("move", "place", "push")


def hint(match: Match[State], order: str, words: Wording) -> Hint:
    state, (verb, *rest) = match.state, order.casefold().split()
    if verb in ("hold", "barrage"):
        verb, rest = ("hold-all", []) if rest == ["all"] else (verb, rest[:1])
    if "with" in rest:
        named, helping = rest[: rest.index("with")], rest[rest.index("with") + 1 :]
    else:
        named, helping = rest[: rest.index("without")] if "without" in rest else rest, []
    first_hex = 0 if verb in _HEX_FIRST else 1 if verb in _HEX_SECOND else len(named)
    hexes = [notation.hex_named(state, word) for word in named[first_hex:]]
    pieces = [notation.piece_named(state, word) for word in named[:first_hex]]
    helpers = [notation.piece_named(state, word) for word in helping]

    text = words(
        f"ak.advice.{verb}",
        piece=ids(pieces[:1]),
        others=ids(pieces[1:]),
        helpers=ids(helpers),
        hex=[*map(name, hexes[-1:])],
    )
    aim = hexes or [piece.at for piece in pieces[:1] if helpers]
    actors = list(dict.fromkeys(piece.at for piece in (helpers or pieces) if piece.at))
    paths = [[start, *aim] for start in actors if aim]
    return Hint(
        text,
        [hex_centre(state.scenario, hex) for hex in actors or hexes],
        [[hex_centre(state.scenario, hex) for hex in path] for path in paths],
    )
