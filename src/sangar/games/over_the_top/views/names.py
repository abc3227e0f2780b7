"""The names of a scenario's sides, units, types and weapons."""

from sangar.games.over_the_top.game import OverTheTop
from sangar.games.over_the_top.notation import type_names
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.scenario import Side
from sangar.i18n import Names, Wording, catalogue
from sangar.i18n.piece_names import Nameless, is_feminine, piece_names


def names(game: OverTheTop, words: Wording, *, ids: bool = False) -> Names:
    scenario = game.scenario
    sides = {id: _side_name(side, words) for id, side in scenario.sides.items()}
    unseen = [id for id, side in scenario.sides.items() if side.unseen]
    return {
        **type_names(scenario.types, words),
        "side": sides,
        **piece_names(
            [_nameless(unit, words, numbered=unit.side not in unseen) for unit in scenario.units],
            words,
            sides=sides,
            unseen=unseen,
            through_the_side=True,
            ids={unit.id: unit.id.upper() for unit in scenario.units} if ids else None,
        ),
    }


def _side_name(side: Side, words: Wording) -> str:
    if side.name:
        return words.text(side.name)
    code = f"ott.side.{side.id.lower()}"
    return words(code) if code in catalogue() else side.id


def _nameless(unit: Unit, words: Wording, *, numbered: bool) -> Nameless:
    if own := words.text(unit.bought.name or ""):
        return Nameless(unit.id, unit.side, own, unit.side, proper=True)
    noun = words.text(unit.bought.type.log_name or unit.bought.type.name)
    # Spanish sentences speak of a unit in the feminine, which "Sección de carros" is already.
    if not (" de " in noun and is_feminine(noun)):
        noun = words("ott.name.numbered" if numbered else "ott.name.lettered", type=noun)
    return Nameless(unit.id, unit.side, noun, unit.side, feminine=True)
