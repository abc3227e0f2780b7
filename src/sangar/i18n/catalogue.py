"""The catalogue: every sentence by its code, with its two languages side by side."""

from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, Literal, TypeAlias

import tomli

Language: TypeAlias = Literal["en", "es"]
LANGUAGES: tuple[Language, ...] = ("en", "es")

Text: TypeAlias = str | Mapping[Language, str]
"""What a scenario's author wrote: one string for all readers, or one for each language."""

PACKAGE = Path(__file__).parent.parent


def locale_files() -> list[Path]:
    """The shared locale files, and those of each game."""
    return sorted([*PACKAGE.glob("i18n/locales/*.toml"), *PACKAGE.glob("games/*/locales/*.toml")])


@cache
def catalogue() -> Mapping[str, Mapping[str, str]]:
    """Templates by code, then by language."""
    return {
        code: templates
        for file in locale_files()
        for code, templates in entries(tomli.loads(file.read_text("utf-8")))
    }


def entries(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Mapping[str, str]]]:
    if templates := {key: value for key, value in table.items() if isinstance(value, str)}:
        yield prefix.rstrip("."), templates
    for key, value in table.items():
        if isinstance(value, dict):
            yield from entries(value, f"{prefix}{key}.")
