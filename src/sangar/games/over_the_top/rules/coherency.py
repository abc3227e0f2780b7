"""Keeping a unit together."""

from collections.abc import Sequence

from sangar.games.over_the_top.rules.measuring import BASE, Point, distance2

LINK = 50
_LINK2 = (LINK + BASE) ** 2


def is_one_chain(figures: Sequence[Point]) -> bool:
    return spread2(figures) <= _LINK2


def holds_together(before: Sequence[Point], after: Sequence[Point]) -> bool:
    """Whether the spread ends at 5 cm or less, or no larger than it was."""
    spread = spread2(after)
    return spread <= _LINK2 or spread <= spread2(before)


def spread2(figures: Sequence[Point]) -> int:
    """The square of the longest link, centre to centre, in the shortest chain of them all."""
    if not figures:
        return 0
    apart = {figure: distance2(figure, figures[0]) for figure in figures[1:]}
    longest = 0
    while apart:
        x, y = joined = min(apart, key=apart.__getitem__)
        longest = max(longest, apart.pop(joined))
        for (u, v), link in apart.items():
            if (shorter := (x - u) * (x - u) + (y - v) * (y - v)) < link:
                apart[u, v] = shorter
    return longest
