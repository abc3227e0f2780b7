"""The dice to come."""

import hashlib
import hmac
import secrets
from collections.abc import Iterable
from typing import NamedTuple

from sangar.core.errors import DiceNeeded, SangarError
from sangar.wording import Message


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
        return faces + tuple(derive(self.secret, number) for number in numbers)


def derive(secret: bytes, number: int) -> int:
    # Taking 256 bits modulo 6 leaves a bias far too small to ever show.
    return int.from_bytes(hmac.digest(secret, b"%d" % number, "sha256")) % 6 + 1
