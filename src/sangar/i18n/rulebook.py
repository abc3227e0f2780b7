"""A game's rulebook, from Markdown that also reads well on GitHub.

    # Over The Top                       the title
    ## Cover <a id="cover"></a>          a section, anchored by its rule id
    [P] [P 4] [R] [O] [C]                where a rule comes from, shown as a badge
    > **Example.** ...                   a worked example
    <details><summary>...</summary>      fine print, up to </details>
    ![alt text](diagrams/cover.svg)\\     a figure, with its caption on the next line

Any other HTML stays text, and nothing gets an inline style, which the pages' policy forbids.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from html import escape
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.anchors import anchors_plugin

from sangar.i18n.catalogue import Language
from sangar.i18n.sentences import Wording

MARK = re.compile(r"\[(?P<letter>[PROC])(?: (?P<number>\d+[a-z]?))?\]")
ORIGINS = {"P": "printed", "R": "reading", "O": "ours", "C": "core"}

_ANCHOR = re.compile(r'<a id="([a-z0-9-]+)">')
_FINE_PRINT = re.compile(r"<details>\s*<summary>[^<]*</summary>\s*|</details>\s*")


class Section(NamedTuple):
    """A heading. `level` is 2 for a chapter and 3 for a part of one."""

    id: str
    title: str
    level: int


@dataclass(frozen=True)
class Rulebook:
    """A rendered rulebook. `html` goes inside `<article class="rulebook">`, and has no title."""

    title: str
    html: str
    contents: list[Section]


@cache
def read_rulebook(folder: Path, language: Language) -> Rulebook:
    """Render the rulebook in `folder`, which holds `en.md`, `es.md` and `diagrams/`."""
    markdown = MarkdownIt("commonmark").enable("table").use(anchors_plugin, max_level=6)
    tokens = markdown.parse((folder / f"{language}.md").read_text("utf-8"))
    _, title, _, *body = tokens
    contents = [_section(*pair) for pair in pairwise(body) if pair[0].type == "heading_open"]
    for opening, inline, closing in zip(body, body[1:], body[2:], strict=False):
        if opening.type == "paragraph_open" and _children(inline)[0].type == "image":
            opening.tag = closing.tag = "figure"
            inline.children = _figure(_children(inline), folder)
    words = Wording(language)
    blocks = [block for token in body for block in _restyled(token, words)]
    return Rulebook(title.content, markdown.renderer.render(blocks, markdown.options, {}), contents)


def _section(opening: Token, inline: Token) -> Section:
    """A heading's section. Its anchor moves onto the heading, so that `:target` highlights it."""
    if anchor := _ANCHOR.search(inline.content):
        opening.attrs["id"] = anchor[1]
    inline.children = [child for child in _children(inline) if child.type != "html_inline"]
    title = MARK.sub("", "".join(child.content for child in inline.children)).strip()
    return Section(str(opening.attrs["id"]), title, int(opening.tag[1]))


def _figure(children: Sequence[Token], folder: Path) -> list[Token]:
    image, *rest = children
    # With its size known, a late image cannot push aside the rule that a link has scrolled to.
    drawing = ElementTree.parse(folder / str(image.attrs["src"])).getroot()
    image.attrs |= {side: drawing.attrib[side] for side in ("width", "height") if drawing.get(side)}
    caption = [token for token in rest if token.type != "hardbreak"]
    return [image, _html("<figcaption>"), *caption, _html("</figcaption>")] if caption else [image]


def _restyled(token: Token, words: Wording) -> list[Token]:
    if alignment := token.attrs.pop("style", None):
        token.attrs["class"] = str(alignment).replace("text-align:", "align-")
    match token.type:
        case "table_open":
            return [_html('<div class="table" tabindex="0">'), token]
        case "table_close":
            return [token, _html("</div>\n")]
        case "html_block" if not _FINE_PRINT.fullmatch(token.content):
            token.content = f"<p>{escape(token.content)}</p>\n"
        case "inline":
            token.children = [_badged(child, words) for child in _children(token)]
    return [token]


def _badged(token: Token, words: Wording) -> Token:
    if token.type not in ("text", "html_inline"):
        return token
    # A number never ends a line without its unit.
    text = re.sub(r"(?<=\d) (?=cm\b|%)", "\N{NO-BREAK SPACE}", escape(token.content))
    return _html(MARK.sub(lambda mark: _badge(mark, words), text))


def _badge(mark: re.Match[str], words: Wording) -> str:
    origin = ORIGINS[mark["letter"]]
    label = words(f"rulebook.origin.{origin}")
    if mark["number"]:
        label = words("rulebook.numbered", origin=label, number=mark["number"])
    return f'<span class="origin origin-{origin}">{escape(label)}</span>'


def _children(inline: Token) -> list[Token]:
    return inline.children or []


def _html(markup: str) -> Token:
    """A token of trusted markup. The book's own inline HTML has another type, and is escaped."""
    return Token("html_block", "", 0, content=markup)
