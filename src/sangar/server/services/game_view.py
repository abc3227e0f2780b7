"""Builds a viewer's view of a game: its position, log and players, and the replay once it ends."""

from typing import Any, cast

from sangar import catalog
from sangar.core import DiceNeeded, Event, Refusal, Roll
from sangar.core.fog import SPECTATOR
from sangar.core.forced_answers import can_take_back
from sangar.core.log import Entry
from sangar.core.umpire import is_umpires
from sangar.i18n import Wording
from sangar.interfaces.payloads import Decision, Summary, Table
from sangar.interfaces.views import BoardView
from sangar.server import payloads
from sangar.server.errors import NotFound
from sangar.server.services.open_games import OpenGame
from sangar.server.services.players import players
from sangar.server.services.team_play import rules_of
from sangar.server.services.viewers import Viewer

TRUTH, SPECTATORS = "truth", "spectator"
"""What a request calls the two logs that are no side's."""


def current_view(viewer: Viewer, since: int) -> payloads.GameView:
    viewer.server.opponents.wake(viewer.game.listing)  # another process may have made the game
    return view(viewer, viewer.game, since)


def is_quick_to_view(viewer: Viewer, since: int) -> bool:
    return viewer.server.games.cache.is_quick_to_view(viewer.id, viewer.viewpoint, since)


def view(viewer: Viewer, game: OpenGame, since: int) -> payloads.GameView:
    """The game for a page that last saw it at the viewer's revision `since`."""
    games, viewpoint = viewer.server.games, viewer.viewpoint
    prefix = games.store.games.log_prefix(viewer.id, viewpoint, since, game.match.log)
    for first in (prefix.next_entry, 0):
        if not game.match.log.reaches(prefix.next_entry):
            game = games.open_further_back(game, first)
            prefix = games.store.games.log_prefix(viewer.id, viewpoint, since, game.match.log)
    match, listing, words = game.match, game.listing.seen_by(viewpoint), viewer.words_at(game)
    decides, new = viewer.decides(game) and not listing.wanted, match.log.since(prefix.next_entry)
    has_other_pieces = _has_grown(viewer, game, since) or (
        viewpoint is None and any(map(is_umpires, new))
    )
    return {
        "run": viewer.server.run,
        "revision": listing.revision,
        "updated": listing.updated,
        "name": listing.title(words),
        "summary": cast(Summary, viewer.known(game).summary),
        "known": prefix.length,
        "entries": _entries(new, viewpoint, words),
        "decision": _decision(viewer, game) if decides else None,
        "can_undo": decides and _can_undo(viewer, game),
        "wanted": _dice_request(viewer, game),
        "report": _report(viewer, game) if match.to_act is None else None,
        "company": players(viewer, game),
        "fog": _fog_status(viewer, game),
        "known_game": known_game(viewer, game) if has_other_pieces else None,
    }


def known_game(viewer: Viewer, game: OpenGame) -> payloads.KnownGame:
    words = viewer.words_at(game)
    layout = _board(game).layout(viewer.known(game).game, words)
    return {"names": words.names, "layout": layout}


def replay(viewer: Viewer, of: str) -> payloads.Replay:
    """A finished game's log as a side or the spectator saw it, or the truth."""
    if viewer.game.match.to_act is not None:
        raise Refusal("turn", "server.not-over")
    game = viewer.server.games.open_whole(viewer.id)
    log, viewpoint = game.match.log.since(), viewpoint_named(game, of)
    moments = [entry.number for entry in log if viewpoint is None or entry.seen_by(viewpoint, None)]
    return {"entries": _entries(log, viewpoint, viewer.words_at(game)), "moments": moments}


def viewpoint_named(game: OpenGame, name: str) -> str | None:
    if name in game.match.game.sides:
        return name
    if name not in (TRUTH, SPECTATORS):
        raise NotFound
    return None if name == TRUTH else SPECTATOR


def _board(game: OpenGame) -> BoardView:
    return catalog.GAMES[game.match.game.id].board


