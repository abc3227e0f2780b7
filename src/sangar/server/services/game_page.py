"""What a game's page is built from: the board once play has begun, and the lobby before that."""

import time
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from sangar import catalog
from sangar.core import Game
from sangar.interfaces.definition import GameDefinition
from sangar.interfaces.views import RuleInForce, Switch
from sangar.server.errors import NoSuchGame
from sangar.server.payloads import KnownGame
from sangar.server.services import campaign_seats, lessons, new_games
from sangar.server.services.game_view import known_game
from sangar.server.services.pictures import Picture, ground_picture
from sangar.server.services.viewers import Caller, Viewer
from sangar.server.store import Listing
from sangar.server.store.seats import Seat
from sangar.server.store.teams import UMPIRE


class GamePage(KnownGame):
    """The data that the game page's scripts start from."""

    id: str
    game: str
    scripts: str
    seats: dict[str, str]
    """What each seat is called."""
    levels: dict[str, str]
    """The computer's levels, with their names."""
    briefing: str
    lesson: lessons.LessonOutline | None
    campaign: str | None
    """The id of the campaign that it is a battle of, for a viewer who plays in that."""
    served: float
    """When the page was made. Its socket asks to be told of any change since then."""
    run: str
    """As in a view."""


class BoardPage(NamedTuple):
    title: str
    data: GamePage


class LobbyPage(NamedTuple):
    """The terms of a game that has an empty seat, and nothing of its armies."""

    title: str
    data: new_games.LobbyData
    definition: GameDefinition
    briefing: str
    switches: list[Switch]
    rules: Sequence[RuleInForce]
    listing: Listing
    seats: Mapping[str, Seat]
    invited: str | None
    """The seat that the viewer is invited to."""
    own_seats: list[str]


def page(caller: Caller, id: str, side: str | None) -> BoardPage | LobbyPage:
    viewer = _viewer(caller, id, side)
    if not viewer.listing.started or viewer.is_invited:  # a seat can be handed on during play
        return _lobby(viewer)
    game, words = viewer.known().game, viewer.words
    data: GamePage = {
        **known_game(viewer, viewer.game),
        "id": id,
        "seats": {
            each: viewer.listing.seat_name(each, words)
            for each in (*viewer.listing.seat_ids, UMPIRE)
        },
        "game": game.id,
        "scripts": new_games.scripts_url(catalog.GAMES[game.id]),
        "levels": new_games.bot_levels(words),
        "briefing": words.text(game.document.get("briefing", "")),
        "lesson": lessons.outline(id, words),
        "campaign": campaign_seats.campaign_of(viewer),
        "served": time.time(),
        "run": viewer.server.run,
    }
    return BoardPage(viewer.listing.title(words), data)


def board_picture(viewer: Viewer) -> Picture:
    return ground_picture(viewer.known().game)


def lobby_picture(caller: Caller, id: str) -> Picture:
    return ground_picture(_public_game(_viewer(caller, id, None)))


def _viewer(caller: Caller, id: str, side: str | None) -> Viewer:
    """An invitation is enough for these pages."""
    grants = caller.grants(id)
    if not grants:
        raise NoSuchGame
    return caller.viewer(id, grants, side)


def _public_game(viewer: Viewer) -> Game[Any]:
    game = catalog.game_from_text(viewer.server.store.games.scenario(viewer.id))
    return new_games.public_opening(game).game if game.fog else game


def _lobby(viewer: Viewer) -> LobbyPage:
    game, listing, words = _public_game(viewer), viewer.listing, viewer.caller.words
    invitations = (grant.seat for grant in viewer.grants if grant.kind == "invitation")
    seats = {seat.id: seat for seat in viewer.all_seats}
    invited = seats[next(invitations)] if viewer.is_invited else None
    buyers = [invited.side] if invited and invited.buys and not invited.taken else []
    definition = catalog.GAMES[game.id]
    return LobbyPage(
        title=listing.title(words),
        data={
            **new_games.army_form_data(game, buyers, words, fixed_limit=True),
            "id": viewer.id,
            "seats": {id: listing.seat_name(id, words) for id in seats},
            "commitment": listing.pledge.commitment if listing.pledge else None,
        },
        definition=definition,
        briefing=words.text(game.document.get("briefing", "")),
        switches=[switch for switch in definition.setup.switches(game, words) if switch.on],
        rules=definition.setup.rules_in_force(game, catalog.wording_for(game, words)),
        listing=listing,
        seats=seats,
        invited=invited.id if invited else None,
        own_seats=[seat.id for seat in viewer.own_seats],
    )
