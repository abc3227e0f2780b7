"""`sangar verify`."""

from pathlib import Path
from typing import Annotated

import typer

from sangar import catalog
from sangar.cli.options import AsJson, Lang, argument, option
from sangar.cli.terminal import Terminal
from sangar.core import InvalidFile
from sangar.files import verification
from sangar.files.saves import read_save_file


def verify(
    ctx: typer.Context,
    saved_game: Annotated[str, argument("saved-game")],
    commitment: Annotated[str | None, option("commitment", "commitment")] = None,
    as_json: AsJson = False,
    lang: Lang = None,
) -> None:
    terminal: Terminal = ctx.obj
    if as_json:
        terminal.reserve_for_json()
    try:
        document = read_save_file(Path(saved_game))
        found = verification.verify(document, catalog.read_scenario, commitment)
    except InvalidFile as error:
        if as_json:
            faults = error.worded(terminal.words).splitlines()
            place = {key: getattr(error, key, None) for key in ("order", "die")}
            terminal.json({"file": saved_game, "valid": False, "faults": faults, **place})
        raise
    _report(terminal, saved_game, found)
    if as_json:
        terminal.json({"file": saved_game, "valid": True, **found._asdict()})


def _report(terminal: Terminal, file: str, found: verification.Verified) -> None:
    words = terminal.words
    terminal.say(words("verify.sound", file=file, orders=found.orders, dice=found.dice), "bold")
    if found.commitment:
        terminal.say(words("verify.pledged", commitment=found.commitment))
    else:
        terminal.say(words("verify.unpledged"))
    for side, randomness in found.randomness.items():
        terminal.say(words("verify.randomness", side=side, randomness=randomness or "–"))
    if found.given_dice:
        terminal.say(words("verify.given", count=found.given_dice))
    if found.umpired:
        terminal.say(words("verify.umpired"))
    if found.branch:
        terminal.say(words("verify.branch"))
