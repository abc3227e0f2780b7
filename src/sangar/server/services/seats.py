"""Joining a game, giving out and replacing its links, and handing a seat to the computer."""

from collections.abc import Collection, Sequence

from sangar.catalog import require_opponent
from sangar.core import Refusal
from sangar.server.bodies import Claim
from sangar.server.errors import Forbidden, StaleRevision
from sangar.server.payloads import Joined, Seated, Sharing
from sangar.server.services import campaign_seats, clocks
from sangar.server.services.chat import require_room_in_chat
from sangar.server.services.links import rematches, replace_seat_link, seat_in_campaign
from sangar.server.services.lobby import SeatTaker
from sangar.server.services.notices import notice_tokens
from sangar.server.services.viewers import Caller, Viewer
from sangar.server.store.seats import Seat
from sangar.server.store.tokens import Grant, Kind


def join(caller: Caller, token: str) -> Joined:
    """Gives the browser the access of a link's token."""
    store, visitor = caller.services.store, caller.visitor
    with store.transaction():
        grant = store.tokens.find(token)
        if grant is None:
            return campaign_seats.join(caller, token)
        store.tokens.put_back(visitor, grant.game)
        seated = any(held.kind == "seat" for held in store.tokens.held(visitor, grant.game))
        if grant.kind == "used-invitation" and not seated:
            raise Forbidden("server.invitation-used")
        if grant.kind == "seat" or not seated:
            store.tokens.give(grant, visitor)
        if grant.kind == "seat" and (campaign := store.campaigns.of_game(grant.game)):
            seat_in_campaign(store, campaign, grant.seat, visitor)
    return {"id": grant.game, "kind": grant.kind, "side": grant.seat}


def accept_invitation(caller: Caller, id: str, claim: Claim) -> Seated:
    server, visitor = caller.services, caller.visitor
    tokens, taker = (
        server.store.tokens,
        SeatTaker(visitor, claim.player, claim.randomness, claim.army),
    )
    invited = [grant.seat for grant in tokens.held(visitor, id) if grant.kind == "invitation"]
    seatings = {seat: server.lobby.seating(id, seat, taker) for seat in invited[-1:]}
    with server.store.transaction():
        held = {grant.kind: grant.seat for grant in tokens.held(visitor, id)}
        if seat := held.get("invitation"):
            issued = {seat: server.lobby.take_seat(id, seat, taker, seatings.get(seat))}
        elif Grant(id, "used-invitation", held.get("seat", "")) in tokens.of(id):
            issued = {}  # the reply to an earlier try was lost
        else:
            raise Forbidden("server.invitation-used")
    server.changed(id)
    return {"id": id, "tokens": issued}


def sharing(
    viewer: Viewer,
    kept_tokens: Sequence[str],
    cookie: str | None,
    notices_allowed: Collection[str],
    *,
    at_the_server: bool,
) -> Sharing:
    """The links that a seat may give out, with those of the browser's tokens that still work.

    For a seat whose token it lacks, one is derived from its cookie, which is not stored.
    """
    hosting, tokens, listing = viewer.server.hosting, viewer.server.store.tokens, viewer.listing
    working: dict[Grant | None, str | None] = {tokens.find(token): token for token in kept_tokens}
    if cookie:
        for grant in {
            Grant(viewer.id, "seat", seat.id) for seat in viewer.own_seats
        } - working.keys():
            working[grant] = tokens.token_for(grant, cookie)
    made, own = tokens.of(viewer.id), viewer.speaker if viewer.is_seated else None
    taken = {seat.id for seat in viewer.all_seats if seat.taken}
    return {
        "started": bool(listing.started),
        "local": hosting.local,
        "address": hosting.address if hosting.proxied or at_the_server else None,
        "links": [
            {
                "kind": grant.kind,
                "side": grant.seat,
                "hands_on": grant.kind == "invitation" and grant.seat in taken,
                "made": grant in made,
                "token": working.get(grant),
            }
            for grant in _own_links(viewer)
        ],
        "commitment": listing.pledge.commitment if listing.pledge else None,
        "player": own.player if own else None,
        "notify": own.notify if own else None,
        "notices": _notices_offered(viewer, notices_allowed) if own else [],
        "listed": bool(listing.is_challenge or listing.allows_spectators) and not hosting.local,
        "seats_taken": len(taken),
    }


