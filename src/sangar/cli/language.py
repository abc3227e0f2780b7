"""Which language to speak."""

import locale
import os
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise, takewhile

from sangar.i18n import LANGUAGES, Language


def choose_language(arguments: Sequence[str]) -> Language:
    """`--lang` is read ahead of the parser, whose help and errors need it."""
    options = takewhile(lambda argument: argument != "--", arguments)
    parts = [part for option in options for part in option.split("=", 1)]
    asked = [value for name, value in pairwise(parts) if name == "--lang"]
    for name in (*reversed(asked), *_system_languages()):
        for language in LANGUAGES:
            if name == language:
                return language
    return "en"


def _system_languages() -> list[str]:
    """In order of preference, as gettext reads them."""
    named = next(filter(None, map(os.getenv, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if not named:
        with suppress(ValueError):
            # Windows sets none of those, and says "Spanish_Spain".
            named = locale.normalize((locale.getlocale()[0] or "").partition("_")[0])
    if named.partition(".")[0] in ("C", "POSIX"):
        return []
    names = [*os.getenv("LANGUAGE", "").split(":"), named]
    return [name[:3].rstrip("_-.@").lower() for name in names]
