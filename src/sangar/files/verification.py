"""Checking a save against the rules and against its own dice, by playing it again."""

import json
from collections import defaultdict
from collections.abc import Iterator
from itertools import zip_longest
from operator import itemgetter
from typing import Any, NamedTuple

from sangar.core import Dice, DiceNeeded, Game, InvalidFile, JsonObject, Match, Message, Refusal
from sangar.core.branching import replay
from sangar.core.dice import DiceCommitment
from sangar.core.fog import Viewer
from sangar.core.log import Entry
from sangar.core.patches import Patch, agrees
from sangar.core.umpire import is_umpires
from sangar.files.document import Document
from sangar.files.saves import ReadScenario, game_of_save, match_of_save, try_to_apply
from sangar.files.user_text import quoted


class Verified(NamedTuple):
    orders: int
    dice: int
    given_dice: int
    """Dice that were typed in, scripted, or rolled before a branch. They cannot be verified."""
    finished: bool
    branch: bool
    commitment: str | None
    randomness: dict[str, str]
    umpired: bool


class AlteredSave(InvalidFile):
    """A save that does not replay. `order` and `die` are the numbers of the first wrong ones."""

    order: int | None = None
    die: int | None = None


def verify(document: Document, read: ReadScenario, commitment: str | None = None) -> Verified:
    """Replay a save. `commitment` is the dice commitment that a player noted before the game."""
    return verified_match(document, read, commitment)[1]


def verified_match(
    document: Document, read: ReadScenario, commitment: str | None = None
) -> tuple[Match[Any], Verified]:
    """Replay a save, and return the opened match with the result."""
    game, save = game_of_save(document, read), document.data
    pledge = _dice_commitment(document, commitment)
    try:
        match = _Replay(document, game, pledge).replayed()
    except AlteredSave as error:
        if save["rules_revision"] == game.revision:
            raise
        revisions = {"then": save["rules_revision"], "now": game.revision}
        note = InvalidFile.because(document.name, "verify.other-rules", **revisions)
        error.faults += note.faults
        raise
    opened = match_of_save(document, game)
    same_pieces = opened.game.document == match.game.document
    if not same_pieces or game.write_state(opened.state) != game.write_state(match.state):
        raise InvalidFile.because(document.name, "verify.position", "position")
    entries = match.log.since()
    return opened, Verified(
        match.log.number,
        sum(len(entry.dice) for entry in entries),
        min(len(match.dice.script), match.dice.rolled),
        match.to_act is None,
        entries[0].write_start is not None,
        pledge.commitment if pledge else None,
        dict(pledge.randomness) if pledge else {},
        any(map(is_umpires, entries)) or match.summary().get("umpired", False),
    )


def _dice_commitment(document: Document, noted: str | None) -> DiceCommitment | None:
    saved = document.data.get("pledge")
    if noted and not (saved and saved["commitment"] == "".join(noted.lower().split())):
        raise InvalidFile.because(document.name, "verify.commitment")
    if not saved:
        return None
    pledge = DiceCommitment.from_json(saved)
    if pledge.commitment != saved["commitment"]:
        raise InvalidFile.because(document.name, "verify.secret", "pledge.secret")
    if document.data["log"][0].get("start"):
        raise InvalidFile.because(document.name, "verify.start", "log[1].start")
    return pledge


class _Replay:
    def __init__(self, document: Document, game: Game[Any], pledge: DiceCommitment | None) -> None:
        self._name = document.name
        self._game = game
        self._saved: list[JsonObject] = document.data["log"]
        self._entries = [Entry.from_json(entry, None, n) for n, entry in enumerate(self._saved)]
        # With a commitment, the dice come from it alone.
        self._dice = pledge.dice() if pledge else _dice_of(document.data, self._entries[0])

    def replayed(self) -> Match[Any]:
        matches = replay(self._game, self._entries, self._dice)
        summaries = defaultdict[Viewer | None, JsonObject](JsonObject)
        for entry, saved in zip(self._entries, self._saved, strict=True):
            match = self._next(matches, entry)
            self._compare_dice(entry, match)
            again = json.loads(json.dumps(match.log.as_json()))
            if saved["side"] != again["side"] or not _same(saved, again, summaries, match, None):
                raise self._altered(entry, "verify.outcome")
            seen, seen_again = saved.get("seen", {}), again.get("seen", {})
            if seen.keys() != seen_again.keys() or not all(
                told["rolled"] == seen_again[viewer]["rolled"]
                and _same(told, seen_again[viewer], summaries, match, viewer)
                for viewer, told in seen.items()
            ):
                raise self._altered(entry, "verify.seen")
        return match

    def _next(self, matches: Iterator[Match[Any]], entry: Entry) -> Match[Any]:
        try:
            return next(matches)
        except Refusal as refusal:
            raise self._altered(entry, "verify.illegal", why=refusal.message) from refusal
        except (DiceNeeded, ValueError) as error:
            raise self._altered(entry, "verify.outcome") from error

    def _compare_dice(self, entry: Entry, match: Match[Any]) -> None:
        """Check both records of each die: in the entry's `dice`, and in its events."""
        true = match.log.dice
        told = [face for event in entry.events for roll in event.rolls for face in roll.faces]
        if len(entry.dice) != len(true):
            raise self._altered(entry, "verify.outcome")
        pairs = zip_longest(true, entry.dice, told[: len(true)])
        for die, (face, *shown) in enumerate(pairs, match.dice.rolled - len(true)):
            for wrong in (other for other in shown if other not in (face, None)):
                error = self._altered(entry, "verify.die", die=die, shown=wrong, face=face)
                error.die = die
                raise error

    def _altered(self, entry: Entry, code: str, **params: object) -> AlteredSave:
        code_of_place = "verify.order" if entry.number else "verify.opening"
        place = Message(code_of_place, {"number": entry.number, "order": quoted(entry.order)})
        error = AlteredSave(
            self._name, InvalidFile.because(self._name, code, place, **params).faults
        )
        error.order = entry.number
        return error


def _same(
    saved: JsonObject,
    again: JsonObject,
    summaries: dict[Viewer | None, JsonObject],
    match: Match[Any],
    viewer: Viewer | None,
) -> bool:
    """Whether an entry of one log replayed as saved. It patches that log's running summary."""
    if saved["events"] != again["events"] or not try_to_apply(summaries[viewer], saved["patch"]):
        return False
    # The same patch keeps two summaries in agreement, and costs far less to compare.
    alike = _in_order(saved["patch"]) == _in_order(again["patch"])
    return alike or agrees(summaries[viewer], match.summary(viewer))


def _in_order(patch: Patch) -> Patch:
    return sorted(patch, key=itemgetter(0))


def _dice_of(save: JsonObject, opening: Entry) -> Dice:
    dice = save["position"]["dice"]
    since = sum(len(entry["dice"]) for entry in save["log"])
    rolled = max(dice["rolled"] - since, 0) if opening.write_start else 0
    return Dice(dice["secret"] and bytes.fromhex(dice["secret"]), tuple(dice["script"]), rolled)
