"""Playing either game with scripted dice, checking the wording of all that comes back."""

import re

import pytest

from sangar import Refusal, catalog
from sangar.i18n import LANGUAGES, Wording

RAW = re.compile(r"[{}]|\bNone\b|\b(ak|ott|match|file)\.\w")


def faces(dice):
    """Dice are written as digits; spaces only help the eye."""
    return [int(face) for face in dice.replace(" ", "")]


class Scripted:
    def __init__(self, match):
        self.match = match

    def __getitem__(self, key):
        return self.match.summary()[key]

    def order(self, text, dice=""):
        """Give an order that must roll exactly these dice. Returns its events."""
        self.match.add_dice(faces(dice))
        events = self.match.order(text)
        assert list(self.match.log.dice) == faces(dice), f"{text} rolled {self.match.log.dice}"
        for event in events:
            self.sentences(event)
        return events

    def preview(self, text):
        preview = self.match.preview(text)
        for note in preview.notes:
            self.sentences(note)
        return preview

    def ruling(self, text):
        """The id of the rule that refuses the order, or None when it is legal."""
        try:
            self.preview(text)
        except Refusal:
            return self.refusal(text).rule
        return None

    def refusal(self, text):
        before = self.match.as_json()
        with pytest.raises(Refusal) as caught:
            self.match.order(text)
        assert self.match.as_json() == before
        self.sentences(caught.value.message)
        return caught.value

    def sentences(self, message):
        """The message in English and in Spanish, with nothing left unfilled."""
        readers = (
            catalog.wording_for(self.match.game, Wording(code), ids=True) for code in LANGUAGES
        )
        said = tuple(words.say(message).replace("\N{NO-BREAK SPACE}", " ") for words in readers)
        assert not any(map(RAW.search, said)), said
        return said
