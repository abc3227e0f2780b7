"""The names of a scenario's sides, nations and pieces."""

from sangar.games.afrika_korps.game import AfrikaKorps
from sangar.games.afrika_korps.rules.pieces import Piece, UnitType
from sangar.games.afrika_korps.rules.scenario import Side
from sangar.i18n import Names, Wording
from sangar.i18n.piece_names import Nameless, is_feminine, piece_names

_ABBREVIATIONS = {
    "INF": "infantry",
    "MG": "machine-guns",
    "HMG": "machine-guns",
    "BERS HMG": "machine-guns",
    "BERS": "bersaglieri",
    "ENG": "engineers",
    "3-inch": "mortars",
    "81mm": "mortars",
}


def names(game: AfrikaKorps, words: Wording, *, ids: bool = False) -> Names:
    scenario = game.scenario
    sides = {id: side_name(side, words) for id, side in scenario.sides.items()}
    return {
        "side": sides,
        "nation": {id: words.text(nation.name) for id, nation in scenario.nations.items()},
        "roll": {
            f"ak.roll.initiative-{id}": words("ak.initiative-of", side=sides[id])
            for id, side in scenario.sides.items()
            if side.name
        },
        **piece_names(
            [_nameless(piece, words) for piece in scenario.pieces.values()],
            words,
            sides=sides,
            unseen=[id for id, side in scenario.sides.items() if side.unseen],
            ids={id: id for id in scenario.pieces} if ids else None,
        ),
    }


def side_name(side: Side, words: Wording) -> str:
    return words.text(side.name) if side.name else words(f"ak.side.{side.id}")


def _nameless(piece: Piece, words: Wording) -> Nameless:
    own = words.text(piece.counter.name or "")
    noun = own or _noun(piece.type, words)
    return Nameless(
        piece.id,
        piece.side,
        noun,
        piece.nation.id,
        feminine=is_feminine(noun),
        proper=bool(own),
        lettered=not piece.type.is_unit,
    )


def _noun(type: UnitType, words: Wording) -> str:
    if not type.is_unit:
        return words(f"ak.rank.{type.id}").lower()
    kind = type.kind
    if kind == "foot":
        kind = _ABBREVIATIONS.get(type.id, kind)
    elif kind == "gun" and type.id[0].isdigit():
        kind = "calibre"
    return words(f"ak.name.{kind}", type=type.id)
