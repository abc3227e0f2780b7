"""The umpire's acts at a stored game: by its umpire, by a lone player, or by agreement."""

from contextlib import suppress
from functools import partial
from typing import Any, Literal

from sangar import catalog
from sangar.core import Match, Refusal, umpire
from sangar.core.branching import act_as_umpire
from sangar.core.forced_answers import give_forced_answers
from sangar.core.umpiring import RULE
from sangar.i18n import LANGUAGES, Wording
from sangar.server.bodies import Change
from sangar.server.errors import Forbidden, StaleRevision
from sangar.server.payloads import UmpireForms
from sangar.server.services.games import LESSON_PREFIX
from sangar.server.services.open_games import OpenGame
from sangar.server.services.viewers import Viewer
from sangar.server.store.seats import Seat
from sangar.server.store.teams import UMPIRE
from sangar.server.store.tokens import Grant


def standing_of(viewer: Viewer) -> Literal["acts", "asks"] | None:
    """Whether the viewer may change the game by hand, or ask the others to agree to a change."""
    if viewer.is_umpire:
        return "acts"
    if not viewer.held or viewer.umpire or viewer.id.startswith(LESSON_PREFIX):
        return None
    return "asks" if viewer.has_company else "acts"


def forms(viewer: Viewer) -> UmpireForms:
    _require_allowed(viewer)
    words, sees_all = viewer.words, viewer.viewpoint is None
    return {
        "acts": [
            {
                "verb": verb,
                "label": words(f"umpire.act.{verb}"),
                "fields": [
                    {
                        "kind": kind,
                        "label": words(f"umpire.field.{kind}"),
                        "options": {word: words.say(label) for word, label in options.items()},
                    }
                    for kind, options in fields
                ],
            }
            for verb, fields in umpire.forms(viewer.fork()).items()
            if sees_all or verb in umpire.PUBLIC_VERBS
        ],
        "may_see_all": not sees_all and standing_of(viewer) == "acts",
    }


def act(viewer: Viewer, change: Change, text: str) -> OpenGame:
    if standing_of(viewer) != "acts":
        raise Forbidden("umpire.server.not-the-umpire", RULE)
    if (verb := text.strip().casefold()) in umpire.CLOCK_VERBS:
        _require_allowed(viewer)
        return _pause(viewer, change, paused=verb == umpire.PAUSE)
    _require_allowed(viewer, text)
    viewer.require_revision(change.revision)
    viewer.require_updated(change.updated)
    return carry_out(viewer, text, change.receipt)


def carry_out(viewer: Viewer, text: str, receipt: str = "") -> OpenGame:
    return viewer.change(partial(_act, text=text), receipt, _game_for(viewer, text))


def described(viewer: Viewer, text: str) -> dict[str, str]:
    """What an act that a player asks for would do, in each language. Raises if it is refused."""
    _require_allowed(viewer, text)
    if text.strip().casefold() in umpire.CLOCK_VERBS:
        raise Forbidden("umpire.server.not-the-umpire", RULE)
    trial = _game_for(viewer, text).match.copy()
    event = act_as_umpire(trial, text)[0]
    wordings = (catalog.wording_for(trial.game, Wording(language)) for language in LANGUAGES)
    return {words.language: words.say(event) for words in wordings}


def take_the_seat(viewer: Viewer) -> None:
    """Lets a lone player under fog see everything. The log says so."""
    _require_allowed(viewer)
    if standing_of(viewer) != "acts":
        raise Forbidden("umpire.server.not-the-umpire", RULE)
    if viewer.is_umpire or not viewer.listing.has_fog:
        return
    store = viewer.server.store
    while True:
        with suppress(StaleRevision):  # the computer may be playing
            viewer.change(partial(_act, text=umpire.LOOK), game=viewer.server.games.open(viewer.id))
            break
    with store.transaction():
        store.seats.put(viewer.id, Seat.with_id(UMPIRE, player=viewer.seat.player))
        store.tokens.issue(Grant(viewer.id, "seat", UMPIRE), viewer.caller.visitor)


def _act(match: Match[Any], text: str) -> None:
    act_as_umpire(match, text)
    give_forced_answers(match)


def _game_for(viewer: Viewer, text: str) -> OpenGame:
    """Rolling back replays the whole log."""
    if text.casefold().split()[:1] != ["back"]:
        return viewer.game
    game = viewer.server.games.open_whole(viewer.id)
    if game.listing.revision != viewer.game.listing.revision:
        raise StaleRevision
    return game


def _pause(viewer: Viewer, change: Change, *, paused: bool) -> OpenGame:
    """It is right at any revision, and must not lose a race with the players."""
    games, verb = viewer.server.games, umpire.PAUSE if paused else umpire.RESUME
    while True:
        game = games.open(viewer.id)
        if not game.listing.clocks:
            raise Refusal(RULE, "umpire.server.no-clocks")
        if game.listing.clocks.paused == paused:
            return game
        with suppress(StaleRevision):
            changed = games.change(game, partial(_act, text=verb), change.receipt, paused=paused)
            viewer.server.opponents.wake(changed.listing)
            return changed


def _require_allowed(viewer: Viewer, text: str | None = None) -> None:
    if standing_of(viewer) is None:
        raise Forbidden("umpire.server.not-the-umpire", RULE)
    if viewer.server.store.campaigns.of_game(viewer.id):  # its roster has no place for the changes
        raise Forbidden("umpire.server.campaign", RULE)
    if viewer.game.listing.wanted:
        raise Refusal("turn", "server.dice-wanted")
    # Whether any other act is refused would depend on what is hidden.
    if text is not None and viewer.viewpoint is not None and not umpire.is_public(text):
        raise Forbidden("umpire.server.in-fog", RULE)
