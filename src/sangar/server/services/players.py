"""Who is at a game, as one viewer may know it: its seats, their clocks and their requests."""

from sangar.server import payloads
from sangar.server.services import chat, team_play, umpire
from sangar.server.services.open_games import OpenGame
from sangar.server.services.viewers import Viewer
from sangar.server.store import Listing
from sangar.server.store.teams import side_of


def players(viewer: Viewer, game: OpenGame) -> payloads.Players:
    listing, is_seated = game.listing, viewer.is_seated
    its_umpire: payloads.UmpireStatus | None = None
    if seat := viewer.umpire:
        its_umpire = {"player": seat.player, "yours": viewer.is_umpire}
    return {
        "seats": {id: _seat(viewer, game, id) for id in listing.seat_ids},
        "apart": viewer.has_company and is_seated,
        "lines": chat.length(viewer) if is_seated else 0,
        "take_back": _request(viewer, listing) if is_seated else None,
        "rematch": is_seated and listing.rematch is not None,
        "umpire": its_umpire,
        "umpiring": umpire.standing_of(viewer) if game.match.to_act else None,
        "paused": bool(listing.clocks and listing.clocks.paused),
        "queue": viewer.server.opponents.place_in_queue(listing.id) if listing.bots else None,
    }


def clock_of(viewer: Viewer, listing: Listing, seat: str) -> payloads.Clock | None:
    """Under fog, an enemy team's clocks would tell which of its commanders have pieces to move."""
    clocks, side = listing.clocks, side_of(seat)
    is_alone = not (listing.teams and side in listing.teams.sides)
    if not clocks or seat not in viewer.seats:
        return None
    if not (viewer.knows_all_of(side) or (is_alone and viewer.viewpoint)):
        return None
    seconds = clocks.left_at(viewer.server.store.uptime.now(), seat)
    return {"seconds": seconds, "running": seat in clocks.running, "short": clocks.terms.reminder}


def _seat(viewer: Viewer, game: OpenGame, id: str) -> payloads.SeatStatus:
    listing, seat, side = game.listing, viewer.seats.get(id), side_of(id)
    return {
        "side": side,
        "player": seat.player if seat else None,
        "bot": listing.bots.get(id),
        "yours": seat in viewer.held,
        "abandoned": bool(viewer.held) and viewer.is_abandoned(game, id),
        "clock": clock_of(viewer, listing, id),
        "command": _command(viewer, game, id),
    }


def _command(viewer: Viewer, game: OpenGame, id: str) -> payloads.CommandStatus | None:
    teams, side = game.listing.teams, side_of(id)
    if not teams or not (team := teams.sides.get(side)) or not viewer.knows_all_of(side):
        return None
    pieces, seat = team_play.pieces_of(game.match.game, side), viewer.seats.get(id)
    is_private = side not in viewer.sides and not viewer.is_umpire
    return {
        "pieces": [piece for piece in pieces if team.commander_of(piece) == id],
        "deciding": id in game.listing.due,
        "may_resume": team_play.may_resume(teams, game.match, id),
        "conceding": id in team.conceding and not is_private,
        "marks": seat.marks if seat and not is_private else [],
    }


def _request(viewer: Viewer, listing: Listing) -> payloads.TakeBackRequest | None:
    if not (asked := listing.take_back):
        return None
    return {
        "seat": asked["side"],
        "order": viewer.caller.words.text(asked.get("order", "")),
        "is_edit": "act" in asked,
        "yours_to_answer": chat.may_answer(viewer, asked["side"]),
    }
