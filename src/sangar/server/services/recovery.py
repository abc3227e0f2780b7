"""Finding damaged games, repairing them, and recovering a damaged data folder.

A game's stored position can stand in for its log, or its log for its position.
"""

import json
import secrets
import shutil
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar

from sangar import catalog
from sangar.core import Dice, Event, Game, Match
from sangar.core.branching import branch
from sangar.core.dice import DiceCommitment
from sangar.core.forced_answers import give_forced_answers
from sangar.core.log import Entry
from sangar.core.match import game_at
from sangar.files.user_text import as_name
from sangar.i18n import LANGUAGES, Message, Wording, catalogue
from sangar.server.bodies import MOST_COMMANDERS, ClubTerms
from sangar.server.errors import DamagedGame, DamagedStore, StoreFailure
from sangar.server.services import campaign_repair
from sangar.server.services.broadcast import Broadcast
from sangar.server.services.chat import worded
from sangar.server.services.games import LESSON_PREFIX, GameService, first_headline, headline_of
from sangar.server.services.lobby import seats_in
from sangar.server.services.team_play import TeamPlay, with_pieces_divided
from sangar.server.store import FILE_NAME, Store
from sangar.server.store.clocks import Clocks
from sangar.server.store.database import as_store_failure, dump_json, require_checksum
from sangar.server.store.folder_files import DAMAGE_FOUND_FILE, make_private
from sangar.server.store.game_listing import pledge_from
from sangar.server.store.rebuilding import rebuild, version_if_sound
from sangar.server.store.records import MatchRows
from sangar.server.store.schema import MIGRATIONS
from sangar.server.store.seats import Seat
from sangar.server.store.teams import UMPIRE, Teams, seat_ids
from sangar.server.store.tokens import Grant


def is_damaged(store: Store, id: str) -> bool:
    """Whether reading the whole game, as its page would, fails."""
    try:
        with store.transaction(write=False):
            return store.games.exists(id) and not _is_sound(store, id)
    except StoreFailure as error:
        if not isinstance(error, DamagedStore):
            raise
    except Exception:
        pass
    return True


def _is_sound(store: Store, id: str) -> bool:
    listing, seats, keys = store.games.listing(id), store.seats.of(id), store.tokens.of(id)
    game = catalog.game_from_text(store.games.scenario(id))
    words = catalog.wording_for(game, Wording("en"))
    for line in store.chat.after(id, 0):
        worded(line, words)
    if listing.started != all(seat.taken for seat in seats.values()):
        return False
    if listing.started:
        match = GameService(store, Broadcast()).open_whole(id).match
        match.summary()
        words = catalog.wording_for(match.game, words)
        require_wording([event for entry in match.log.since() for event in entry.events], words)
        if not store.games.has_every_view(id, match):
            return False
    # The enemy in a lesson has no seat.
    played = id.startswith(LESSON_PREFIX) or {*seats, *listing.bots} - {UMPIRE} == set(
        listing.seat_ids
    )
    reachable = all(Grant(id, "seat", side) in keys for side, seat in seats.items() if seat.taken)
    return played and reachable and all(seat.language in LANGUAGES for seat in seats.values())


def require_wording(events: list[Event], words: Wording) -> None:
    """Raises if an event cannot be worded, which shows damage to rows that have no checksum."""
    for event in events:
        if event.code not in catalogue():
            raise KeyError(event.code)
        words.say(event)
        for roll in event.rolls:
            words(roll.purpose)
            for modifier in roll.modifiers:
                words.say(modifier.message())


def name_of_damaged(store: Store, id: str, words: Wording) -> str:
    """A damaged game's name if readable, else its scenario's title, else its id."""
    if name := as_name(store.damaged.column(id, "name")):
        return name
    with suppress(Exception):
        return as_name(words.text(json.loads(store.damaged.column(id, "headline"))["title"]))
    with suppress(Exception):
        return as_name(words.text(json.loads(store.games.scenario(id))["title"])) or id
    return id


Outcome: TypeAlias = Literal["mended", "replayed", "log-lost", "lost"]
_Value = TypeVar("_Value")

FALLBACK_BOT = "regular"
"""Plays a side whose stored bot cannot be read."""


def repair(store: Store, id: str) -> Outcome:
    """Repairs one game of a rebuilt database. A game that cannot be repaired is left unchanged."""
    with suppress(Exception), store.transaction():
        outcome = _repair(store, id)
        if is_damaged(store, id):
            raise DamagedGame(id)
        return outcome
    return "lost"


