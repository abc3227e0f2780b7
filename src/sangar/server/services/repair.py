"""Making a damaged game playable again. Its position can stand in for its log, or the reverse."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Literal, TypeAlias, TypeVar

from sangar import catalog
from sangar.core import Dice, Game, Match
from sangar.core.branching import branch
from sangar.core.dice import DiceCommitment
from sangar.core.forced_answers import give_forced_answers
from sangar.core.log import Entry
from sangar.i18n import LANGUAGES, Wording
from sangar.server.errors import DamagedGame
from sangar.server.services.broadcast import Broadcast
from sangar.server.services.damage import is_damaged, require_wording
from sangar.server.services.games import GameService
from sangar.server.services.headlines import first_headline, headline_of
from sangar.server.store import Store
from sangar.server.store.database import packed, require_checksum
from sangar.server.store.records import Written, pledge_from
from sangar.server.store.seats import Seat
from sangar.server.store.tokens import Grant

Outcome: TypeAlias = Literal["mended", "replayed", "log-lost", "lost"]
_Value = TypeVar("_Value")

STAND_IN = "regular"
"""The level of a computer player whose own is lost."""


def mend(store: Store, id: str) -> Outcome:
    """In a rebuilt database, whose values have the right types. A lost game is left as it is."""
    with suppress(Exception), store.transaction():
        outcome = _mend(store, id)
        if is_damaged(store, id):
            raise DamagedGame(id)
        return outcome
    return "lost"


def _mend(store: Store, id: str) -> Outcome:
    game = catalog.game_from_text(store.games.scenario(id)).under(store.games.rules_revision(id))
    _mend_chat(store, id)
    bots = _mend_seats(store, id, game)
    if not is_damaged(store, id):
        return "mended"
    pledge = _attempt(lambda: pledge_from(json.loads(store.damaged.column(id, "pledge"))))
    # The next revision, so that nothing meant for the damaged game lands on the mended one.
    store.database.run(
        "UPDATE games SET headline = ?2, bots = ?3, wanted = NULL, take_back = NULL, pledge = ?4,"
        " revision = max(revision, (SELECT coalesce(max(revision) + 1, -1) FROM"
        " (SELECT revision FROM entries WHERE game = ?1"
        " UNION ALL SELECT revision FROM receipts WHERE game = ?1))) WHERE id = ?1",
        *(id, packed(first_headline(game) | {"turn": 1, "turns": 1}), packed(bots)),
        packed(pledge and pledge.as_json()),
    )
    if not all(seat.taken for seat in store.seats.of(id).values()):
        store.database.run("UPDATE games SET position = NULL WHERE id = ?", id)
        store.games.set(id, "pledge", (pledge or DiceCommitment.new()).as_json())
        return "mended"
    match, outcome = _match_of(store, id, game, pledge)
    if pledge and (outcome == "log-lost" or match.dice.secret != pledge.dice().secret):
        store.games.set(id, "pledge", None)  # the seal can no longer be checked
    listing = store.games.listing(id)
    wanted = GameService(store, Broadcast()).play_out(listing, match, give_forced_answers)
    store.games.advance(id, headline_of(listing.headline, match), Written.of(match, 0), wanted)
    return outcome


def _mend_chat(store: Store, id: str) -> None:
    words = Wording("en")
    query = "SELECT number, side, code, text FROM chat WHERE game = ? AND code != ''"
    for number, side, code, text in store.database.run(query, id):
        try:
            words(code, side=side, order=text and words.text(json.loads(text)))
        except (LookupError, ValueError, AttributeError):
            blank = "UPDATE chat SET code = '', text = '…' WHERE game = ? AND number = ?"
            store.database.run(blank, id, number)


def _mend_seats(store: Store, id: str, game: Game[Any]) -> dict[str, str]:
    """Gives each side a seat or a bot, and returns the bots."""
    stored = _attempt(lambda: dict(json.loads(store.damaged.column(id, "bots"))))
    bots = {side: str(bot) for side, bot in (stored or {}).items() if side in game.sides}
    run, keys = store.database.run, store.keys.of(id)
    run("DELETE FROM seats WHERE game = ? AND side NOT IN (?, ?)", id, *game.sides)
    unreadable = "game = ? AND NOT json_valid(standing_orders)"
    run(f"UPDATE seats SET standing_orders = '{{}}' WHERE {unreadable}", id)
    seats = store.seats.of(id)
    for side in game.sides:
        has_key, invited = Grant(id, "seat", side) in keys, Grant(id, "invitation", side) in keys
        seat = seats.get(side)
        if seat is None and not (has_key or invited) and (side in bots or stored != bots):
            bots.setdefault(side, STAND_IN)
            continue
        seat = seat or Seat(side, taken=not invited)
        store.seats.put(id, seat if seat.language in LANGUAGES else seat._replace(language="en"))
        if seat.taken and not has_key:
            store.keys.issue(Grant(id, "seat", side))  # `sangar link` replaces it with a known one
    return bots


def _match_of(
    store: Store, id: str, game: Game[Any], pledge: DiceCommitment | None
) -> tuple[Match[Any], Outcome]:
    entries, complete = _readable_log(store, id, game)
    if complete and (whole := _attempt(lambda: _opened_whole(store, id))):
        return whole, "mended"
    if position := _attempt(lambda: _position_alone(store, id, game)):
        return position, "log-lost"
    # `branch` reads only the game and the log.
    match = branch(Match(game, None, Dice(None), entries[-1]), entries[-1].number)
    rolled = match.dice.script
    if complete and pledge and pledge.dice().faces(0, len(rolled), "") == rolled:
        match.dice = pledge.dice()._replace(rolled=len(rolled))
    return match, "replayed"


def _opened_whole(store: Store, id: str) -> Match[Any]:
    match = GameService(store, Broadcast()).whole(id).match
    match.summary()
    return match


def _readable_log(store: Store, id: str, game: Game[Any]) -> tuple[list[Entry], bool]:
    """The entries before the first bad or missing one, and whether they are all there were."""
    query = "SELECT number, entry, checksum FROM entries WHERE game = ? ORDER BY number"
    rows, words = store.database.run(query, id), catalog.wording_for(game, Wording("en"))
    entries: list[Entry] = []
    with suppress(Exception):
        for number, text, checksum in rows:
            saved = json.loads(require_checksum(text, checksum))
            entry = Entry.from_json(saved, entries[-1] if entries else None)
            require_wording(list(entry.events), words)
            if entry.number != number:
                break
            entries.append(entry)
    return entries, len(entries) == len(rows)


def _position_alone(store: Store, id: str, game: Game[Any]) -> Match[Any]:
    [row] = store.database.run("SELECT position, checksum FROM games WHERE id = ?", id)
    position = json.loads(require_checksum(*row))
    dice = Dice.seeded(None) if position["dice"]["secret"] else Dice(None)
    match = Match.begin_at(game, game.read_state(position["state"]), dice)
    match.summary()
    return match


def _attempt(read: Callable[[], _Value]) -> _Value | None:
    with suppress(Exception):  # a spoilt value can fail in any way
        return read()
    return None
