"""The sides that people play."""

from typing import NamedTuple

from sangar.core import JsonObject
from sangar.files.user_text import as_name
from sangar.i18n import Language
from sangar.server.store.database import Database, dump_json, load_json
from sangar.server.store.records import damage_named


class Seat(NamedTuple):
    side: str
    taken: bool = True
    buys: bool = False
    """Whoever takes it brings an army."""
    player: str = ""
    standing_orders: JsonObject | None = None
    notify: str = ""
    """One of the operator's names for where turn notices can go."""
    language: Language = "en"
    """That of its turn notices."""


class Seats:
    def __init__(self, database: Database) -> None:
        self._run = database.run

    def of(self, game: str) -> dict[str, Seat]:
        with damage_named(game):
            rows = self._run(f"SELECT {', '.join(Seat._fields)} FROM seats WHERE game = ?", game)
            return {
                side: Seat(
                    side, bool(taken), bool(buys), as_name(player), load_json(orders), notify, lang
                )
                for side, taken, buys, player, orders, notify, lang in rows
            }

    def put(self, game: str, seat: Seat) -> None:
        values = seat._asdict() | {"standing_orders": dump_json(seat.standing_orders or {})}
        self._run(
            f"REPLACE INTO seats (game, {', '.join(values)}) VALUES (?{', ?' * len(values)})",
            game,
            *values.values(),
        )
