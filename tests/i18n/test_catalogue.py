"""The catalogues against each other, and against all the code that speaks through them."""

import ast
import re
import tomllib
from collections import defaultdict
from functools import cache

from sangar.i18n import LANGUAGES, catalogue
from sangar.i18n.catalogue import entries, locale_files
from sangar.i18n.sentences import PLACEHOLDER
from tests.i18n.sources import (
    HOLE,
    PACKAGE,
    called_name,
    page_strings,
    page_texts,
    python_strings,
    python_trees,
)

DOTTED = re.compile(r"[a-z][\w-]*\.[\w.*-]*")
FILE_NAME = re.compile(r".*\.(css|csv|html|js|json|md|py|svg|toml|xlsx)")
SPOKEN_IN_A_PAGE = re.compile(r"""\b(?:t|say|words)\(\s*["']([\w.-]+)["']""")


def placeholders(template):
    return {name for name, _ in PLACEHOLDER.findall(template)}


def spoken_in_python(tree):
    for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
        if called_name(call) in ("Message", "words") and call.args:
            yield getattr(call.args[0], "value", None)


@cache
def mentions():
    """Each code or family of codes that the product names, and a file that names it.

    A string counts if it starts as a catalogue's codes do, or if it is handed over to be worded.
    """
    areas = {code.partition(".")[0] for code in catalogue()}
    files = [(p, python_strings(t), {*spoken_in_python(t)}) for p, t in python_trees().items()]
    files += [(p, page_strings(t), SPOKEN_IN_A_PAGE.findall(t)) for p, t in page_texts().items()]
    found = {
        string: str(path.relative_to(PACKAGE))
        for path, strings, spoken in files
        for string in strings
        if DOTTED.fullmatch(string) and not FILE_NAME.fullmatch(string)
        if string in spoken or string.partition(".")[0] in areas
    }
    for code, templates in catalogue().items():
        for _, form in PLACEHOLDER.findall(" ".join(templates.values())):
            if DOTTED.fullmatch(form):
                found[f"{form}.{HOLE}"] = code
    return found


def reached_by(mention, codes):
    """The code itself, or else the members of the family that the mention names."""
    if mention in codes:
        return {mention}
    family = mention if HOLE in mention else f"{mention.rstrip('.')}.{HOLE}"
    pattern = re.compile(re.escape(family).replace(re.escape(HOLE), r"[^.]+"))
    return set(filter(pattern.fullmatch, codes))


def is_too_wide(mention):
    """`ott.*.*` would excuse every unused entry of its area."""
    return mention.partition(".")[2].startswith(f"{HOLE}.{HOLE}")


def test_every_entry_has_english_and_spanish_and_nothing_else():
    assert [code for code, entry in catalogue().items() if set(entry) != set(LANGUAGES)] == []


def test_no_sentence_is_empty():
    assert [code for code, entry in catalogue().items() if not all(entry.values())] == []


def test_both_languages_have_the_same_placeholders():
    differing = {
        code: entry
        for code, entry in catalogue().items()
        if placeholders(entry.get("en", "")) != placeholders(entry.get("es", ""))
    }
    assert differing == {}


def test_no_code_is_defined_in_two_files():
    homes = defaultdict(list)
    for file in locale_files():
        for code, _ in entries(tomllib.loads(file.read_text("utf-8"))):
            homes[code].append(file.name)
    assert {code: files for code, files in homes.items() if len(files) > 1} == {}


def test_every_code_that_the_product_names_exists():
    missing = {
        mention: place
        for mention, place in mentions().items()
        if not reached_by(mention, catalogue())
        and not (mention.endswith(".") and any(c.startswith(mention) for c in catalogue()))
    }
    assert missing == {}


def test_no_entry_is_unused():
    used = [reached_by(m, catalogue()) for m in mentions() if not is_too_wide(m)]
    assert sorted(set(catalogue()).difference(*used)) == []


def test_codes_are_found_in_python_scripts_and_templates():
    python = ast.parse("""words("a.b"); f"a.c.{kind}"; f"<p>{words('a.d')}</p>" """)
    assert {"a.b", "a.c.*", "a.d"} <= set(python_strings(python))
    page = """t("a.b"); t(`a.c.${unit.kind}`); <a title="{{ t('a.d.' ~ id) }}">"""
    assert list(page_strings(page)) == ["a.b", "a.c.*", "a.d."]


def test_a_family_reaches_only_its_own_members():
    codes = {"a.b", "a.c.one", "a.c.two", "a.c.two.more"}
    assert reached_by("a.c.*", codes) == reached_by("a.c.", codes) == {"a.c.one", "a.c.two"}
    assert reached_by("a.c.three", codes) == set()
