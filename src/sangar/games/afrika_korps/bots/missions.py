"""A side's plan for a turn: its teams, and a mission for each piece."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from sangar.games.afrika_korps.bots.forces import Force, Worth
from sangar.games.afrika_korps.bots.maps import Penalties
from sangar.games.afrika_korps.rules.command import may_command
from sangar.games.afrika_korps.rules.hexes import Hex
from sangar.games.afrika_korps.rules.pieces import Piece, in_order
from sangar.games.afrika_korps.rules.state import State

_LEADER_RANGE = 7
"""A unit further than this from any leader is a team by itself."""
_TEAM_SIZE = 0.2
"""In hexes: what each member adds to a team's distance, so that leaders share the units."""


class Mission(NamedTuple):
    kind: Literal["take", "hold", "hunt", "search", "exit", "breach", "wait"]
    goal: tuple[Hex, ...] = ()
    """Any one of these hexes will do."""
    rate: float = 0
    """What a turn's march towards it is worth."""
    radius: int = 0
    """How near is near enough."""
    is_opposed: bool = False
    avoiding: Penalties = ()
    quarry: str = ""
    caution: float = 1


HASTE = 3.0
"""A rate of march that outweighs nearly everything else."""
WAIT = Mission("wait")


class Stake(NamedTuple):
    """A hex on which points depend."""

    value: float
    """Of holding it now, rather than leaving it to the enemy."""
    threat: float
    """From 0 to 1: how soon an enemy could be in it."""
    is_guarded: bool
    """Whether it is to be kept as if it were ours, though control does not matter."""


class TurnPlan(NamedTuple):
    turn: int
    missions: Mapping[str, Mission]
    teams: Mapping[str, tuple[str, ...]]
    """By piece: its leaders, and their units."""
    stakes: Mapping[Hex, Stake]
    worth: Mapping[str, Worth]
    advantage: float
    """From -1 to 1: how far ahead the side expects to finish."""
    shelling: float
    """The enemy's strength in bombardment, for each of our soft units."""
    leavers: frozenset[str]
    """The enemies who score by leaving the map."""
    is_ahead: bool
    """Whether the side would win if nobody did anything more."""
    posts: Mapping[str, Hex] = {}
    """Where a search has found that a piece should end the turn. A passenger gets down there."""

    def worth_of(self, ids: Sequence[str]) -> float:
        return sum(sum(self.worth[id]) for id in ids)


def teams(state: State, force: Force) -> list[list[Piece]]:
    """Each leader, or tank leaders who stand together, with the units nearest to them."""
    distance = state.scenario.grid.distance
    found: list[list[Piece]] = []
    pieces = [p for p in in_order(force.pieces.values()) if p.type.kind != "truck"]
    for piece in sorted(pieces, key=lambda p: p.type.is_unit and not p.counter.tank_leader):
        best, least = None, 2.5 if piece.counter.tank_leader else _LEADER_RANGE
        for team in found if piece.type.is_unit and piece.type.kind != "gun" else ():
            head = team[0]
            cost = max(distance(head.at, piece.at), 0.8) + _TEAM_SIZE * len(team)
            leads = head.counter.tank_leader or not head.type.is_unit
            if cost < least and leads and may_command(state, head, piece):
                best, least = team, cost
        if best:
            best.append(piece)
        else:
            found.append([piece])
    return found
