"""Exports, and new games made from old ones: imports, branches and rematches."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import partial
from typing import Annotated, Any

from pydantic import AfterValidator, Field, TypeAdapter

from sangar import catalog
from sangar.core import Dice, JsonObject, Match, Refusal
from sangar.core.branching import branch, redacted_copy
from sangar.core.dice import DiceCommitment
from sangar.core.game import require_side
from sangar.files.document import LARGEST_JSON, Document, parse_json
from sangar.files.saves import exported
from sangar.files.schema import Schema, validated
from sangar.files.verification import verified_match
from sangar.i18n import Wording
from sangar.server.bodies import ClubTerms, GameName, Player
from sangar.server.errors import Forbidden
from sangar.server.payloads import GameLinks
from sangar.server.services.game_view import viewpoint_named
from sangar.server.services.links import swapped_seat
from sangar.server.services.lobby import SeatTaker
from sangar.server.services.new_games import begin_with_typed_dice
from sangar.server.services.viewers import Caller, Viewer
from sangar.server.store import Listing
from sangar.server.store.seats import Seat
from sangar.server.store.tokens import Grant

LONGEST_GAME_NAME = 80
LONGEST_PLAYER = 40


def _as_game_name(name: str) -> str:
    """A branch's name is made by the server, and may be longer than one that is typed."""
    return TypeAdapter(GameName).validate_python(name[:LONGEST_GAME_NAME])


class _Names(Schema):
    """What an export adds to a save."""

    name: Annotated[str, AfterValidator(_as_game_name)] = ""
    players: dict[str, Player] = Field({})


def export(viewer: Viewer) -> JsonObject:
    """A finished game whole; otherwise the position as the viewer knows it."""
    over = viewer.game.match.to_act is None
    listing, match = viewer.server.games.open_whole(viewer.id) if over else viewer.game
    players = {side: names[:LONGEST_PLAYER] for side, names in viewer.players.items()}
    names = _Names.model_construct(name=listing.name, players=players)
    save = exported(match if over else viewer.fork(), listing.pledge)
    return save | names.model_dump(exclude_defaults=True)


def import_game(caller: Caller, file: str, content: bytes, receipt: str) -> str:
    """Returns the new game's id. The caller gets every seat."""
    match, names, pledge = _read_import(file, content, caller.words)
    seats = [Seat.with_id(side, player=names.players.get(side, "")) for side in match.game.sides]
    server, host = caller.services, SeatTaker(caller.visitor, receipt=receipt)
    id = server.lobby.create_from_match(
        match, host, name=names.name, bots={}, pledge=pledge, seats=seats
    ).id
    server.changed(id)
    return id


def _read_import(
    file: str, content: bytes, words: Wording
) -> tuple[Match[Any], _Names, DiceCommitment | None]:
    """The request's size has been checked already. A game that does not replay is refused."""
    document = parse_json(file, content, max(len(content), LARGEST_JSON))
    match, _ = verified_match(document, catalog.read_scenario)
    given = {key: document.data[key] for key in _Names.model_fields if key in document.data}
    names = validated(_Names, Document(file, given))
    if match.to_act is None:
        pledge = document.data.get("pledge")
        return match, names, pledge and DiceCommitment.from_json(pledge)
    if not names.name:
        title = words.text(match.game.document.get("title", "")) or file
        name = words("server.import-name", name=title, turn=match.summary()["turn"])
        names = names.model_copy(update={"name": name})
    # Whoever has the file may know its dice. Under fog both sides' pieces must survive.
    state = match.game.as_known(match.state)
    return Match.begin_at(match.game, state, Dice.seeded(None)), names, None


def branch_game(
    viewer: Viewer, moment: int, log: str | None, side: str | None, receipt: str
) -> str:
    """Starts a game from a moment of the named log, or of the viewer's own. Returns its id."""
    server, words = viewer.server, viewer.caller.words
    listing, whole = game = server.games.open_whole(viewer.id)
    if whole.game.fog and whole.to_act:
        raise Refusal("fog-of-war", "server.no-branch-in-fog")
    bots = _opponent_of(side, viewer, whole) if side else _sides_of_bots(listing)
    if bots:
        server.opponents.require_room(bots_only=len(bots) == len(whole.game.sides))
    viewpoint = viewpoint_named(game, log) if log else viewer.viewpoint
    match = branch(whole, _true_moment(whole, viewpoint, moment))
    if whole.to_act and (viewer.has_company or not viewer.held):
        match = redacted_copy(match)  # the other side's orders may hold paths that it never walked
    if whole.dice.secret is None and not whole.game.fog:
        match.dice = match.dice._replace(secret=None)  # its dice are typed too
    name = words("server.branch-name", name=listing.title(words), turn=match.summary()["turn"])
    seats = [seat for seat in viewer.held if seat.id == seat.side and seat.side not in bots]
    host = SeatTaker(viewer.caller.visitor, receipt=receipt)
    id = server.lobby.create_from_match(match, host, name=name, bots=bots, seats=seats).id
    server.changed(id)
    return id


