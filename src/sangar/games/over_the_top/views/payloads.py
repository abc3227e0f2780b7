"""What the page sends with each question."""

from typing import Annotated

from pydantic import BaseModel, Field

from sangar.games.over_the_top.notation import unit_named
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.state import State

_Millimetres = Annotated[int, Field(ge=-100_000, le=100_000)]
Place = tuple[_Millimetres, _Millimetres]


class AboutGround(BaseModel):
    at: Place


class AboutUnit(BaseModel):
    unit: str

    def unit_in(self, state: State) -> Unit:
        return unit_named(state, self.unit)
