"""Teams: the part of a side that one of its commanders may give orders to."""

from typing import NamedTuple

from sangar.core.errors import Refusal

RULE = "teams"


class Command(NamedTuple):
    """Only a fork that is made for one commander has any but `WHOLE_SIDE`. It is never saved."""

    partners: frozenset[str] = frozenset()
    """The ids of the pieces that the side's other commanders have."""
    is_senior: bool = True

    def require_piece(self, id: str) -> None:
        if id in self.partners:
            raise Refusal(RULE, "team.refusal.partners", piece=id)

    def require_senior(self) -> None:
        if not self.is_senior:
            raise Refusal(RULE, "team.refusal.seniors")


WHOLE_SIDE = Command()
