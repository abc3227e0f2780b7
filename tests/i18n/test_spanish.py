"""No English where Spanish was asked for. `tests/browser/test_phone.py` reads what scripts draw."""

import html
import re
from contextlib import closing

import pytest

from sangar import cli
from sangar.i18n import catalogue
from sangar.server.store import Store
from tests.i18n.english import english_in, english_in_spanish, texts
from tests.printing.reading import pages_of
from tests.serving import owner_client

PAGES = ["/", "/new/raid", "/new/girba", "/print/girba", "/odds", "/workshop", "/join", "/games/0"]
PAGES += ["/campaigns/new/compass", "/campaigns/new/western-front", "/campaigns/0"]
COMMANDS = [code.rpartition(".")[2] for code in catalogue() if code.startswith("cli.command.")]
OPTIONS = [code for code in catalogue() if code.startswith("cli.option.")]


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with (
        closing(Store(tmp_path_factory.mktemp("data"))) as store,
        owner_client(store) as client,
    ):
        yield client


def read(client, address, language):
    """The page's text, with its labels and tooltips."""
    page = client.get(address, headers={"Accept-Language": language}).text
    page = re.sub(r"(?s)<script.*?</script>", "", page)
    labels = re.findall(r'(?:alt|aria-label|placeholder|title)="(.*?)"', page)
    return html.unescape(" ".join([re.sub(r"<[^>]*>", " ", page), *labels]))


def test_english_is_noticed_even_a_word_of_it():
    assert english_in("Pulsa Start para empezar the batalla.") == ["start", "the"]
    assert english_in("Pulsa «Empezar la batalla», o usa --save con game.json.") == []


def test_no_spanish_text_holds_english():
    assert english_in_spanish(texts()) == {}, "Translate it, or add it to not_english.toml."


def test_a_word_of_the_notation_is_english_outside_the_notation():
    crept_in = {"ak.usage.fire": {"es": "fire HEX"}, "page.hint": {"es": "Pulsa fire y tira."}}
    assert english_in_spanish(texts() | crept_in)["page.hint"] == ["fire"]
    assert "ak.usage.fire" not in english_in_spanish(crept_in)


@pytest.mark.parametrize("address", PAGES)
def test_a_page_is_all_in_spanish(client, address):
    assert english_in(read(client, address, "es")) == []
    assert english_in(read(client, address, "en"))


@pytest.mark.parametrize("command", sorted(set(COMMANDS) - {"sangar"}))
def test_a_commands_help_and_usage_errors_are_in_spanish(command, capsys):
    for option in ("--help", "--zz"):
        cli.run([command, option, "--lang", "es"])
        said = " ".join(capsys.readouterr())
        assert "--help" in said
        assert set(english_in(said, *OPTIONS)) <= {*COMMANDS}


@pytest.mark.parametrize("scenario", ["raid", "girba"])
def test_print_is_in_spanish(scenario, tmp_path):
    file = tmp_path / "out.pdf"
    options = ["--parts", "roster,aid", "--out", str(file), "--lang", "es"]
    assert cli.run(["print", scenario, *options]) == 0
    text = " ".join(page.text for page in pages_of(file.read_bytes()))
    assert "Hoja de ayuda" in text
    assert english_in(text, "print.ak.column.anti-tank") == []
