"""Giving orders for a person: forced answers are given for them, and undone with their order."""

from collections.abc import Callable, Sequence
from typing import Any

from sangar.core.errors import Refusal
from sangar.core.game import Order
from sangar.core.match import Match


def give_orders(
    match: Match[Any],
    orders: Sequence[str],
    translate: Callable[[str], Order[Any] | str | None] = str,
) -> None:
    """Give a batch as one step. Only the first order's refusal is raised; a later one ends it.

    Under fog of war a discovery ends it too, since the rest was planned without that knowledge.
    `translate` gives the order to carry out for each text, or None to stop.
    """
    side = match.to_act
    for n, text in enumerate(orders):
        if n and (match.to_act != side or _met_something_unseen(match, side)):
            break
        try:
            if (order := translate(text)) is None:
                break
            match.order(order, follows=n > 0)
        except Refusal:
            if not n:
                raise
            break
    give_forced_answers(match)


def give_forced_answers(match: Match[Any]) -> None:
    """Give every order that has no alternative, unless it would end the player's chance to undo."""
    while order := match.only_answer():
        if can_take_back(match) and _ends_undo(match, order):
            return
        match.order(order, follows=True)


def can_take_back(match: Match[Any]) -> bool:
    recent = match.log.since(match.log.number - len(match.undoable) + 1)
    return any(not entry.follows for entry in recent)


def take_back(match: Match[Any]) -> None:
    """Undo the player's last step, with whatever followed from it."""
    if not can_take_back(match):
        raise Refusal("undo", "match.cannot-undo")
    while match.log.follows:
        match.undo()
    match.undo()


def _met_something_unseen(match: Match[Any], side: str | None) -> bool:
    seen = match.log.seen
    return bool(seen and side and any(event.rule == "fog-of-war" for event in seen[side].events))


def _ends_undo(match: Match[Any], order: Order[Any]) -> bool:
    trial = match.copy()
    trial.dice = match.fork(0).dice  # scripted dice might run out
    trial.order(order)
    return not trial.undoable
