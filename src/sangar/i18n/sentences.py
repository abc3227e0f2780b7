"""Turning a message into a sentence.

A template's placeholder may say how its value reads:

    {limit:cm}             millimetres, as "12.5 cm" or "12,5 cm"
    {chance:%}             a chance from 0 to 1, as "42%"
    {amount:+}             a modifier, with its sign
    {lost:# man|# men}     singular or plural; # is the number
    {unit:piece} {by:side} an id, as its name in this match
    {kind:ott.terrain}     the catalogue's entry `ott.terrain.<value>`

A list reads as "a, b and c", each item in that way. A message reads as its own sentence,
and an author's text in the reader's language.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, TypeAlias

from sangar.i18n.catalogue import LANGUAGES, Language, Text, catalogue

Names: TypeAlias = Mapping[str, Mapping[str, str]]
"""What a match's ids are called: `{"side": {id: name}, "piece": {id: name}}`.

Under "the-piece" are the pieces' names as they stand in a sentence. Under "roll" it may word the
purposes of rolls, which are stored as codes with no parameters.
"""

PLACEHOLDER = re.compile(r"\{(\w+)(?::([^}]*))?\}")
_SENTENCE_START = re.compile(r"(^|[.?!] )$")
_CONTRACTIONS = {"a": "al ", "A": "Al ", "de": "del ", "De": "Del "}
_CONTRACTED = re.compile(rf"\b({'|'.join(_CONTRACTIONS)}) el ")


@dataclass(frozen=True)
class Message:
    """Something to tell a player, not yet in any language. `rule` is the rule behind it."""

    code: str
    params: Mapping[str, Any] = field(default_factory=dict)
    rule: str | None = None

    def __str__(self) -> str:
        return Wording("en").say(self)


@dataclass(frozen=True)
class Wording:
    """Turns messages into sentences in one language, with one match's names."""

    language: Language
    names: Names = field(default_factory=dict)

    def __call__(self, code: str, /, **params: object) -> str:
        return self.say(Message(code, params))

    def say(self, message: Message) -> str:
        """The message's sentence. An unknown code, as from another release's log, stays raw."""
        if named := self.names.get("roll", {}).get(message.code):
            return named
        templates = catalogue().get(message.code)
        if templates is None:
            return message.code

        def fill(placeholder: re.Match[str]) -> str:
            name, form = placeholder.groups("")
            text = self._value(message.params.get(name, placeholder[0]), form)
            opens = form == "piece" and _SENTENCE_START.search(template, 0, placeholder.start())
            # A bare id keeps its case, and a name alone may be a part of another sentence.
            named = "the-piece" in self.names and placeholder[0] != template
            return capitalised(text) if opens and named else text

        template = templates[self.language]
        sentence = PLACEHOLDER.sub(fill, template)
        if self.language == "es" and ":piece}" in template:
            return _CONTRACTED.sub(lambda found: _CONTRACTIONS[found[1]], sentence)
        return sentence

    def text(self, text: Text) -> str:
        """An author's text in the reader's language, or in the one it has."""
        if isinstance(text, str):
            return text
        return text.get(self.language) or next(iter(text.values()), "")

    def number(self, value: float | Fraction, places: int = 1) -> str:
        digits = f"{float(value):.{places}f}"
        if "." in digits:
            digits = digits.rstrip("0").rstrip(".")
        return digits.replace(".", self("word.decimal-mark"))

    def percent(self, chance: float | Fraction) -> str:
        """A chance in whole percents. Only 0 reads as 0%, and only 1 as 100%."""
        whole = round(chance * 100)
        if whole == 0 and chance > 0:
            return self("word.percent", number="<1")
        if whole == 100 and chance < 1:
            return self("word.percent", number=">99")
        return self("word.percent", number=whole)

    def _value(self, value: object, form: str) -> str:
        if isinstance(value, Message):
            return self.say(value)
        if isinstance(value, dict):
            return self.text(value)
        if isinstance(value, list | tuple):
            return self._series([self._value(item, form) for item in value])
        if "." in form and "|" not in form:
            return self(f"{form}.{value}")
        if isinstance(value, int | float | Fraction):
            return self._quantity(value, form)
        names = self.names.get(f"the-{form}") or self.names.get(form, {})
        return names.get(str(value), str(value))

    def _quantity(self, value: float | Fraction, form: str) -> str:
        if form == "cm":
            return f"{self.number(value / 10)}\N{NO-BREAK SPACE}cm"
        if form == "%":
            return self.percent(value)
        if form == "+":
            return ("−" if value < 0 else "+") + self.number(abs(float(value)))
        if "|" in form:
            one, _, many = form.partition("|")
            return (one if value == 1 else many).replace("#", self.number(value))
        return self.number(value, places=2)

    def _series(self, items: list[str]) -> str:
        if len(items) < 2:
            return "".join(items)
        # Spanish "y" becomes "e" before the sound of "i".
        before_i = re.match(r"h?[ií](?![aeou])", items[-1], re.IGNORECASE)
        return self(
            "word.and-i" if before_i else "word.and", most=", ".join(items[:-1]), last=items[-1]
        )


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def in_each_language(code: str, /, **params: object) -> dict[Language, str]:
    """A sentence as a scenario file gives its texts."""
    return {language: Wording(language)(code, **params) for language in LANGUAGES}
