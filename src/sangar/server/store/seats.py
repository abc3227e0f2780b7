"""Seats: the places that people hold in a game."""

from typing import Any, Literal, NamedTuple, TypeAlias

from sangar.core import JsonObject
from sangar.files.user_text import as_name
from sangar.i18n import Language
from sangar.server.store.database import Database, dump_json, load_json
from sangar.server.store.records import damage_named

Role: TypeAlias = Literal["commander"]
"""A commander gives all of a side's orders."""


class Seat(NamedTuple):
    id: str
    """Unique within its game. A commander's seat has the id of its side."""
    side: str
    role: Role
    taken: bool = True
    buys: bool = False
    """Whoever takes the seat brings an army."""
    player: str = ""
    standing_orders: JsonObject | None = None
    notify: str = ""
    """The operator's name for the service that gets its turn notices."""
    language: Language = "en"
    """The language of its turn notices."""

    @classmethod
    def for_side(cls, side: str, **details: Any) -> "Seat":
        """The seat of the side's commander."""
        return cls(side, side, "commander", **details)


# A first-release row that was salvaged from a damaged file has no side or role.
_COLUMNS = (
    "id, coalesce(side, id), coalesce(role, 'commander'), taken, buys, player, standing_orders,"
    " notify, language"
)


class Seats:
    def __init__(self, database: Database) -> None:
        self._run = database.run

    def of(self, game: str) -> dict[str, Seat]:
        """The game's seats, by id."""
        with damage_named(game):
            rows = self._run(f"SELECT {_COLUMNS} FROM seats WHERE game = ?", game)
            return {row[0]: _seat(*row) for row in rows}

    def put(self, game: str, seat: Seat) -> None:
        values = seat._asdict() | {"standing_orders": dump_json(seat.standing_orders or {})}
        self._run(
            f"REPLACE INTO seats (game, {', '.join(values)}) VALUES (?{', ?' * len(values)})",
            game,
            *values.values(),
        )


def _seat(
    id: str, side: str, role: Role, taken: int, buys: int, player: str, orders: str, *notices: Any
) -> Seat:
    return Seat(
        id, side, role, bool(taken), bool(buys), as_name(player), load_json(orders), *notices
    )
