"""The dice to come, and the commitment that lets players check them afterwards."""

import hashlib
import hmac
import secrets
from collections.abc import Iterable, Mapping
from functools import lru_cache
from numbers import Integral
from typing import Any, NamedTuple

from sangar.core.errors import DiceNeeded, SangarError
from sangar.i18n import Message


class Dice(NamedTuple):
    """Die n is `script[n]` while the script lasts, and then a function of `secret` and n.

    With no secret the dice end where the script does.
    """

    secret: bytes | None
    script: tuple[int, ...] = ()
    rolled: int = 0

    @classmethod
    def seeded(cls, seed: int | str | None, purpose: str = "match") -> "Dice":
        """Repeatable dice, unrelated to those of another purpose; unforeseeable with no seed."""
        if seed is None:
            return cls(secrets.token_bytes(32))
        return cls(hashlib.sha256(f"sangar/{purpose}/{seed}".encode()).digest())

    @classmethod
    def scripted(cls, faces: Iterable[int]) -> "Dice":
        return cls(None).extended(faces)

    def extended(self, faces: Iterable[int]) -> "Dice":
        more = tuple(faces)
        for face in more:
            if isinstance(face, bool) or not isinstance(face, Integral) or face not in range(1, 7):
                raise SangarError(Message("match.not-a-die", {"face": repr(face)}))
        if self.secret is not None:
            raise SangarError(Message("match.dice-not-scripted"))
        return self._replace(script=self.script + tuple(map(int, more)))

    def faces(self, first: int, count: int, purpose: str) -> tuple[int, ...]:
        """Dice number `first` onwards."""
        faces = self.script[first : first + count]
        if len(faces) == count:
            return faces
        if self.secret is None:
            raise DiceNeeded(count - len(faces), purpose)
        numbers = range(first + len(faces), first + count)
        return faces + _derive(self.secret, numbers)


def _derive(secret: bytes, numbers: range) -> tuple[int, ...]:
    """HMAC-SHA256 of each number."""
    keyed, faces = _keyed(secret), []
    for number in numbers:
        mac = keyed.copy()
        mac.update(b"%d" % number)
        # Taking 256 bits modulo 6 leaves a bias far too small to ever show.
        faces.append(int.from_bytes(mac.digest()) % 6 + 1)
    return tuple(faces)


@lru_cache(maxsize=32)
def _keyed(secret: bytes) -> hmac.HMAC:
    return hmac.new(secret, digestmod="sha256")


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
        """The secret's SHA-256, which can be shown before play without revealing any die."""
        return hashlib.sha256(self.secret).hexdigest()

    def adding(self, side: str, randomness: str) -> "DiceCommitment":
        return self._replace(randomness={**self.randomness, side: randomness})

    def dice(self) -> Dice:
        mixed = "".join(f"{side}={text}\n" for side, text in sorted(self.randomness.items()))
        return Dice(hmac.digest(self.secret, mixed.encode(), "sha256"))

    def as_json(self) -> dict[str, Any]:
        return {
            "commitment": self.commitment,
            "secret": self.secret.hex(),
            "randomness": dict(self.randomness),
        }

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> "DiceCommitment":
        return cls(bytes.fromhex(saved["secret"]), saved["randomness"])
