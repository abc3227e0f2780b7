"""The Over The Top rulebook's Markdown, cut up for checking."""

import re
from functools import cache

from sangar.catalog import BOXES

FOLDER = BOXES["over-the-top"].folder / "rulebook"


@cache
def sections(language):
    """The text under each heading, by its anchor."""
    text = (FOLDER / f"{language}.md").read_text("utf-8")
    _, *parts = re.split(r'^##+ .* <a id="(.+)"></a>$', text, flags=re.MULTILINE)
    return dict(zip(parts[::2], parts[1::2], strict=True))


def tables(language, section):
    """Each table's rows of cells, without its header."""
    return [
        [[cell.strip() for cell in row.split("|")[1:-1]] for row in table.splitlines()[2:]]
        for table in re.findall(r"(?:^\|.*\n)+", sections(language)[section], re.MULTILINE)
    ]


def example(language, section):
    return "\n".join(re.findall(r"^> ?(.*)", sections(language)[section], re.MULTILINE))


def numbers(text):
    """The numbers in a text, whichever language's decimal mark they have."""
    plain = re.sub(r"(?<=\d),(?=000)", "", text)
    return [float(n.replace(",", ".")) for n in re.findall(r"\d+(?:[.,]\d+)?", plain)]


def answers(language, section):
    """The numbers that a worked example arrives at, which it prints in bold."""
    return numbers(" ".join(re.findall(r"\*\*(.+?)\*\*", example(language, section))))
