"""The umpire's acts. Each is an entry of the log with no side, and replays like any order."""

import re
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias, get_args

from sangar.core.errors import InvalidFile, Refusal
from sangar.core.events import Event
from sangar.core.game import Game, State
from sangar.core.log import Entry
from sangar.core.match import LONGEST_ORDER, Additions, Match
from sangar.core.order_context import OrderContext
from sangar.core.umpiring import ROLLED_BACK, RULE, Field, Forms, is_an_act
from sangar.core.victory import DRAW, Level
from sangar.i18n import LANGUAGES, Message, Wording

PREFIX = "umpire "
"""What the log puts before the text of an act."""
LOOK = "look"
"""The act of a player who becomes the umpire of their own game under fog, and so sees all."""
PAUSE, RESUME = CLOCK_VERBS = "pause", "resume"
"""Only the server has clocks. Here these acts are just noted in the log."""
PUBLIC_VERBS = ("score", "declare")
"""Acts that neither depend on a secret nor show one."""

Past: TypeAlias = Callable[[int], Match[State]]
"""The match as it stood after an entry of its log."""


def forms(match: Match[Any]) -> Forms:
    """Every act, for a form or for help."""
    game = match.game
    results = {side: Message("umpire.result.wins", {"side": side}) for side in game.sides}
    if game.umpire.grading.has_levels:
        results = {
            f"{side} {level}": Message(f"umpire.result.{level}", {"side": side})
            for side in game.sides
            for level in get_args(Level)
        }
    return {
        **game.umpire.forms(match.state),
        "score": (Field.of_sides(game.sides), Field("number")),
        "back": (Field("moment"),),
        "declare": (Field("result", results | {DRAW: Message("umpire.result.draw")}),),
    }


def act(match: Match[State], text: str, past: Past[State]) -> Sequence[Event]:
    """Carries out an act. After a `Refusal` nothing has changed."""
    if match.to_act is None:  # it has shown its dice and its secrets
        raise Refusal(RULE, "match.over")
    if len(text) > LONGEST_ORDER:
        raise Refusal("notation", "match.order-too-long", most=LONGEST_ORDER)
    words, context = text.casefold().split(), OrderContext(match.dice)
    game, state, additions = match.game, match.state, match.additions
    if (moment := moment_in(PREFIX + " ".join(words))) is not None:
        then = _go_back(match, moment, past, context)
        game, state, additions = then.game, then.state, then.additions
    elif words[:1] == ["add"]:
        game, additions = _with_piece(match, words)
        state = game.umpire.adopted(state)
    after = game.draft(state)
    game.umpire.note_umpire(after)
    if moment is None:
        _change(game, after, words, context)
    if game.fog:
        game.fog.observe(after)
        game.fog.announce(state, after, context)
    _require_possible(game, after)
    match.record(after, context, None, PREFIX + " ".join(words), follows=False, game=game)
    match.additions = additions
    return context.events


def moment_in(text: str) -> int | None:
    """Where an entry goes back to, if it is the umpire's rolling back."""
    found = re.fullmatch(f"{PREFIX}back ([0-9]{{1,9}})", text)
    return int(found[1]) if found else None


def is_public(text: str) -> bool:
    return text.casefold().split()[:1] in ([verb] for verb in PUBLIC_VERBS)


def is_umpires(entry: Entry) -> bool:
    return any(map(is_an_act, entry.events[:1]))


def _go_back(
    match: Match[State], moment: int, past: Past[State], context: OrderContext
) -> Match[State]:
    if moment >= match.log.number:
        raise Refusal(RULE, "umpire.refusal.not-past", last=match.log.number - 1)
    entries = match.log.since()[1 : moment + 1]
    seen = {
        viewer: sum(entry.seen_by(viewer, None) is not None for entry in entries)
        for viewer in match.log.seen or ()
    }
    context.emit(RULE, ROLLED_BACK, moment=moment, seen=seen)
    return past(moment)


def _with_piece(match: Match[State], words: Sequence[str]) -> tuple[Game[State], Additions[State]]:
    earlier = match.additions.pieces if match.additions else ()
    pieces = (*earlier, match.game.umpire.addition(match.state, words))
    try:
        return match.opening.umpire.with_pieces(pieces), Additions(match.opening, pieces)
    except InvalidFile as error:
        raise Refusal(RULE, "umpire.refusal.cannot-add", why=error.message) from error


def _change(game: Game[State], state: State, words: Sequence[str], context: OrderContext) -> None:
    sides = {side.casefold(): side for side in game.sides}
    match words:
        case ["score", side, points] if side in sides and re.fullmatch("[+-]?[0-9]{1,4}", points):
            reason = {language: Wording(language)("umpire.title") for language in LANGUAGES}
            game.umpire.award(state, sides[side], int(points), reason)
            context.emit(RULE, "umpire.event.score", side=sides[side], points=int(points))
        case ["declare", "draw"]:
            game.umpire.declare(state, DRAW, None)
            context.emit(RULE, "umpire.event.draw")
        case ["declare", side, *rest] if side in sides and rest in ([], ["minor"], ["major"]):
            level = game.umpire.grading.level("minor" if rest == ["minor"] else "major")
            game.umpire.declare(state, sides[side], level)
            context.emit(RULE, "umpire.event.wins", side=sides[side])
        case ["score" | "declare" | "back" as verb, *_]:
            usage = Message(f"umpire.usage.{verb}", {"sides": " | ".join(game.sides)})
            raise Refusal("notation", "umpire.refusal.usage", usage=usage)
        case [verb] if verb in (LOOK, *CLOCK_VERBS):
            context.emit(RULE, f"umpire.event.{verb}")
        case [verb, *_] if verb in game.umpire.forms(state):
            game.umpire.edit(state, words, context)
        case _:
            known = [*game.umpire.forms(state), "score", "back", "declare"]
            raise Refusal("notation", "umpire.refusal.unknown", known=known)


def _require_possible(game: Game[State], state: State) -> None:
    """A position that a save could not hold is one from which play could not go on."""
    try:
        game.read_state(game.write_state(state))
    except ValueError as error:
        raise Refusal(RULE, "umpire.refusal.impossible") from error
