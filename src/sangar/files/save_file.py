"""Saves of any game: exporting one, opening one, and making sure that its parts agree."""

from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, Any, TypeAlias

from pydantic import Field

from sangar.core import Dice, Fault, Game, InvalidFile, JsonObject, Match, Message
from sangar.core.branching import afresh
from sangar.core.match import LONGEST_ORDER, SAVE_FORMAT
from sangar.core.patches import Patch, agrees, patched
from sangar.core.pledge import RANDOMNESS, Pledge
from sangar.files.document import DEEPEST, Document, key_path
from sangar.files.schema import Schema, require_format, validated

ReadScenario: TypeAlias = Callable[[Document], Game[Any]]

_ALWAYS_SUMMED_UP = {"turn", "to_act", "result", "score", "dice_rolled"}

_Face: TypeAlias = Annotated[int, Field(ge=1, le=6)]
_Digest: TypeAlias = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
_Path: TypeAlias = Annotated[list[str], Field(min_length=1, max_length=DEEPEST)]
_Patch: TypeAlias = list[tuple[_Path, Any] | tuple[_Path]]


class _Roll(Schema):
    purpose: str
    faces: list[_Face]
    need: int | None
    modifiers: list[tuple[str, int]]


class _Event(Schema):
    code: str
    rule: str | None
    params: JsonObject
    rolls: list[_Roll]


class _Entry(Schema):
    side: str | None
    order: str = Field(max_length=LONGEST_ORDER)
    dice: list[_Face]
    events: list[_Event]
    follows: bool
    patch: _Patch
    start: JsonObject | None = None


class _Dice(Schema):
    secret: _Digest | None
    script: list[_Face]
    rolled: int = Field(ge=0)


class _Position(Schema):
    state: JsonObject
    undoable: list[_Patch]
    dice: _Dice


class _Pledge(Schema):
    commitment: _Digest
    secret: _Digest
    randomness: dict[str, Annotated[str, Field(pattern=RANDOMNESS)]]


class _Save(Schema):
    format: int = Field(ge=1, le=SAVE_FORMAT)
    rules_revision: int = Field(ge=1)
    scenario: JsonObject
    position: _Position
    log: list[_Entry] = Field(min_length=1)
    pledge: _Pledge | None = None
    new_dice: bool = False
    """An unfinished game's export holds no dice, and is given new ones each time it is opened."""


def exported(match: Match[Any], pledge: Pledge | None) -> JsonObject:
    """A save that anyone who may watch the game may have."""
    if match.to_act is None:
        return match.as_json() | ({"pledge": pledge.as_json()} if pledge else {})
    position = afresh(match)
    position.dice = Dice(None)
    return position.as_json() | {"new_dice": True}


def game_of_save(document: Document, read_scenario: ReadScenario) -> Game[Any]:
    """It checks only that the save has the right shape."""
    return _game(document.name, _shaped(document).scenario, read_scenario)


def read_save(document: Document, read_scenario: ReadScenario) -> Match[Any]:
    name, data, save = document.name, document.data, _shaped(document)
    game = _game(name, save.scenario, read_scenario)
    views = _views(name, [entry["patch"] for entry in data["log"]])
    if len(save.position.undoable) >= len(save.log):
        raise InvalidFile.because(name, "file.save.undo", "position.undoable")
    match = _match(name, game, data)
    faults = [*_log_faults(save, views, game), *_undo_faults(save, match)]
    # A change to the rules may sum the same position up differently.
    if not faults and save.rules_revision == game.revision:
        faults += _disagreements(match, views)
    if faults:
        raise InvalidFile(name, faults[:1])  # the rest usually follow from it
    if save.new_dice:
        match.dice = match.dice._replace(secret=Dice.seeded(None).secret)
    return match


def _shaped(document: Document) -> _Save:
    data = document.data
    if "format" not in data or len(data.keys() & _Save.model_fields) < 3:
        if "rules_revision" in data:
            require_format(document, SAVE_FORMAT)
        raise InvalidFile.because(document.name, "file.save.foreign")
    require_format(document, SAVE_FORMAT)
    return validated(_Save, document)


def _game(name: str, scenario: JsonObject, read: ReadScenario) -> Game[Any]:
    try:
        return read(Document(name, scenario))
    except InvalidFile as error:
        faults = [
            Fault(f"scenario.{place}".rstrip(".") if isinstance(place, str) else place, cause)
            for place, cause in error.faults
        ]
        raise InvalidFile(name, faults) from error


def _views(name: str, patches: Sequence[Patch]) -> list[JsonObject]:
    """The summary after each entry of the log."""
    views: list[JsonObject] = []
    for n, patch in enumerate(patches):
        view = _applied(views[-1] if views else {}, patch)
        if view is None or not view.keys() >= _ALWAYS_SUMMED_UP:
            raise InvalidFile.because(name, "file.save.patch", key_path(["log", n, "patch"]))
        views.append(view)
    return views


def _applied(before: JsonObject, patch: Patch) -> JsonObject | None:
    try:
        return patched(before, patch)
    except (KeyError, TypeError, AttributeError):  # a path that leads through no table
        return None


def _match(name: str, game: Game[Any], data: JsonObject) -> Match[Any]:
    position = data["position"]
    if any(_applied(position["state"], patch) is None for patch in position["undoable"]):
        raise InvalidFile.because(name, "file.save.undo", "position.undoable")
    try:
        if start := data["log"][0].get("start"):
            game.read_state(start)
        return Match.from_json(game, position, data["log"])
    except ValueError as error:
        raise InvalidFile.because(name, "file.save.position", "position") from error


def _log_faults(save: _Save, views: Sequence[JsonObject], game: Game[Any]) -> Iterator[Fault]:
    if save.log[0].side is not None:
        yield Fault("log[1].side", Message("file.save.side"))
    for n, (before, entry) in enumerate(zip(views, save.log[1:], strict=False), 1):
        if entry.side and (entry.side not in game.sides or entry.side != before["to_act"]):
            yield Fault(key_path(["log", n, "side"]), Message("file.save.side"))
    # A fork's log starts in the middle of a game, with dice already rolled.
    dice, earlier = save.position.dice, views[0]["dice_rolled"]
    since = sum(len(entry.dice) for entry in save.log[1:])
    if earlier != dice.rolled - since or (dice.secret is None and dice.rolled > len(dice.script)):
        yield Fault("position.dice", Message("file.save.dice"))


def _undo_faults(save: _Save, match: Match[Any]) -> Iterator[Fault]:
    entries = save.log[len(save.log) - len(match.undoable) :]
    for entry, state in zip(entries, match.undoable, strict=True):
        if entry.dice or not entry.side == match.to_act == match.game.to_act(state):
            yield Fault("position.undoable", Message("file.save.undo"))


def _disagreements(match: Match[Any], views: Sequence[JsonObject]) -> Iterator[Fault]:
    if not agrees(views[-1], match.summary()):
        yield Fault("log", Message("file.save.log"))
    earlier = match.copy()
    while earlier.undoable:
        earlier.undo()
        if not agrees(views[earlier.log.number], earlier.summary()):
            yield Fault("position.undoable", Message("file.save.undo"))
