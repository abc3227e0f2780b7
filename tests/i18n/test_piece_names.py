"""What players call the pieces of both games, alone and in sentences."""

import pytest

from sangar import catalog
from sangar.i18n import LANGUAGES, Wording
from sangar.i18n.piece_names import Nameless, piece_names
from tests.games.afrika_korps.desert import desert

SIDES = {"a": "Italy", "b": "Britain"}


def named(pieces, language="en", unseen=()):
    return piece_names(pieces, Wording(language), sides=SIDES, unseen=unseen)


def trucks(ids):
    return [Nameless(str(id), "a", "truck", "italian") for id in ids]


@pytest.mark.parametrize("scenario", ["medauuar", "halfaya", "cambrai", "moreuil-wood"])
def test_no_two_pieces_of_a_side_share_a_name_nor_any_two_a_phrase(scenario):
    match = catalog.start(scenario, seed=0)
    summary = match.summary()
    pieces = summary.get("pieces") or summary["units"]
    for language in LANGUAGES:
        names = catalog.wording_for(match.game, Wording(language)).names
        assert len({(pieces[id]["side"], name) for id, name in names["piece"].items()}) == len(
            pieces
        )
        assert len(set(names["the-piece"].values())) == len(pieces)
        assert not [id for id, name in names["piece"].items() if id in name.lower().split()]


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", "The major cannot command troops of another army: the 2nd Matilda troop."),
        ("es", "El comandante no puede mandar tropas de otro ejército: la 2.ª sección de Matilda."),
    ],
)
def test_a_sentence_gives_each_name_its_article_and_starts_with_a_capital(language, expected):
    own = ["m british major 0101", "s british Matilda 0101", "t british Matilda 0101"]
    words = catalog.wording_for(desert(commonwealth=own).match.game, Wording(language))
    assert words("ak.event.cannot-command", piece="m", pieces=["t"]) == expected


def test_spanish_contracts_the_article_and_the_terminal_adds_the_id():
    game = desert(commonwealth=["m british major 0101", "t british truck 0101"]).match.game
    words = catalog.wording_for(game, Wording("es"))
    assert words("ak.card.aboard", carrier="t") == "A bordo del camión"
    assert words("ak.advice.activate", piece="m") == "Activa al comandante."
    typing = catalog.wording_for(game, Wording("en"), ids=True)
    assert typing("ak.advice.activate", piece="m") == "Activate the major (m)."
    assert Wording("en")("ak.event.loses-step", piece="m") == "m loses a step."


def test_ordinals_and_letters_go_on_as_far_as_needed():
    tags = named(trucks(range(1, 114)))["tag"]
    assert [tags[n] for n in ("1", "2", "3", "11", "22", "113")] == (
        ["1st", "2nd", "3rd", "11th", "22nd", "113th"]
    )
    leaders = [piece._replace(lettered=True) for piece in trucks(range(28))]
    assert [*named(leaders)["tag"].values()][24:] == ["Y", "Z", "AA", "AB"]


def test_an_authors_name_that_repeats_another_is_told_apart():
    own = Nameless("x", "a", "1st truck", "italian", proper=True)
    names = named([*trucks([1, 2]), own])["piece"]
    assert names == {"1": "1st truck (1)", "2": "2nd truck", "x": "1st truck (x)"}


def test_a_new_contact_never_gives_one_pieces_letters_to_another():
    ids = [f"v{n}" for n in range(40)]
    before = {}
    for seen in range(1, len(ids) + 1):
        tags = named(trucks(ids[-seen:]), unseen=["a"])["tag"]
        assert len(set(tags.values())) == seen
        assert all(tags[id].startswith(tag) for id, tag in before.items())
        assert not any(letter.isdigit() for tag in tags.values() for letter in tag)
        before = tags


def test_under_fog_the_only_gun_seen_is_not_the_second():
    axis = ["hidden italian 47mm 2020", "seen italian 47mm 0102"]
    match = desert(axis=axis, commonwealth=["a british INF 0101"], rules={"fog_of_war": True}).match
    known, own = (
        catalog.wording_for(match.snapshot(side).game, Wording("en")).names["piece"]
        for side in ("commonwealth", "axis")
    )
    assert (known["seen"], own["seen"]) == ("47mm gun", "2nd 47mm gun")
    assert "hidden" not in known
