"""What partners arrange among themselves: who commands what, their marks, and giving up."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from sangar.core import Refusal
from sangar.core.teams import RULE
from sangar.interfaces.payloads import Point
from sangar.server.errors import Forbidden, NotFound, StaleRevision
from sangar.server.payloads import Division
from sangar.server.services import team_play
from sangar.server.services.chat import require_room_in_chat
from sangar.server.services.viewers import Viewer
from sangar.server.store.teams import Team, Teams


def division(viewer: Viewer) -> Division:
    """The pieces of the viewer's side, by formation, and who commands each."""
    _, team = _team_of(viewer)
    game, seat = viewer.known().game, viewer.seat
    return {
        "formations": [
            {
                "name": viewer.words.text(formation.name or ""),
                "commanders": {id: team.commander_of(id) for p in formation.parties for id in p},
            }
            for formation in team_play.rules_of(game).formations(game, seat.side)
        ],
        "is_senior": seat.id == team.seats[0],
        "seat": seat.id,
    }


def divide(viewer: Viewer, commanders: Mapping[str, str]) -> None:
    """Gives pieces to other seats: any of the side's for the senior, and else the viewer's own."""
    server, seat = viewer.server, viewer.seat
    pieces = team_play.pieces_of(viewer.known().game, seat.side)
    with server.store.transaction():
        teams, team = _team_of(viewer)
        if not (set(commanders) <= set(pieces) and set(commanders.values()) <= set(team.seats)):
            raise Refusal(RULE, "team.refusal.no-such")
        given = {id: to for id, to in commanders.items() if to != team.commander_of(id)}
        if not given:
            return
        if seat.id != team.seats[0]:
            for id in given:
                team.command(seat.id, pieces).require_piece(id)
        require_room_in_chat(viewer)
        changed = teams.with_team(seat.side, commanders={**team.commanders, **given})
        server.store.games.set_teams(viewer.id, changed)
        server.store.chat.add(viewer.id, seat.id, code="team.chat.divides", audience=seat.side)
    _ask_again(viewer)
    server.broadcast.announce_to_side(viewer.id, seat.side)


def _ask_again(viewer: Viewer) -> None:
    """Other commanders may now have something to do. The enemy's turn is left undisturbed."""
    while (game := viewer.server.games.open(viewer.id)).match.to_act == viewer.side:
        with suppress(StaleRevision):
            viewer.change(lambda _: None, game=game)
            return


def offer_to_concede(viewer: Viewer, side: str, *, offered: bool = True) -> bool:
    """Notes the viewer's offer, or withdraws it. Returns whether all the side's people agree."""
    server, own = viewer.server, [seat.id for seat in viewer.held if seat.side == side]
    with server.store.transaction():
        teams, team = _team_of(viewer, side)
        listing = server.store.games.listing(viewer.id)
        if listing.headline["result"]:
            raise Refusal("turn", "match.over")
        others = [seat for seat in team.conceding if seat not in own]
        conceding = (*others, *own) if offered else tuple(others)
        if offered and all(seat in conceding or seat in listing.bots for seat in team.seats):
            return True
        if set(conceding) != set(team.conceding):
            require_room_in_chat(viewer)
            server.store.games.set_teams(viewer.id, teams.with_team(side, conceding=conceding))
            code = "team.chat.would-concede" if offered else "team.chat.fights-on"
            server.store.chat.add(viewer.id, own[0], code=code, audience=side)
    server.broadcast.announce_to_side(viewer.id, side)
    return False


def set_marks(viewer: Viewer, marks: Sequence[Sequence[Point]]) -> None:
    """Replaces the rings and arrows that the viewer shows its partners."""
    store, own = viewer.server.store, viewer.seat
    with store.transaction():
        _team_of(viewer)
        store.seats.put(viewer.id, store.seats.of(viewer.id)[own.id]._replace(marks=marks))
    viewer.server.broadcast.announce_to_side(viewer.id, own.side)


def _team_of(viewer: Viewer, side: str | None = None) -> tuple[Teams, Team]:
    """Read afresh, since partners change it without taking a revision."""
    teams, side = viewer.server.store.games.listing(viewer.id).teams, side or viewer.side
    if not teams or side not in teams.sides:
        raise NotFound("team.refusal.no-team")
    if viewer.viewpoint not in (None, side):
        raise Forbidden("server.other-sides-view")
    return teams, teams.sides[side]
