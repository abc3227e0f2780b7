"""Finding English in what should be Spanish."""

import re
import tomllib
from functools import cache
from pathlib import Path

from sangar.i18n import catalogue
from sangar.i18n.sentences import PLACEHOLDER
from tests.i18n.sources import PACKAGE

NOT_ENGLISH = tomllib.loads(Path(__file__).with_name("not_english.toml").read_text("utf-8"))
# Names, and what is typed: commands, options, files, addresses and the ids of rules and pieces.
VERBATIM = re.compile(
    r"Over The Top|Avalanche Press|Bush Artillery|\bsangar [a-z]+|\[[\w -]+\]|\([\w-]+\)"
    r"|--?[a-z][\w-]*|\S*[/=_]\S*|\w+\.[a-z]{2,}\b|\S*\d\S*"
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
        *PACKAGE.glob("games/*/campaigns/*.toml"),
    ):
        for n, pair in enumerate(pairs_in(tomllib.loads(path.read_text("utf-8")))):
            found[f"{path.name} {n}"] = pair
    for folder in PACKAGE.glob("games/*/rulebook"):
        books = {path.stem: path.read_text("utf-8") for path in folder.glob("*.md")}
        markup = r"(?s)`.*?`|\{#.*?\}|\]\(.*?\)|</?\w+>"
        found[folder.parent.name] = {k: re.sub(markup, " ", book) for k, book in books.items()}
    return found


@cache
def english_words():
    """Our Spanish has no say in this, or a word that crept into it would count as Spanish."""
    english = words_of(" ".join(pair.get("en", "") for pair in texts().values()))
    return english - set(NOT_ENGLISH["anywhere"].split())


def english_in(text, *codes):
    """The text's English words, except what may be typed in those catalogue entries."""
    typed = (
        words for start, words in NOT_ENGLISH["typed"].items() for c in codes if c.startswith(start)
    )
    return sorted(words_of(text) & english_words() - set(" ".join(typed).split()))


def english_in_spanish(pairs):
    found = {place: english_in(pair["es"], place) for place, pair in pairs.items()}
    return {place: words for place, words in found.items() if words}
