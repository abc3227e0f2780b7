"""A game's clocks, and the time that they run on: the seconds for which the server has been up."""

import time
from collections.abc import Collection, Mapping

from pydantic import BaseModel, ConfigDict

from sangar.server.bodies import ClockTerms
from sangar.server.store.database import Database

RETURN_SECONDS = 60
"""The least that a player has on taking a seat back from the computer."""


class Clocks(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    terms: ClockTerms
    left: Mapping[str, float] = {}
    """By seat, as of `since`. A seat that is not listed has its whole allowance."""
    since: float = 0
    deciding: tuple[str, ...] = ()
    """The seats whose clocks run, unless `paused`."""
    paused: bool = False
    charged: tuple[str, ...] = ()
    """The seats that have decided since play last passed to the other side."""
    reminded: tuple[str, ...] = ()

    @property
    def running(self) -> tuple[str, ...]:
        return () if self.paused else self.deciding

    def left_at(self, now: float, seat: str) -> float:
        used = now - self.since if seat in self.running else 0
        return max(self.left.get(seat, self.terms.allowance) - max(used, 0), 0)

    def out_of_time(self, now: float) -> list[str]:
        """The first to run out comes first."""
        late = [seat for seat in self.running if not self.left_at(now, seat)]
        return sorted(late, key=lambda seat: self.left_at(self.since, seat))

    def to_remind(self, now: float) -> list[str]:
        short = (seat for seat in self.running if self.left_at(now, seat) <= self.terms.reminder)
        return [seat for seat in short if seat not in self.reminded]

    @property
    def alarm(self) -> float | None:
        """When a seat is next to be reminded, or runs out."""
        waits = (
            self.left_at(self.since, seat) - (0 if seat in self.reminded else self.terms.reminder)
            for seat in self.running
        )
        return min((self.since + wait for wait in waits), default=None)

    def at(self, now: float, **changes: object) -> "Clocks":
        """With the time until now charged, and then with the changes."""
        left = {**self.left, **{seat: self.left_at(now, seat) for seat in self.running}}
        return self.model_copy(update={"left": left, "since": now} | changes)

    def deciding_now(self, now: float, seats: Collection[str], *, play_passed: bool) -> "Clocks":
        clocks = self.at(now, deciding=tuple(seats))
        left, charged, reminded = dict(clocks.left), {*self.charged, *self.deciding}, self.reminded
        if play_passed:
            for seat in charged:
                had = left.get(seat, self.terms.allowance)
                left[seat] = self.terms.allowance if self.terms.days else had + self.terms.increment
            charged, reminded = set(), () if self.terms.days else reminded
        changes = {"left": left, "charged": tuple(sorted(charged)), "reminded": reminded}
        return clocks.model_copy(update=changes)

    def on_return(self, now: float, seat: str) -> "Clocks":
        """A player who had run out would otherwise lose the seat again at once."""
        least = self.terms.allowance if self.terms.days else RETURN_SECONDS
        clocks = self.at(now)
        return clocks.at(now, left={**clocks.left, seat: clocks.left_at(now, seat) or least})


class Uptime:
    """It stands still while the server is down or asleep, so that no one is charged for that."""

    def __init__(self, database: Database) -> None:
        self._run = database.run
        self._started: float | None = None
        """What the monotonic clock would have read when the uptime was 0."""

    def start(self) -> None:
        """Only the server's own process counts. Any other reads what was last saved."""
        # The table may have been lost in a recovery.
        latest = "SELECT max(json_extract(clocks, '$.since')) FROM games WHERE alarm IS NOT NULL"
        [(since,)] = self._run(f"{latest} AND json_valid(clocks)")
        self._started = time.monotonic() - max(self._saved(), since or 0)

    def now(self) -> float:
        return self._saved() if self._started is None else time.monotonic() - self._started

    def save(self) -> None:
        self._run("REPLACE INTO uptime VALUES (1, ?)", self.now())

    def _saved(self) -> float:
        return next((float(seconds) for (seconds,) in self._run("SELECT seconds FROM uptime")), 0)
