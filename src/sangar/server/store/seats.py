"""Seats: the places that people hold in a game."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

from sangar.core import JsonObject
from sangar.files.user_text import as_name
from sangar.i18n import Language
from sangar.interfaces.payloads import Point
from sangar.server.store.database import Database, dump_json, load_json
from sangar.server.store.records import damage_named
from sangar.server.store.teams import UMPIRE, side_of

Role: TypeAlias = Literal["commander", "umpire"]


class Seat(NamedTuple):
    id: str
    """Unique within its game. A side's only seat, or its senior's, has the id of the side."""
    side: str
    """Empty for the umpire."""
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
    is_host: bool = False
    """Its player made the game, and gives out the invitations."""
    marks: Sequence[Sequence[Point]] = ()

    @classmethod
    def with_id(cls, id: str, **details: Any) -> "Seat":
        return cls(id, side_of(id), "umpire" if id == UMPIRE else "commander", **details)


# A first-release row that was salvaged from a damaged file has no side or role.
_COLUMNS = (
    "id, coalesce(side, id), coalesce(role, 'commander'), taken, buys, player, standing_orders,"
    " notify, language, is_host, marks"
)


class Seats:
    def __init__(self, database: Database) -> None:
        self._run = database.run

    def of(self, game: str) -> dict[str, Seat]:
        """The game's seats, by id."""
        with damage_named(game):
            rows = self._run(f"SELECT {_COLUMNS} FROM seats WHERE game = ?", game)
            return {row[0]: _seat(row) for row in rows}

    def put(self, game: str, seat: Seat) -> None:
        orders, marks = dump_json(seat.standing_orders or {}), dump_json(seat.marks or None)
        values = seat._asdict() | {"standing_orders": orders, "marks": marks}
        self._run(
            f"REPLACE INTO seats (game, {', '.join(values)}) VALUES (?{', ?' * len(values)})",
            game,
            *values.values(),
        )


def _seat(row: Sequence[Any]) -> Seat:
    id, side, role, taken, buys, player, orders, notify, language, is_host, marks = row
    holder = as_name(player), load_json(orders), notify, language, bool(is_host)
    return Seat(id, side, role, bool(taken), bool(buys), *holder, load_json(marks) or ())
