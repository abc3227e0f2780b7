"""Dice that can be checked: a secret fixed before play, mixed with each seat's own randomness."""

import hashlib
import hmac
import secrets
from collections.abc import Mapping
from typing import NamedTuple

from sangar.core.dice import Dice
from sangar.core.game import JsonObject

RANDOMNESS = "^[0-9A-Za-z_-]{0,128}$"
"""Plain enough that no two sets of it can be joined into the same text."""


class DiceCommitment(NamedTuple):
    secret: bytes
    randomness: Mapping[str, str]
    """By side."""

    @classmethod
    def new(cls) -> "DiceCommitment":
        return cls(secrets.token_bytes(32), {})

    @property
    def commitment(self) -> str:
        """It may be shown at once: it gives away nothing, and fits no other secret."""
        return hashlib.sha256(self.secret).hexdigest()

    def adding(self, side: str, randomness: str) -> "DiceCommitment":
        return self._replace(randomness={**self.randomness, side: randomness})

    def dice(self) -> Dice:
        mixed = "".join(f"{side}={text}\n" for side, text in sorted(self.randomness.items()))
        return Dice(hmac.digest(self.secret, mixed.encode(), "sha256"))

    def as_json(self) -> JsonObject:
        return {
            "commitment": self.commitment,
            "secret": self.secret.hex(),
            "randomness": dict(self.randomness),
        }

    @classmethod
    def from_json(cls, saved: JsonObject) -> "DiceCommitment":
        return cls(bytes.fromhex(saved["secret"]), saved["randomness"])