def _sides_of_bots(listing: Listing) -> dict[str, str]:
    """A branch has one seat for each side."""
    bots = listing.bots
    return {
        side: bots[side] for side in listing.sides if bots.keys() >= set(listing.seats_of(side))
    }


def _opponent_of(side: str, viewer: Viewer, match: Match[Any]) -> dict[str, str]:
    """The bot that played the enemy, or else the game's other bot, or else `regular`."""
    require_side(match.game, side)
    bots, enemy = viewer.listing.bots, next(other for other in match.game.sides if other != side)
    return {enemy: bots.get(enemy) or bots.get(side) or "regular"}


def _true_moment(match: Match[Any], viewpoint: str | None, moment: int) -> int:
    """The true number of an entry of the viewer's log; for one past its end, past the true end."""
    if viewpoint is None:
        return moment
    seen = [entry.number for entry in match.log.since() if entry.seen_by(viewpoint, None)]
    return seen[moment] if moment < len(seen) else match.log.number + 1


def rematch(viewer: Viewer, randomness: str, dice: Sequence[int], receipt: str) -> GameLinks:
    """The same battle with sides swapped. The first to ask creates it, and the others join."""
    server, seat, match = viewer.server, viewer.speaker, viewer.game.match
    if match.to_act is not None:
        raise Refusal("turn", "server.not-over")
    swapped = partial(swapped_seat, match.game.sides)
    counted = server.store.results.scenario_of(viewer.id)
    taker = SeatTaker(viewer.caller.visitor, seat.player, randomness, None, receipt, counted)
    # Only people at other screens can race, and beginning a game is too slow for a transaction.
    with server.store.transaction() if viewer.has_company else nullcontext():
        if id := server.store.games.listing(viewer.id).rematch:
            tokens = _join_rematch(viewer, id, swapped(seat.id), taker)
            links: GameLinks = {"id": id, "tokens": tokens, "invitations": {}}
        else:
            links = _create_rematch(viewer, swapped, taker, dice)
    server.changed(viewer.id)
    server.changed(links["id"])
    return links


def _create_rematch(
    viewer: Viewer, swapped: Callable[[str], str], taker: SeatTaker, dice: Sequence[int]
) -> GameLinks:
    server, (listing, match) = viewer.server, viewer.game
    game = match.opening
    bots = {swapped(seat): bot for seat, bot in listing.bots.items() if seat not in viewer.seats}
    if bots:
        server.opponents.require_room()
    others = [swapped(seat.id) for seat in viewer.all_seats if seat not in viewer.own_seats]
    terms = ClubTerms(
        teams={swapped(side): len(listing.seats_of(side)) for side in listing.sides},
        umpire=viewer.umpire is not None and not (viewer.is_umpire and viewer.held),
        clock=listing.clocks and listing.clocks.terms,
        spectators=bool(listing.allows_spectators),
    )
    if match.dice.secret is None and not (others or game.fog):
        begun = begin_with_typed_dice(game, list(dice))
        made = server.lobby.create_from_match(begun, taker, name=listing.name, bots=bots)
    else:
        made = server.lobby.create(
            game, taker, name=listing.name, bots=bots, invited=others, terms=terms
        )
    if others:
        _offer_rematch(viewer, made.id, swapped)
    return {"id": made.id, "tokens": made.tokens, "invitations": made.invitations}


def _offer_rematch(viewer: Viewer, id: str, swapped: Callable[[str], str]) -> None:
    """Puts the invitation in each other player's list of games, and sends their turn notice."""
    store = viewer.server.store
    for old in viewer.all_seats:
        taken = old in viewer.own_seats
        kept = {"player": old.player, "notify": old.notify, "language": old.language}
        store.seats.put(
            id, new := Seat.with_id(swapped(old.id), taken=taken, is_host=taken, **kept)
        )
        if not taken:
            for holder in store.tokens.holders(Grant(viewer.id, "seat", old.id)):
                store.tokens.give(Grant(id, "invitation", new.id), holder)
    store.games.set(id, "notice_due", value=True)
    store.games.set(viewer.id, "rematch", id)
    store.chat.add(viewer.id, viewer.speaker.id, code="chat.rematch")


def _join_rematch(viewer: Viewer, id: str, seat: str, taker: SeatTaker) -> dict[str, str]:
    server = viewer.server
    if not server.store.seats.of(id)[seat].taken:
        return {seat: server.lobby.take_seat(id, seat, taker)}
    server.store.tokens.put_back(viewer.caller.visitor, id)
    if not viewer.caller.grants(id):
        raise Forbidden("server.rematch-begun")
    return {}
