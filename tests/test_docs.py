"""The examples in the manual run, and its links lead somewhere."""

import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

import sangar

ROOT = Path(__file__).parent.parent
PAGES = [*sorted(ROOT.glob("README*.md")), *sorted((ROOT / "docs").rglob("*.md"))]
API = ROOT / "docs" / "api.md"


def tokens(page):
    blocks = MarkdownIt().enable("table").parse(page.read_text("utf-8"))
    return [token for block in blocks for token in (block, *(block.children or ()))]


def examples(page):
    return [token for token in tokens(page) if token.type == "fence" and token.info == "python"]


def links(page):
    for token in tokens(page):
        if token.type in ("html_block", "html_inline"):
            yield from re.findall(r'(?:href|src)="([^"]*)"', token.content)
        elif target := token.attrGet("href") or token.attrGet("src"):
            yield target


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize(
    "page", [*filter(examples, PAGES)], ids=lambda page: str(page.relative_to(ROOT))
)
def test_a_page_s_examples_run_in_order(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for example in examples(page):
        padding = "\n" * (example.map[0] + 1)  # so that a traceback gives the page's own line
        exec(compile(padding + example.content, page, "exec"), names)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_relative_links_lead_somewhere(page):
    for link in map(urlsplit, links(page)):
        if not link.scheme:
            target = page.parent / unquote(link.path) if link.path else page
            assert target.exists()
            assert not link.fragment or unquote(link.fragment) in anchors(target)


def test_the_api_page_names_exactly_what_the_package_exports():
    named = re.findall(r"^\| `sangar\.(\w+)", API.read_text("utf-8"), re.MULTILINE)
    assert sorted(named) == sorted(sangar.__all__)
