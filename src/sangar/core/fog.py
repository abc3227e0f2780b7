"""Fog of war: what a game provides to keep secrets, and who spots whom."""

from collections.abc import Callable, Hashable, Mapping
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Protocol, TypeAlias, TypeVar

from sangar.core.events import Event
from sangar.core.order_context import OrderContext

if TYPE_CHECKING:
    from sangar.core.game import Game, Order, Plan

State = TypeVar("State")
Key = TypeVar("Key", bound=Hashable)
Post = TypeVar("Post")

Viewer: TypeAlias = str
"""A side's id, or `SPECTATOR`."""
SPECTATOR: Viewer = ""
"""Sees only what each side knows that the other knows, so watching tells a player nothing."""


class Moments(NamedTuple, Generic[State]):
    """The state at the event before, at this event, and once the order is done."""

    previous: State
    now: State
    end: State


class Fog(Protocol[State]):
    """A game's rules of secrecy. What each viewer has learnt is part of the true state."""

    def known(self, state: State, viewer: Viewer) -> "tuple[Game[State], State]":
        """A game and a state that hold only what the viewer knows, and have no fog of their own."""

    def plan(self, order: "Order[State]", state: State, known: State) -> "Plan[State]":
        """What to execute on the true state. Any refusal depends only on `known`."""

    def observe(self, state: State) -> None:
        """Bring each viewer's knowledge in a draft up to date."""

    def announce(self, before: State, after: State, context: OrderContext) -> None:
        """Emit what each side has found during an order."""

    def retell(self, event: Event, moments: Moments[State], viewer: Viewer) -> Event | None:
        """The event as the viewer learns of it, if at all."""

    def is_final(self, before: State, after: State) -> bool:
        """Whether an order could have revealed something, whether or not it did."""

    def standing_orders(
        self, state: State, side: str, orders: Mapping[str, Any]
    ) -> "Plan[State] | None":
        """Gives a side's unseen pieces these standing orders. None if that changes nothing."""


class Spotting(NamedTuple, Generic[Key, Post]):
    """Who spots whom. A post is a place held by a side, with all that decides what it sees."""

    posts: Mapping[str, Mapping[Key, Post]]
    """By side."""
    spotters: Mapping[str, Mapping[Key, Key]]
    """By side: each of its posts that is spotted, and one enemy post that spots it."""
    public: Mapping[str, set[Key]]
    """By side: its posts that the spectator sees."""

    def seen_by(self, viewer: Viewer) -> list[tuple[str, Key]]:
        """The side and key of each post, other than the viewer's own, that the viewer sees."""
        seen = self.public if viewer == SPECTATOR else self.spotters
        return [(side, key) for side, keys in seen.items() if side != viewer for key in keys]


def spotting(
    posts: Mapping[str, Mapping[Key, Post]],
    spots: Callable[[Post, Post], bool],
    earlier: Spotting[Key, Post] | None,
) -> Spotting[Key, Post]:
    """`earlier` was made with the same `spots`, and only saves testing pairs again."""
    if earlier and earlier.posts == posts:
        return earlier
    old = earlier or Spotting({side: {} for side in posts}, {side: {} for side in posts}, {})
    first, second = posts
    spotters = {
        side: _spotters(posts, side, enemy, spots, old)
        for side, enemy in ((first, second), (second, first))
    }
    return Spotting(posts, spotters, _public(posts, spotters, spots))


def _spotters(
    posts: Mapping[str, Mapping[Key, Post]],
    side: str,
    enemy: str,
    spots: Callable[[Post, Post], bool],
    old: Spotting[Key, Post],
) -> dict[Key, Key]:
    watchers, found = posts[enemy], {}
    changed = {key: post for key, post in watchers.items() if old.posts[enemy].get(key) != post}
    for key, post in posts[side].items():
        unchanged, last = old.posts[side].get(key) == post, old.spotters[side].get(key)
        holds = unchanged and last not in changed
        if last is not None and last in watchers and (holds or spots(watchers[last], post)):
            found[key] = last
            continue
        for watcher, its_post in (changed if unchanged and last is None else watchers).items():
            if spots(its_post, post):
                found[key] = watcher
                break
    return found


def _public(
    posts: Mapping[str, Mapping[Key, Post]],
    spotters: Mapping[str, Mapping[Key, Key]],
    spots: Callable[[Post, Post], bool],
) -> dict[str, set[Key]]:
    """Posts that spot each other, and then any that a public post spots."""
    first, second = posts
    sides = (first, second), (second, first)
    public: dict[str, set[Key]] = {first: set(), second: set()}

    def is_public(side: str, enemy: str, key: Key) -> bool:
        post, watchers = posts[side][key], posts[enemy]
        spotter = spotters[side][key]
        if spotter in public[enemy] or spots(post, watchers[spotter]):  # as is usual
            return True
        return any(
            spots(watchers[other], post)
            and (other in public[enemy] or spots(post, watchers[other]))
            for other in spotters[enemy]
        )

    grew = True
    while grew:
        grew = False
        for side, enemy in sides:
            for key in spotters[side]:
                if key not in public[side] and is_public(side, enemy, key):
                    public[side].add(key)
                    grew = True
    return public