def _has_grown(viewer: Viewer, game: OpenGame, since: int) -> bool:
    views = game.listing.views
    if not views or viewer.viewpoint is None:
        return False
    own = views[viewer.viewpoint]
    return not own.known_game_changed <= since <= own.revision


def _fog_status(viewer: Viewer, game: OpenGame) -> payloads.FogStatus | None:
    if viewer.viewpoint is None:
        return None
    sides = viewer.sides_played(game.listing)
    return {"side": viewer.viewpoint or None, "choices": list(sides) if len(sides) > 1 else []}


def _decision(viewer: Viewer, game: OpenGame) -> Decision:
    command, words = viewer.command(game), viewer.words_at(game)

    def decision() -> Any:
        return _board(game).decision(viewer.fork(game), words)

    # Only the side to act gets one, so the key needs no viewpoint.
    key = "decision", viewer.caller.language, command
    asked = cast(Decision, viewer.server.games.cache.once(game, key, decision))
    return _for_a_commander(asked, game, words) if command else asked


def _for_a_commander(asked: Decision, game: OpenGame, words: Wording) -> Decision:
    """Ending a decision ends only one's own part of it, and no one can hold fire for a partner."""
    asked, sharing = asked.copy(), rules_of(game.match.game).sharing(game.match.state)
    asked.pop("extra", None)
    if "end" in asked and sharing == "together" and len(game.listing.due) > 1:
        asked["end"] = {**asked["end"], "label": words("team.button.done")}
    return asked


def _can_undo(viewer: Viewer, game: OpenGame) -> bool:
    teams = game.listing.teams if viewer.command(game) else None
    is_own = not teams or teams.progress.last == viewer.seat_at(game.listing).id
    return is_own and can_take_back(game.match)


def _report(viewer: Viewer, game: OpenGame) -> Table:
    games = viewer.server.games

    def report() -> Table:
        match = game.match if game.match.log.reaches(0) else games.open_whole(viewer.id).match
        return _board(game).report(match, viewer.words_at(game)).payload()

    return games.cache.once(game, ("report", viewer.caller.language), report)


def _dice_request(viewer: Viewer, game: OpenGame) -> payloads.DiceRequest | None:
    wanted = game.listing.wanted
    if wanted is None or not viewer.throws_the_dice(game):
        return None
    words = viewer.words_at(game)
    request: payloads.DiceRequest = {
        "count": wanted.dice,
        "first": len(game.match.dice.script),
        "purpose": words(wanted.purpose),
        "roller": _roller(game, wanted.order, words),
    }
    if game.match.plan(wanted.order).odds():  # a move may hold a path that is not walked yet
        request["order"] = _board(game).hint(viewer.fork(game), wanted.order, words).text
    return request


def _roller(game: OpenGame, order: str, words: Wording) -> str | None:
    """Whose roll the order stops at."""
    try:
        game.match.copy().order(order)
    except DiceNeeded as needed:
        return words.say(needed.roller) if needed.roller else None
    return None


def _entries(log: list[Entry], viewpoint: str | None, words: Wording) -> list[payloads.LogEntry]:
    seen = log if viewpoint is None else (entry.seen_by(viewpoint, None) for entry in log)
    return [
        {
            "side": entry.side,
            "follows": entry.follows,
            "patch": entry.patch,
            "events": [_event(event, words) for event in entry.events],
        }
        for entry in seen
        if entry
    ]


def _event(event: Event, words: Wording) -> payloads.GameEvent:
    return {
        "code": event.code,
        "params": event.params,
        "rule": event.rule,
        "text": words.say(event),
        "rolls": [_roll(roll, words) for roll in event.rolls],
    }


def _roll(roll: Roll, words: Wording) -> payloads.Roll:
    return {
        "purpose": words(roll.purpose),
        "faces": roll.faces,
        "need": roll.need,
        "modifiers": [words.say(modifier.message()) for modifier in roll.modifiers],
    }
