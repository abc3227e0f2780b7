from datetime import date
from typing import Annotated, Literal

import pytest
from pydantic import Field

from sangar.files.document import Document
from sangar.files.schema import IdField, Schema, TextField, one_of, validated
from tests.files.refusals import refusal


class Gun(Schema):
    kind: Annotated[str, one_of(["mortar", "howitzer"])]
    crew: int = Field(2, ge=1, le=9)
    at: tuple[float, float] | None = None
    towed: bool = False


class Battery(Schema):
    id: IdField = "a"
    title: TextField = ""
    edge: Literal["north", "south"] | None = None
    guns: dict[str, list[Gun] | str] = Field(default_factory=dict)


def faults(language="en", **data):
    lines = refusal(validated, Battery, Document("f", data), language=language)
    return [line.removeprefix("f, ") for line in lines]


def guns(**gun):
    return {"left": [{"kind": "mortar"}, {"kind": "mortar"} | gun]}


def test_lists_serve_as_pairs_and_whole_numbers_as_lengths():
    battery = validated(Battery, Document("f", {"guns": guns(at=[1, 2.5])}))
    assert battery.guns["left"][1].at == (1.0, 2.5)


@pytest.mark.parametrize(
    ("gun", "fault"),
    [
        ({"kind": "mortr"}, "kind: “mortr” is not allowed here. Did you mean “mortar”?"),
        ({"kind": "x"}, "kind: “x” is not allowed here. The choices are mortar and howitzer."),
        ({"crwe": 2}, "crwe: There is no such key. Did you mean “crew”?"),
        ({"crew": True}, "crew: It must be a whole number, not true."),
        ({"crew": "2"}, "crew: It must be a whole number, not the text “2”."),
        ({"crew": 2.5}, "crew: It must be a whole number, not 2.5."),
        ({"crew": 0}, "crew: It must be 1 or more."),
        ({"crew": 10}, "crew: It can be 9 at most."),
        ({"crew": 10**400}, "crew: A number is far too large."),
        ({"towed": 1}, "towed: It must be true or false, not 1."),
        ({"at": [1, False]}, "at[2]: It must be a number, not false."),
        ({"at": [float("inf"), 1]}, "at[1]: It must be an ordinary number, not nan or inf."),
        ({"at": [1]}, "at[2]: It is missing."),
        ({"at": [1, 2, 3]}, "at: It can have 2 items at most."),
        ({"at": {}}, "at: It must be a list, not a table of keys."),
        ({"at": {1, 2}}, "at: This value is not allowed here."),
    ],
)
def test_a_fault_has_one_readable_place_and_cause(gun, fault):
    assert faults(guns=guns(**gun)) == [f"guns.left[2].{fault}"]


def test_all_faults_are_told_at_once_in_the_readers_language():
    assert faults("es", title={"es": "a", "eng": "b"}, edge="nort", guns={"left": [{}]}) == [
        "title.eng: Aquí no se admite «eng». ¿Querías decir «en»?",
        "edge: Aquí no se admite «nort». ¿Querías decir «north»?",
        "guns.left[1].kind: Falta este dato.",
    ]


def test_a_misspelt_key_is_not_also_called_missing():
    [fault] = faults(guns={"left": [{"knd": "mortar"}]})
    assert fault == "guns.left[1].knd: There is no such key. Did you mean “kind”?"


@pytest.mark.parametrize(
    ("title", "cause"),
    [
        (7, "must be text"),
        (date(1916, 7, 1), "quotation marks"),
        ({"en": "x" * 5001}, "5000 characters"),
        ("\x1b[2J", "control character"),
    ],
)
def test_text_is_plain_and_limited(title, cause):
    [fault] = faults(title=title)
    assert cause in fault


@pytest.mark.parametrize("id", ["", "a b", "a,b", "-a", "a\n", "<b>", "a" * 25])
def test_an_id_can_be_typed_in_an_order(id):
    assert "easy to type" in faults(id=id)[0]


def test_a_flood_of_faults_is_cut_short():
    lines = faults(guns={"left": [{}] * 500})
    assert (len(lines), lines[-1]) == (101, "f: There are more faults than these.")
