"""Seats' ids, and how the commanders of a game's teams stand. It is stored with the game."""

from collections.abc import Mapping

from pydantic import BaseModel, ConfigDict

from sangar.core.teams import Command

UMPIRE = ":umpire"
"""The id of the umpire's seat. No side's id has a colon."""


def seat_ids(side: str, commanders: int) -> tuple[str, ...]:
    """The senior's seat has the side's id, and the others follow as `axis:2`."""
    return side, *(f"{side}:{number}" for number in range(2, commanders + 1))


def side_of(seat_id: str) -> str:
    """Empty for the umpire."""
    return seat_id.partition(":")[0]


class _Stored(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Team(_Stored):
    seats: tuple[str, ...]
    """The senior's first."""
    commanders: Mapping[str, str] = {}
    """Each piece's seat. A piece that is not listed, as an umpire may add, is the senior's."""
    next_in_turn: int = 0
    """An index into `seats`."""
    conceding: tuple[str, ...] = ()

    def commander_of(self, piece: str) -> str:
        return self.commanders.get(piece, self.seats[0])

    def command(self, seat: str, pieces: list[str]) -> Command:
        partners = frozenset(id for id in pieces if self.commander_of(id) != seat)
        return Command(partners, is_senior=seat == self.seats[0])


class Progress(_Stored):
    """How far the team that is to act has got with its decision."""

    step: str = ""
    """It changes with the turn, the phase and the side to act."""
    due: tuple[str, ...] = ()
    """The seats that may give an order now."""
    done: tuple[str, ...] = ()
    last: str = ""
    """The seat whose orders can be undone."""
    revision: int = -1
    accepted_since: Mapping[str, int] = {}
    """By seat: the revision after which only partners have acted, as of the side's `revision`."""


class Teams(_Stored):
    sides: Mapping[str, Team]
    """Only those with more than one seat."""
    progress: Progress = Progress()

    @classmethod
    def of_sizes(cls, commanders: Mapping[str, int]) -> "Teams | None":
        sides = {side: Team(seats=seat_ids(side, n)) for side, n in commanders.items() if n > 1}
        return cls(sides=sides) if sides else None

    def with_team(self, side: str, **changes: object) -> "Teams":
        team = self.sides[side].model_copy(update=changes)
        return self.model_copy(update={"sides": {**self.sides, side: team}})
