"""What a game provides so that several commanders can share a side."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias

from sangar.core import Order, Text
from sangar.core.teams import Command

Sharing: TypeAlias = Literal["together", "in-turn", "senior", "question"]
"""How commanders share a decision: all at once until each is done; one at a time in rotation; the
senior alone; or all at once, but only those whose standing orders say to ask."""

Party: TypeAlias = Sequence[str]
"""The ids of pieces that are best kept under one commander, such as a leader and his units."""


class Formation(NamedTuple):
    name: Text | None
    """None for the pieces that are in no formation."""
    parties: Sequence[Party]
    """Neighbours on the ground are neighbours here."""


class TeamRules(Protocol):
    def formations(self, game: Any, side: str) -> Sequence[Formation]:
        """All of a side's pieces."""

    def sharing(self, state: Any) -> Sharing: ...

    def ending(self, state: Any) -> Order[Any] | None:
        """The order that ends the present decision, if it has one."""

    def under_way(self, state: Any) -> str | None:
        """The piece whose action another's would cut short. Its commander's partners wait."""

    def commanded(self, state: Any, command: Command) -> Any:
        """The state as one commander may act on it."""

    def can_act(self, state: Any) -> bool:
        """Whether the commander of a `commanded` state has any order to give but the ending."""

    def for_the_side(self, state: Any, order: Order[Any]) -> Order[Any] | None:
        """What the whole side must order to do as a commander's legal order does, in a `commanded`
        state. None if it would overrule the partners."""

    def for_the_computer(self, state: Any, command: Command) -> Any:
        """A state in which all that is not the commander's has been used, so a bot leaves it."""


def divided(formations: Sequence[Formation], commanders: int) -> list[list[str]]:
    """Each commander's pieces. A formation is split only if there are too few to go round."""
    groups = [list(each.parties) for each in formations if each.parties]
    if sum(map(len, groups)) < commanders:
        groups = [[[id] for party in group for id in party] for group in groups]
    shares = [1] * len(groups)
    for _ in range(commanders - len(groups)):
        if splittable := [n for n, group in enumerate(groups) if shares[n] < len(group)]:
            shares[max(splittable, key=lambda n: sum(map(len, groups[n])) / (shares[n] + 1))] += 1
    parts = [part for group, n in zip(groups, shares, strict=True) for part in _cut(group, n)]
    commands: list[list[str]] = [[] for _ in range(commanders)]
    for part in sorted(parts, key=len, reverse=True):
        min(commands, key=len).extend(part)
    return commands


def _cut(parties: Sequence[Party], count: int) -> list[list[str]]:
    """Into `count` runs of about equal size, none of them empty."""
    if count == 1:
        return [[id for party in parties for id in party]]
    sizes = list(accumulate(map(len, parties)))
    last = min(range(len(parties) - count + 1), key=lambda n: abs(sizes[n] * count - sizes[-1]))
    return _cut(parties[: last + 1], 1) + _cut(parties[last + 1 :], count - 1)
