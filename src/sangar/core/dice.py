"""The dice to come."""

import hashlib
import secrets
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from sangar.core.errors import DiceNeeded, SangarError
from sangar.wording import Message

_BLOCK = 64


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
            if type(face) is not int or not 1 <= face <= 6:
                raise SangarError(Message("match.not-a-die", {"face": str(face)}))
        if self.secret is not None:
            raise SangarError(Message("match.dice-not-scripted"))
        return self._replace(script=self.script + more)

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
    """HMAC-SHA256 of each number. `hmac` would hash the key again for every die."""
    keyed_inner, keyed_outer = _keyed(secret)
    faces = []
    for number in numbers:
        inner, outer = keyed_inner.copy(), keyed_outer.copy()
        inner.update(b"%d" % number)
        outer.update(inner.digest())
        # Taking 256 bits modulo 6 leaves a bias far too small to ever show.
        faces.append(int.from_bytes(outer.digest()) % 6 + 1)
    return tuple(faces)


@lru_cache(maxsize=32)
def _keyed(secret: bytes) -> "list[hashlib._Hash]":
    """The inner and outer hashes of RFC 2104, fed with the key."""
    key = secret if len(secret) <= _BLOCK else hashlib.sha256(secret).digest()
    return [hashlib.sha256(bytes(b ^ pad for b in key.ljust(_BLOCK, b"\0"))) for pad in b"\x36\x5c"]
