"""The save format: its schema, exporting a save, and opening one with consistency checks."""

import os.path
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated, Any, TypeAlias

from pydantic import Field

from sangar.core import Dice, Game, InvalidFile, JsonObject, Match
from sangar.core.branching import redacted_copy
from sangar.core.dice import RANDOMNESS, DiceCommitment
from sangar.core.fog import SPECTATOR, Viewer
from sangar.core.match import LONGEST_ORDER, SAVE_FORMAT, most_steps_back
from sangar.core.patches import Patch, agrees, apply, difference, patched
from sangar.core.snapshot import summary_of
from sangar.files.document import DEEPEST, LARGEST_JSON, Document, key_path, parse_json
from sangar.files.reading import read_bytes, start_of
from sangar.files.schema import Schema, require_format, validated, within

_Faces: TypeAlias = Annotated[list[Annotated[int, Field(ge=1, le=6)]], Field(fail_fast=True)]
_Digest: TypeAlias = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
_Path: TypeAlias = Annotated[list[str], Field(min_length=1, max_length=DEEPEST)]
_Patch: TypeAlias = Annotated[list[tuple[_Path, Any] | tuple[_Path]], Field(fail_fast=True)]


class _Roll(Schema):
    purpose: str
    faces: _Faces
    need: int | None
    modifiers: list[tuple[str, int]] = Field(fail_fast=True)


class _Event(Schema):
    code: str
    rule: str | None
    params: JsonObject
    rolls: list[_Roll] = Field(fail_fast=True)


class _Seen(Schema):
    events: list[_Event] = Field(fail_fast=True)
    rolled: int = Field(ge=0)
    patch: _Patch


class _Entry(Schema):
    side: str | None
    order: str = Field(max_length=20 * LONGEST_ORDER)
    """Longer than a typed order, since standing orders may name every piece of a side."""
    dice: _Faces
    events: list[_Event] = Field(fail_fast=True)
    follows: bool
    patch: _Patch
    start: JsonObject | None = None
    seen: dict[str, _Seen] = {}
    """By viewer, under fog of war."""


class _Dice(Schema):
    secret: _Digest | None
    script: _Faces
    rolled: int = Field(ge=0)


class _Position(Schema):
    added: list[tuple[str, JsonObject]] = Field([], fail_fast=True)
    """The side and the entry of each piece that an umpire has added."""
    state: JsonObject
    undoable: list[_Patch]
    dice: _Dice


class _Commitment(Schema):
    commitment: _Digest
    secret: _Digest
    randomness: dict[str, Annotated[str, Field(pattern=RANDOMNESS)]]


class _Save(Schema):
    format: int = Field(ge=1, le=SAVE_FORMAT)
    rules_revision: int = Field(ge=1)
    scenario: JsonObject
    sides: tuple[str, str]
    """The scenario's sides in order, since a JSON tool may reorder a table's keys."""
    position: _Position
    log: list[_Entry] = Field(min_length=1)
    pledge: _Commitment | None = None
    new_dice: bool = False
    """Set in an unfinished game's export, which is given new dice each time it is opened."""
    name: str = ""
    players: dict[str, str] = Field({})
    """The players' names, by side. Only an export has `name` and `players`."""


class _Undo(Schema):
    patch: _Patch


def require_shape(document: Document) -> None:
    """Validate a save's keys and types. Long lists are checked item by item to save memory."""
    name, data = document.name, document.data
    if "format" not in data or len(data.keys() & _Save.model_fields) < 3:
        if "rules_revision" in data:
            require_format(document, SAVE_FORMAT)
        raise InvalidFile.because(name, "file.save.foreign")
    require_format(document, SAVE_FORMAT)
    head = _cut_short(data, "log")
    if isinstance(position := data.get("position"), dict):
        head = head | {"position": _cut_short(position, "undoable")}
    validated(_Save, Document(name, head))
    for n, entry in enumerate(data["log"]):
        if not isinstance(entry, dict):
            raise InvalidFile.because(name, "file.save.patch", key_path(["log", n]))
        with within("log", n):
            validated(_Entry, Document(name, entry))
    if len(data["position"]["undoable"]) >= len(data["log"]):
        raise InvalidFile.because(name, "file.save.undo", "position.undoable")
    for n, patch in enumerate(data["position"]["undoable"]):
        with within("position", "undoable", n):
            validated(_Undo, Document(name, {"patch": patch}))


def _cut_short(table: JsonObject, key: str) -> JsonObject:
    return table | {key: table[key][:1]} if isinstance(table.get(key), list) else table


ReadScenario: TypeAlias = Callable[[Document], Game[Any]]

_SUMMARY_KEYS = {"turn", "to_act", "result", "score", "dice_rolled"}
_MOST_COPIED = 15 * LARGEST_JSON
"""The most keys that the undo patches may copy in all. One step copies 1,100 at most."""
_START_OF_A_SAVE = re.compile(rb'\s*\{\s*"format"\s*:')


class _Patcher:
    """Applies untrusted patches, within a limit on the work that they cause."""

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
    """Parse a save. The size limit applies only to a file that does not start like one."""
    most = LARGEST_JSON
    if os.path.isfile(path) and _START_OF_A_SAVE.match(start_of(path, 100)):  # noqa: PTH113
        most = max(most, path.stat().st_size)
    return parse_json(str(path), read_bytes(path, most), most)


def exported(
    match: Match[Any], commitment: DiceCommitment | None, viewer: Viewer = SPECTATOR
) -> JsonObject:
    """A save that holds nothing hidden from the viewer."""
    if match.to_act is None:
        return match.as_json() | ({"pledge": commitment.as_json()} if commitment else {})
    position = redacted_copy(match, viewer)
    position.dice = Dice(None)
    return position.as_json() | {"new_dice": True}


def game_of_save(document: Document, read_scenario: ReadScenario) -> Game[Any]:
    """The game of a save, after checking the save's shape but not its log."""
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
    states = *match.undoable, match.state
    true = [summary_of(match.game, state, match.dice.rolled) for state in states]
    # Another revision of the rules may give the same position another summary.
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
    """Check the whole log, and return its last `count` summaries. The one before entry 0 is {}."""
    summaries, patcher, first_kept = [JsonObject()], _Patcher(), len(data["log"]) - count
    for n, entry in enumerate(data["log"]):
        before, side, to_act = summaries[-1], entry["side"], summaries[-1].get("to_act")
        if n > first_kept:
            after = patcher.applied(before, entry["patch"])
        else:
            after = before if try_to_apply(summaries.pop(), entry["patch"]) else None
        if after is None or not after.keys() >= _SUMMARY_KEYS:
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
    """Apply a patch in place. Returns False if the patch is damaged."""
    try:
        apply(summary, patch)
    except ValueError:
        return False
    return True


def _rolled_at_the_start(data: JsonObject) -> int:
    """The dice rolled by the end of entry 0. A fork's log starts in the middle of a game."""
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
    except (ValueError, InvalidFile) as error:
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
    """The log with its last patches recomputed from `summaries`, so that later patches fit."""
    kept = len(log) - len(summaries)
    patches = map(difference, [before, *summaries], summaries)
    last = zip(log[kept:], patches, strict=True)
    return [*log[:kept], *(entry | {"patch": patch} for entry, patch in last)]