def _repair(store: Store, id: str) -> Outcome:
    game = catalog.game_from_text(store.games.scenario(id)).under(store.games.rules_revision(id))
    _repair_chat(store, id)
    teams = _repair_teams_and_clocks(store, id, game)
    bots = _repair_seats(store, id, game, teams)
    has_lost_turn = teams and not teams.progress.step and store.damaged.column(id, "position")
    if not is_damaged(store, id) and not has_lost_turn:
        return "mended"
    pledge = _attempt(lambda: pledge_from(json.loads(store.damaged.column(id, "pledge"))))
    # The next revision, so that nothing meant for the damaged game lands on the repaired one.
    store.database.run(
        "UPDATE games SET headline = ?2, bots = ?3, wanted = NULL, take_back = NULL, pledge = ?4,"
        " views = ?5,"
        " revision = max(revision, (SELECT coalesce(max(revision) + 1, -1) FROM"
        " (SELECT revision FROM entries WHERE game = ?1"
        " UNION ALL SELECT revision FROM receipts WHERE game = ?1))) WHERE id = ?1",
        *(id, dump_json(first_headline(game) | {"turn": 1, "turns": 1}), dump_json(bots)),
        dump_json(pledge and pledge.as_json()),
        "{}" if game.fog else None,
    )
    if not all(seat.taken for seat in store.seats.of(id).values()):
        store.database.run("UPDATE games SET position = NULL WHERE id = ?", id)
        store.games.set(id, "pledge", (pledge or DiceCommitment.new()).as_json())
        return "mended"
    match, outcome = _match_of(store, id, game, pledge)
    if pledge and (outcome == "log-lost" or match.dice.secret != pledge.dice().secret):
        store.games.set(id, "pledge", None)  # the commitment can no longer be checked
    if outcome == "log-lost" and match.game is not game:  # an umpire had added pieces
        store.games.set_scenario(id, match.game)
    games, listing = GameService(store, Broadcast()), store.games.listing(id)
    if teams and not all(team.commanders for team in teams.sides.values()):
        teams = with_pieces_divided(teams, match.game)
    play = TeamPlay(teams, match) if teams else None
    wanted = games.play_out(listing._replace(teams=teams), match, give_forced_answers, play)
    store.games.set_teams(id, play.teams if play else None)
    rows = MatchRows.of(match, 0)
    games.run_clocks(store.games.advance(id, headline_of(listing.headline, match), rows, wanted))
    return outcome


def _repair_chat(store: Store, id: str) -> None:
    words = Wording("en")
    query = "SELECT number, side, code, text FROM chat WHERE game = ? AND code != ''"
    for number, side, code, text in store.database.run(query, id):
        try:
            words(code, side=side, order=text and words.text(json.loads(text)))
        except (LookupError, ValueError, AttributeError):
            blank = "UPDATE chat SET code = '', text = '…' WHERE game = ? AND number = ?"
            store.database.run(blank, id, number)


def _repair_teams_and_clocks(store: Store, id: str, game: Game[Any]) -> Teams | None:
    """Clocks that cannot be read are dropped. Such teams are made again from the seats."""
    clocks = _attempt(lambda: Clocks.model_validate_json(store.damaged.column(id, "clocks")))
    store.games.set_clocks(id, clocks)
    teams = _attempt(lambda: Teams.model_validate_json(store.damaged.column(id, "teams")))
    if not teams:
        named = {grant.seat for grant in store.tokens.of(id)}
        named.update(_attempt(lambda: [*json.loads(store.damaged.column(id, "bots"))]) or ())
        sizes = {
            side: n
            for side in game.sides
            for n, seat in enumerate(seat_ids(side, MOST_COMMANDERS), 1)
            if seat in named
        }
        teams = Teams.of_sizes(sizes)
    store.games.set_teams(id, teams)
    return teams


def _repair_seats(store: Store, id: str, game: Game[Any], teams: Teams | None) -> dict[str, str]:
    """Gives each commander's place a seat or a bot, and returns the bots."""
    run, keys = store.database.run, store.tokens.of(id)
    sizes = {side: len(team.seats) for side, team in teams.sides.items()} if teams else {}
    ids = seats_in(game, ClubTerms(teams=sizes, umpire=any(key.seat == UMPIRE for key in keys)))
    stored = _attempt(lambda: dict(json.loads(store.damaged.column(id, "bots"))))
    bots = {seat: str(bot) for seat, bot in (stored or {}).items() if seat in ids}
    run(f"DELETE FROM seats WHERE game = ? AND id NOT IN ({', '.join('?' * len(ids))})", id, *ids)
    run("UPDATE seats SET marks = NULL WHERE game = ? AND NOT json_valid(marks)", id)
    unreadable = "game = ? AND NOT json_valid(standing_orders)"
    run(f"UPDATE seats SET standing_orders = '{{}}' WHERE {unreadable}", id)
    seats = store.seats.of(id)
    for side in ids:
        has_key, invited = Grant(id, "seat", side) in keys, Grant(id, "invitation", side) in keys
        seat = seats.get(side)
        if seat is None and not (has_key or invited) and (side in bots or stored != bots):
            bots.setdefault(side, FALLBACK_BOT)
            continue
        seat = seat or Seat.with_id(side, taken=not invited)
        store.seats.put(id, seat if seat.language in LANGUAGES else seat._replace(language="en"))
        if seat.taken and not has_key:
            store.tokens.issue(
                Grant(id, "seat", side)
            )  # `sangar link` replaces it with a known one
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
    match = GameService(store, Broadcast()).open_whole(id).match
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
    game, _ = game_at(game, position)
    match = Match.begin_at(game, game.read_state(position["state"]), dice)
    match.summary()
    return match


