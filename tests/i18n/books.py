"""The rulebooks' Markdown, cut up for checking."""

import re
from functools import cache

import pytest

from sangar.catalog import GAMES
from sangar.i18n import LANGUAGES

in_each_language = pytest.mark.parametrize("language", LANGUAGES)


class Book:
    def __init__(self, game):
        self.game = game
        self.folder = GAMES[game].folder / "rulebook"
        self.diagrams = sorted((self.folder / "diagrams").glob("*.svg"))

    def sections(self, language):
        """The text under each heading, by its anchor."""
        return _sections(self.folder / f"{language}.md")

    def tables(self, language, section, header=False):
        """Each table's rows of cells."""
        text = self.sections(language)[section]
        return [
            [[cell.strip() for cell in row.split("|")[1:-1]] for row in [top] * header + rows]
            for top, _, *rows in map(str.splitlines, re.findall(r"(?m)(?:^\|.*\n)+", text))
        ]

    def example(self, language, section):
        return "\n".join(re.findall(r"(?m)^> ?(.*)", self.sections(language)[section]))

    def typed_orders(self, language):
        return self.example(language, "notation").split("```")[1].strip().splitlines()

    def assert_example_gives(self, section, *values):
        """A worked example prints in bold the numbers that it arrives at."""
        for language in LANGUAGES:
            bold = re.findall(r"\*\*(.+?)\*\*", self.example(language, section))
            found = numbers(" ".join(bold))
            assert found == list(values), f"{language} has {found}, and the referee {values}"


@cache
def _sections(path):
    _, *parts = re.split(r'(?m)^##+ .* <a id="(.+)"></a>$', path.read_text("utf-8"))
    return dict(zip(parts[::2], parts[1::2], strict=True))


def numbers(text):
    """The numbers in a text, whichever language's decimal mark they have."""
    plain = re.sub(r"(?<=\d),(?=000)", "", text)
    return [float(n.replace(",", ".")) for n in re.findall(r"\d+(?:[.,]\d+)?", plain)]


OVER_THE_TOP, AFRIKA_KORPS = Book("over-the-top"), Book("afrika-korps")
