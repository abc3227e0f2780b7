"""Finding English in what should be Spanish."""

import re
import tomllib
from functools import cache

from sangar.i18n import catalogue
from sangar.i18n.sentences import PLACEHOLDER
from tests.i18n.sources import PACKAGE

# These count even if they have crept into a Spanish text of ours.
SMALL_WORDS = set(
    "an and are be can cannot for from have in is it its must not of on or that the this was "  # noqa: SIM905
    "were which will you your".split()
)
# Names, and what is typed: commands, options, files, addresses and the ids of rules and pieces.
VERBATIM = re.compile(
    r"Over The Top|\[[\w -]+\]|\([\w-]+\)|--?[a-z][\w-]*|\S*[/=_]\S*|\w+\.[a-z]{2,}\b|\S*\d\S*"
)


def words_of(text):
    return set(re.findall(r"[^\W\d_]{2,}", VERBATIM.sub(" ", text).lower()))


def plain(template):
    """Without its placeholders, but with their singulars and plurals."""
    return PLACEHOLDER.sub(lambda found: found[2] if "|" in (found[2] or "") else " ", template)


def pairs_in(data):
    if isinstance(data, dict) and isinstance(data.get("en"), str):
        yield data
    elif isinstance(data, dict | list):
        for part in data.values() if isinstance(data, dict) else data:
            yield from pairs_in(part)


@cache
def texts():
    """Everything that we wrote in both languages, by where it stands."""
    found = {
        code: {language: plain(template) for language, template in entry.items()}
        for code, entry in catalogue().items()
    }
    for path in (
        *PACKAGE.glob("games/*/scenarios/*.toml"),
        *PACKAGE.glob("games/*/lessons/*.toml"),
    ):
        for n, pair in enumerate(pairs_in(tomllib.loads(path.read_text("utf-8")))):
            found[f"{path.name} {n}"] = pair
    for folder in PACKAGE.glob("games/*/rulebook"):
        books = {path.stem: path.read_text("utf-8") for path in folder.glob("*.md")}
        markup = r"(?s)`.*?`|\{#.*?\}|\]\(.*?\)"
        found[folder.parent.name] = {k: re.sub(markup, " ", book) for k, book in books.items()}
    return found


@cache
def english_words():
    english, spanish = (
        words_of(" ".join(pair.get(language, "") for pair in texts().values()))
        for language in ("en", "es")
    )
    return english - spanish | SMALL_WORDS


def english_in(text):
    return sorted(words_of(text) & english_words())