def _attempt(read: Callable[[], _Value]) -> _Value | None:
    with suppress(Exception):  # a damaged value can fail in any way
        return read()
    return None


LARGEST_CHECKED_AT_START = 64 * 2**20
"""In bytes. A larger database is checked at the start only once damage has shown."""


class DamagedGameReport(NamedTuple):
    id: str
    name: str
    outcome: Outcome | Literal["damaged", "deleted"] = "damaged"


class FolderReport(NamedTuple):
    games: int
    damaged: list[DamagedGameReport]
    file_damaged: bool
    kept: Path | None = None
    """After a recovery, the folder with the database as it was."""

    @property
    def sound(self) -> bool:
        return not (self.damaged or self.file_damaged)


def inspect(data: Path, words: Wording) -> FolderReport:
    """Opens every game of a folder that no server is using, and changes nothing."""
    version = _version(data)
    if version == len(MIGRATIONS):
        with closing(Store(data)) as store:
            return FolderReport(store.games.count(), _damaged(store, words), file_damaged=False)
    with as_store_failure(data), TemporaryDirectory(prefix=".sangar-", dir=data) as scratch:
        if version is None:
            rebuild(data / FILE_NAME, Path(scratch))
        else:  # opening it would migrate it, and then its own release could not
            shutil.copyfile(data / FILE_NAME, Path(scratch) / FILE_NAME)
        with closing(Store(Path(scratch))) as store:
            return FolderReport(store.games.count(), _damaged(store, words), version is None)


def needs_recovery(data: Path) -> bool:
    """Whether the database must be recovered before a server can start on it."""
    path = data / FILE_NAME
    with as_store_failure(path):
        if not path.exists():
            return False
        if (data / DAMAGE_FOUND_FILE).exists():
            return True
        small = path.stat().st_size <= LARGEST_CHECKED_AT_START
    version = version_if_sound(path, thorough=small)
    # A migration reads every game's row.
    return version is None or (version < len(MIGRATIONS) and version_if_sound(path) is None)


def recover(data: Path, words: Wording, *, delete_lost: bool = False) -> FolderReport:
    """Rebuilds and repairs, keeping the old database in a subfolder. Needs the folder's lock."""
    file_damaged = _version(data) is None
    # Rebuilding blanks some bad values, and their games would then go unnamed.
    before = [] if file_damaged else inspect(data, words).damaged
    if not (file_damaged or before):
        with closing(Store(data)) as store, as_store_failure(data):
            store.damaged.clear()
            (data / DAMAGE_FOUND_FILE).unlink(missing_ok=True)
            return FolderReport(store.games.count(), [], file_damaged=False)
    with as_store_failure(data), TemporaryDirectory(prefix=".sangar-", dir=data) as scratch:
        rebuild(data / FILE_NAME, Path(scratch))
        with closing(Store(Path(scratch))) as store:
            store.damaged.clear()
            found = {game.id: game for game in (*before, *_damaged(store, words))}.values()
            # A campaign may be mended from its battles, so they come first.
            in_order = sorted(found, key=lambda each: store.campaigns.exists(each.id))
            damaged = [_recovered(store, game, delete_lost=delete_lost) for game in in_order]
            report = FolderReport(store.games.count(), damaged, file_damaged)
        kept = _replace_database(data, Path(scratch) / FILE_NAME)
        (data / DAMAGE_FOUND_FILE).unlink(missing_ok=True)
    return report._replace(kept=kept)


def _recovered(store: Store, game: DamagedGameReport, *, delete_lost: bool) -> DamagedGameReport:
    if store.campaigns.exists(game.id):
        return game._replace(
            outcome=campaign_repair.repair(store, game.id, delete_lost=delete_lost)
        )
    outcome = repair(store, game.id)
    if outcome == "lost" and delete_lost:
        store.games.delete(game.id)
        return game._replace(outcome="deleted")
    if outcome == "lost":
        store.damaged.add(game.id)
    return game._replace(outcome=outcome)


def _version(data: Path) -> int | None:
    version = version_if_sound(data / FILE_NAME)
    if version and version > len(MIGRATIONS):
        raise StoreFailure(data / FILE_NAME, Message("server.newer-database"))
    return version


def _damaged(store: Store, words: Wording) -> list[DamagedGameReport]:
    ids = [id for id in store.listings.every() if is_damaged(store, id)]
    games = [DamagedGameReport(id, name_of_damaged(store, id, words)) for id in ids]
    return games + [DamagedGameReport(*found) for found in campaign_repair.damaged(store, words)]


def _replace_database(data: Path, rebuilt: Path) -> Path:
    """Returns the old one's folder. The new database is never beside the old journal."""
    kept = data / f"damaged-{time.strftime('%Y-%m-%d')}-{secrets.token_hex(3)}"
    kept.mkdir(0o700)
    shutil.copyfile(data / FILE_NAME, kept / FILE_NAME)
    make_private(kept / FILE_NAME)
    for journal in data.glob(f"{FILE_NAME}-*"):
        journal.replace(kept / journal.name)
    rebuilt.replace(data / FILE_NAME)
    return kept
