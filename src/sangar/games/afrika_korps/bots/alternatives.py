"""A wide choice of things to do now, for `veteran` to test against its first thought."""

from collections.abc import Iterator, Mapping
from itertools import chain, zip_longest
from typing import NamedTuple

from sangar.games.afrika_korps.bots import fire
from sangar.games.afrika_korps.bots.activations import (
    activated,
    after_activating,
    largest_groups,
    still_to_act,
)
from sangar.games.afrika_korps.bots.evaluation import Evaluation, Option
from sangar.games.afrika_korps.bots.hex_values import is_ours
from sangar.games.afrika_korps.bots.missions import HASTE, Mission
from sangar.games.afrika_korps.bots.options import piece_options
from sangar.games.afrika_korps.bots.stakes import Stakes
from sangar.games.afrika_korps.rules.orders import (
    END,
    HOLD,
    PASS,
)
from sangar.games.afrika_korps.rules.pieces import Piece

_MOVES, _OBJECTIVES = 3, 3
"""For each piece."""


class Alternative(NamedTuple):
    option: Option
    missions: Mapping[str, Mission] = {}
    """Those to change for the rest of the turn, so that the option is followed up."""


def alternatives(evaluation: Evaluation) -> Iterator[Alternative]:
    """First to do nothing more. Then the best of each piece, the next best of each, and so on."""
    state = evaluation.state
    if state.phase == "opportunity":
        yield from map(Alternative, [Option.of(0, HOLD, "hold-fire"), *fire.answers(evaluation)])
        return
    yield Alternative(Option.of(0, END if state.phase == "activation" else PASS, "tested"))
    lists = [_of_piece(evaluation, piece) for piece in still_to_act(state)]
    if state.phase == "segment":
        lists.append([*map(Alternative, _best_first(fire.support(evaluation)))])
        for group, pieces in largest_groups(state):
            with evaluation.supposing(activated(state, group)):
                for piece in pieces:
                    found = _of_piece(evaluation, piece)
                    lists.append(
                        [a._replace(option=after_activating(group, a.option)) for a in found]
                    )
    lists = sorted(filter(None, lists), key=lambda found: -round(found[0].option.value, 9))
    yield from filter(None, chain.from_iterable(zip_longest(*lists)))


def _of_piece(evaluation: Evaluation, piece: Piece) -> list[Alternative]:
    """Its best few options, alternating with the best for each other mission."""
    plan, others = evaluation.plan, []
    evaluation.plan = plan._replace(posts={})
    usual = map(Alternative, _best_first(piece_options(evaluation, piece, _MOVES)))
    for missions in _other_missions(evaluation, piece):
        evaluation.plan = plan._replace(missions={**plan.missions, **missions}, posts={})
        for option in _best_first(piece_options(evaluation, piece, 1))[:1]:
            others.append(Alternative(option._replace(value=0), missions))
    evaluation.plan = plan
    return [*filter(None, chain.from_iterable(zip_longest(usual, others)))]


def _other_missions(evaluation: Evaluation, piece: Piece) -> Iterator[dict[str, Mission]]:
    """To make at once for an exit or an objective. An empty carrier takes the nearest troops."""
    state, map = evaluation.state, evaluation.map
    if not piece.type.is_unit or not piece.type.move:
        return
    apart, party = map.distances(piece.at).item, [piece, *state.passengers(piece)]
    if piece.type.is_transport and not party[1:]:
        active = state.survivors(state.group.active)
        troops = [p for p in active if p.type.is_troops and not (p.spent or p.aboard)]
        party += sorted(troops, key=lambda unit: apart(map.index[unit.at]))[:1]
    ways = filter(None, (Stakes(state, piece.side).exit_of(each) for each in party))
    missions = [Mission("exit", way.hexes, HASTE) for way in ways][:1]
    hexes = sorted(evaluation.plan.stakes, key=lambda hex: apart(map.index[hex]))[:_OBJECTIVES]
    missions += [Mission("hold" if is_ours(evaluation, h) else "take", (h,), HASTE) for h in hexes]
    riders = [each.id for each in party[1:] if each.type.is_unit]
    for mission in missions:
        yield dict.fromkeys(riders or [piece.id], mission)


def _best_first(options: list[Option]) -> list[Option]:
    return sorted(options, key=lambda option: -round(option.value, 9))
