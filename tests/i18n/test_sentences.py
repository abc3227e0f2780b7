"""Messages as sentences."""

from fractions import Fraction

import pytest

from sangar.i18n import Message, Wording, catalogue, sentences

ENGLISH, SPANISH = Wording("en"), Wording("es")


@pytest.fixture
def worded(monkeypatch):
    """A template of the test's own, filled in English and in Spanish."""

    def fill(template, names=None, **params):
        entries = {**catalogue(), "trial": {"en": template, "es": template}}
        monkeypatch.setattr(sentences, "catalogue", lambda: entries)
        return tuple(Wording(language, names or {})("trial", **params) for language in ("en", "es"))

    return fill


@pytest.mark.parametrize(
    ("template", "value", "english", "spanish"),
    [
        ("{x:cm}", 125, "12.5\u00a0cm", "12,5\u00a0cm"),
        ("{x:cm}", 1000, "100\u00a0cm", "100\u00a0cm"),
        ("{x:cm}", 0, "0\u00a0cm", "0\u00a0cm"),
        ("{x:%}", Fraction(5, 12), "42%", "42\u00a0%"),
        ("{x:+}", 1, "+1", "+1"),
        ("{x:+}", -2, "−2", "−2"),
        ("{x:# man|# men}", 1, "1 man", "1 man"),
        ("{x:# man|# men}", 0, "0 men", "0 men"),
        ("{x:# pt.|# pts.}", 1.5, "1.5 pts.", "1,5 pts."),
        ("{x}", Fraction(2, 3), "0.67", "0,67"),
        ("{x}", 500, "500", "500"),
        ("{x:ott.terrain}", "wire", "wire", "alambrada"),
        ("{x}", Message("ott.terrain.mud"), "mud", "barro"),
        ("{x}", {"en": "rifle", "es": "fusil"}, "rifle", "fusil"),
        ("{x}", [], "", ""),
        ("{x}", ["a"], "a", "a"),
        ("{x}", ("a", "b", "c"), "a, b and c", "a, b y c"),
        ("{x:ott.edge}", ["north", "south"], "north and south", "norte y sur"),
    ],
)
def test_a_placeholder_says_how_its_value_reads(worded, template, value, english, spanish):
    assert worded(template, x=value) == (english, spanish)


@pytest.mark.parametrize(
    ("last", "joint"), [("Infantería", "e"), ("hilos", "e"), ("índice", "e"), ("hierro", "y")]
)
def test_spanish_y_becomes_e_before_the_sound_of_i(worded, last, joint):
    assert worded("{x}", x=["Apoyo", last]) == (f"Apoyo and {last}", f"Apoyo {joint} {last}")


@pytest.mark.parametrize(
    ("chance", "shown"),
    [(0, "0%"), (Fraction(1, 1000), "<1%"), (Fraction(999, 1000), ">99%"), (1, "100%")],
)
def test_only_the_impossible_and_the_certain_read_as_such(chance, shown):
    assert ENGLISH.percent(chance) == shown


def test_an_id_reads_as_its_name_or_else_as_itself(worded):
    names = {"piece": {"b1": "The Pals"}}
    assert worded("{a:piece}, {b:piece}", names, a="b1", b="b2")[0] == "The Pals, b2"


def test_a_users_text_is_never_read_as_a_template(worded):
    assert worded("{name} {secret}", name=r"{secret} \1", secret="x")[0] == r"{secret} \1 x"


def test_a_log_from_another_release_still_reads(worded):
    assert SPANISH("no.such.code", unit="b1") == "no.such.code"
    assert worded("{gone} and {here}", here=1)[0] == "{gone} and 1"


def test_a_parameter_may_be_called_code(worded):
    assert worded("{code}", code="7")[0] == "7"


def test_an_authors_text_falls_back_to_the_language_it_has():
    assert SPANISH.text({"en": "Ridge", "es": "Cresta"}) == "Cresta"
    assert SPANISH.text({"en": "Ridge"}) == SPANISH.text("Ridge") == "Ridge"
    assert SPANISH.text({}) == ""


def test_a_message_prints_in_english():
    assert str(Message("match.not-a-die", {"face": 7})) == "A die shows 1 to 6, not 7."
