"""Declaring a command's options, with their help in the catalogue."""

from pathlib import Path
from typing import Annotated, Any

import typer

from sangar.i18n import Language


def as_path(text: str | None) -> Path | None:
    """Paths are taken as text, or typer would call an unreadable file bad usage."""
    return None if text is None else Path(text)


def option(name: str, value: str | None = None, **limits: Any) -> Any:
    """Its help is the catalogue's `cli.option.<name>`, and its value is `cli.value.<value>`."""
    metavar = value and f"cli.value.{value}"
    return typer.Option(f"--{name}", help=f"cli.option.{name}", metavar=metavar, **limits)


def argument(name: str) -> Any:
    return typer.Argument(help=f"cli.option.{name}", metavar=f"cli.value.{name}")


# `choose_language` has read --lang already. Declaring it checks its value and lists it in the help.
Lang = Annotated[Language | None, option("lang", "lang")]
AsJson = Annotated[bool, option("json")]
