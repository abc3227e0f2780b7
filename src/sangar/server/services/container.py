"""The server's long-lived services, in one object."""

import secrets
from dataclasses import dataclass, field

from sangar.server.hosting import Hosting
from sangar.server.services.balance_tests import BalanceTests
from sangar.server.services.broadcast import Broadcast
from sangar.server.services.games import GameService
from sangar.server.services.lobby import Lobby
from sangar.server.services.opponents import Opponents
from sangar.server.services.rate_limiter import RateLimiter
from sangar.server.services.reviews import Reviews
from sangar.server.services.scheduler import Scheduler
from sangar.server.store import Store


@dataclass(frozen=True)
class Services:
    hosting: Hosting
    store: Store
    games: GameService
    lobby: Lobby
    broadcast: Broadcast
    opponents: Opponents
    new_games: RateLimiter
    scheduler: Scheduler
    balance_tests: BalanceTests = field(default_factory=BalanceTests)
    reviews: Reviews = field(default_factory=Reviews)
    run: str = field(default_factory=lambda: secrets.token_hex(8))
    """Tells a page that the server has restarted, perhaps from a backup with an earlier log."""

    def changed(self, id: str) -> None:
        """Announces a change that is no secret, and lets the computer act if it is to."""
        self.broadcast.announce(id)
        self.opponents.wake(self.store.games.listing(id))
