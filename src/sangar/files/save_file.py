"""Saves of any game: exporting one, opening one, and making sure that its parts agree."""

import os.path
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeAlias

from sangar.core import Dice, Game, InvalidFile, JsonObject, Match
from sangar.core.branching import redacted_copy
from sangar.core.dice import DiceCommitment
from sangar.core.fog import SPECTATOR, Viewer
from sangar.core.match import most_steps_back
from sangar.core.patches import Patch, agrees, apply, difference, patched
from sangar.core.snapshot import summary_of
from sangar.files.content import read_bytes, start_of
from sangar.files.document import LARGEST_JSON, Document, key_path, parse_json
from sangar.files.save_schema import require_shape
from sangar.files.schema import within

ReadScenario: TypeAlias = Callable[[Document], Game[Any]]

_ALWAYS_SUMMED_UP = {"turn", "to_act", "result", "score", "dice_rolled"}
_MOST_COPIED = 15 * LARGEST_JSON
"""Keys, over the steps that can be undone. Each copies a table of 1,100 at most."""
_START_OF_A_SAVE = re.compile(rb'\s*\{\s*"format"\s*:')


class _Patcher:
    """For patches that may be damaged, or made to take for ever."""

    def __init__(self) -> None:
        self._left = _MOST_COPIED

    def applied(self, before: JsonObject, patch: Patch) -> JsonObject | None:
        for step in patch:
            table: Any = before
            for key in step[0]:
                if not isinstance(table, dict) or self._left < 0:
                    return None
                self._left -= len(table)
                table = table.get(key)
            before = patched(before, [step])
        return before


def read_save_file(path: Path) -> Document:
    """A game may be of any length, so only a file that does not start as a save has a limit."""
    most = LARGEST_JSON
    if os.path.isfile(path) and _START_OF_A_SAVE.match(start_of(path, 100)):  # noqa: PTH113
        most = max(most, path.stat().st_size)
    return parse_json(str(path), read_bytes(path, most), most)


def exported(
    match: Match[Any], pledge: DiceCommitment | None, viewer: Viewer = SPECTATOR
) -> JsonObject:
    """A save that holds nothing hidden from the viewer."""
    if match.to_act is None:
        return match.as_json() | ({"pledge": pledge.as_json()} if pledge else {})
    position = redacted_copy(match, viewer)
    position.dice = Dice(None)
    return position.as_json() | {"new_dice": True}


def game_of_save(document: Document, read_scenario: ReadScenario) -> Game[Any]:
    """It checks only that the save has the right shape."""
    require_shape(document)
    scenario, order = document.data["scenario"], document.data["sides"]
    if isinstance(sides := scenario.get("sides"), dict):
        if sides.keys() != set(order):
            raise InvalidFile.because(document.name, "file.save.sides", "sides")
        scenario = scenario | {"sides": {side: sides[side] for side in order}}
    with within("scenario"):
        game = read_scenario(Document(document.name, scenario))
    return game.under(document.data["rules_revision"])


def read_save(document: Document, read_scenario: ReadScenario) -> Match[Any]:
    return match_of_save(document, game_of_save(document, read_scenario))


def match_of_save(document: Document, game: Game[Any]) -> Match[Any]:
    name, data = document.name, document.data
    position = _with_bounded_undo(data["position"])
    logged = _last_summaries(name, data, game, len(position["undoable"]) + 2)
    match = _match(name, game, position, data["log"])
    _check_undo(name, match)
    true = [summary_of(game, state, match.dice.rolled) for state in (*match.undoable, match.state)]
    # A change to the rules may sum the same position up differently.
    if data["rules_revision"] == game.revision:
        if not agrees(logged[-1], true[-1]):
            raise InvalidFile.because(name, "file.save.log", "log")
        if not all(map(agrees, logged[1:], true)):
            raise InvalidFile.because(name, "file.save.undo", "position.undoable")
    if logged[1:] != true:
        match = Match.from_json(game, position, _ending_in(true, data["log"], logged[0]))
    if data.get("new_dice"):
        match.dice = match.dice._replace(secret=Dice.seeded(None).secret)
    return match


def _with_bounded_undo(position: JsonObject) -> JsonObject:
    return position | {"undoable": position["undoable"][-most_steps_back(position["state"]) :]}


def _last_summaries(name: str, data: JsonObject, game: Game[Any], count: int) -> list[JsonObject]:
    """As the log has them, once it is known to hold together. Before its start is an empty one."""
    summaries, patcher, first_kept = [JsonObject()], _Patcher(), len(data["log"]) - count
    for n, entry in enumerate(data["log"]):
        before, side, to_act = summaries[-1], entry["side"], summaries[-1].get("to_act")
        if n > first_kept:
            after = patcher.applied(before, entry["patch"])
        else:
            after = before if try_to_apply(summaries.pop(), entry["patch"]) else None
        if after is None or not after.keys() >= _ALWAYS_SUMMED_UP:
            raise InvalidFile.because(name, "file.save.patch", key_path(["log", n, "patch"]))
        if side is not None and (side not in game.sides or side != to_act):
            raise InvalidFile.because(name, "file.save.side", key_path(["log", n, "side"]))
        if entry.get("seen", {}).keys() != ({*game.sides, SPECTATOR} if game.fog else set()):
            raise InvalidFile.because(name, "file.save.patch", key_path(["log", n, "seen"]))
        if n == 0 and after["dice_rolled"] != _rolled_at_the_start(data):
            raise InvalidFile.because(name, "file.save.dice", "position.dice")
        summaries.append(after)
    return summaries


def try_to_apply(summary: JsonObject, patch: Patch) -> bool:
    """In place. False for a damaged patch."""
    try:
        apply(summary, patch)
    except ValueError:
        return False
    return True


def _rolled_at_the_start(data: JsonObject) -> int:
    """A fork's log starts in the middle of a game, with dice already rolled."""
    rolled: int = data["position"]["dice"]["rolled"]
    return rolled - sum(len(entry["dice"]) for entry in data["log"][1:])


def _match(name: str, game: Game[Any], position: JsonObject, log: list[JsonObject]) -> Match[Any]:
    dice, patcher = position["dice"], _Patcher()
    if dice["secret"] is None and dice["rolled"] > len(dice["script"]):
        raise InvalidFile.because(name, "file.save.dice", "position.dice")
    if any(patcher.applied(position["state"], patch) is None for patch in position["undoable"]):
        raise InvalidFile.because(name, "file.save.undo", "position.undoable")
    place = "log[1].start"
    try:
        if (start := log[0].get("start")) is not None:
            game.read_state(start)
        place = "position"
        return Match.from_json(game, position, log)
    except ValueError as error:
        raise InvalidFile.because(name, "file.save.position", place) from error


def _check_undo(name: str, match: Match[Any]) -> None:
    entries = match.log.since(match.log.number + 1 - len(match.undoable))
    for entry, state in zip(entries, match.undoable, strict=True):
        acting = match.game.to_act(state)
        if (
            entry.dice
            or acting != match.to_act
            or not (entry.side == acting or (entry.side is None and entry.follows))
        ):
            raise InvalidFile.because(name, "file.save.undo", "position.undoable")


def _ending_in(
    summaries: Sequence[JsonObject], log: list[JsonObject], before: JsonObject
) -> list[JsonObject]:
    """The log with its last patches made anew, so that those of orders to come will fit it."""
    kept = len(log) - len(summaries)
    patches = map(difference, [before, *summaries], summaries)
    last = zip(log[kept:], patches, strict=True)
    return [*log[:kept], *(entry | {"patch": patch} for entry, patch in last)]