def _own_links(viewer: Viewer) -> list[Grant]:
    if not (own := viewer.own_seats):
        return []
    empty = [seat for seat in viewer.all_seats if not seat.taken and _may_invite(viewer, seat)]
    return [
        *(Grant(viewer.id, "invitation", seat.id) for seat in empty),
        *(Grant(viewer.id, "seat", seat.id) for seat in own),
        Grant(viewer.id, "spectator", own[0].id),
        *(Grant(viewer.id, "invitation", seat.id) for seat in _seats_to_hand_on(viewer)),
    ]


def _may_invite(viewer: Viewer, seat: Seat) -> bool:
    """Whoever can invite to a seat can take it, and under fog would then see its secrets."""
    if viewer.is_umpire or len(viewer.all_seats) == len(viewer.listing.sides):
        return True
    return any(own.is_host or own.side == seat.side for own in viewer.held)


def _seats_to_hand_on(viewer: Viewer) -> list[Seat]:
    """One's own, in a game with other people. An umpire can replace any player who has left."""
    listing = viewer.listing
    if not (listing.started and viewer.has_company) or listing.headline["result"]:
        return []
    if viewer.server.store.campaigns.of_game(viewer.id):  # its seats go with the campaign's
        return []
    return viewer.all_seats if viewer.is_umpire else viewer.held


def new_link(viewer: Viewer, kind: Kind, seat_id: str) -> str:
    """Replaces one of the viewer's own links, and returns its token."""
    grant, server, visitor = Grant(viewer.id, kind, seat_id), viewer.server, viewer.caller.visitor
    if grant not in _own_links(viewer):
        raise Forbidden("server.not-your-seat")
    if kind == "seat":
        token = replace_seat_link(server.store, viewer.id, seat_id, visitor)
    else:
        token = server.store.tokens.issue(grant, issuer=visitor)
    server.changed(viewer.id)
    for id, _ in rematches(server.store, viewer.id, seat_id):
        server.broadcast.announce(id)
    return token


def set_preferences(
    viewer: Viewer, player: str, notify: str, notices_allowed: Collection[str]
) -> None:
    store, language = viewer.server.store, viewer.caller.language
    if notify and notify not in _notices_offered(viewer, notices_allowed):
        raise Forbidden("server.no-such-notice")
    with store.transaction():
        seat = store.seats.of(viewer.id)[viewer.speaker.id]
        store.seats.put(viewer.id, seat._replace(player=player, notify=notify, language=language))
    viewer.server.changed(viewer.id)


def _notices_offered(viewer: Viewer, allowed: Collection[str]) -> list[str]:
    """The services whose links the browser has opened, and the one that the seat already uses."""
    return [
        name
        for name in notice_tokens(viewer.server.hosting.settings)
        if name == viewer.speaker.notify or viewer.caller.is_owner or name in allowed
    ]


def hand_over(viewer: Viewer, seat: str, bot: str | None) -> None:
    """Lets a bot play a seat: one's own at any time, and another's once it is abandoned.

    With no bot, the seat goes back to its player. An umpire may do either for any seat.
    """
    server, game = viewer.server, viewer.game
    if game.match.to_act is None:
        raise Refusal("turn", "match.over")
    is_own = viewer.seats.get(seat) in viewer.held or (viewer.is_umpire and seat in viewer.seats)
    abandoned = seat not in game.listing.bots and viewer.is_abandoned(game, seat)
    if not (is_own or (bot and viewer.held and abandoned)):
        raise Forbidden("server.not-your-seat")
    if bot == game.listing.bots.get(seat):
        return  # taking a revision for nothing would spoil an order on its way
    if bot:
        require_opponent(bot)
        server.opponents.require_room()
        require_room_in_chat(viewer)
    if clocks.enforce(server, viewer.id):  # it is too late to escape a loss on time
        raise StaleRevision
    with server.store.transaction():
        listing = server.store.games.listing(viewer.id)
        if not is_own:  # its player may have come back this very moment
            viewer.require_revision(listing.seen_by(viewer.viewpoint).revision)
        bots = {other: name for other, name in listing.bots.items() if other != seat}
        server.games.set_bots(listing, bots | ({seat: bot} if bot else {}))
        server.store.chat.add(viewer.id, seat, code="chat.handed-over" if bot else "chat.came-back")
    server.changed(viewer.id)
