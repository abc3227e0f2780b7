"""Over The Top as the core sees a game."""

from dataclasses import dataclass
from functools import cached_property

from sangar.core import JsonObject, OrderContext
from sangar.games.over_the_top import legal_orders, notation, summary
from sangar.games.over_the_top.drawing import draw_table
from sangar.games.over_the_top.drawing.position import draw_position
from sangar.games.over_the_top.files import saved_state
from sangar.games.over_the_top.fog import FogOfWar
from sangar.games.over_the_top.rules import deployment, victory
from sangar.games.over_the_top.rules.scenario import Scenario
from sangar.games.over_the_top.rules.state import State
from sangar.games.over_the_top.umpire import Umpire
from sangar.i18n import Names, Wording

GAME_ID = "over-the-top"


@dataclass(frozen=True, eq=False)
class OverTheTop:
    scenario: Scenario
    document: JsonObject

    id = GAME_ID
    revision = 1

    to_act = staticmethod(summary.to_act)
    changes = staticmethod(summary.changes)
    summary = staticmethod(summary.summary)
    parse = staticmethod(notation.parse)
    write = staticmethod(notation.write)
    concession = staticmethod(victory.Concede)
    draft = staticmethod(State.draft)
    suggestions = staticmethod(legal_orders.suggestions)
    only_answer = staticmethod(legal_orders.only_answer)
    write_state = staticmethod(saved_state.write_state)

    @property
    def sides(self) -> tuple[str, ...]:
        return tuple(self.scenario.sides)

    def under(self, revision: int) -> "OverTheTop":
        return self

    @cached_property
    def fog(self) -> FogOfWar | None:
        return FogOfWar(self) if self.scenario.keeps_secrets else None

    @cached_property
    def english_names(self) -> Names:
        return notation.type_names(self.scenario.types, Wording("en"))

    @property
    def umpire(self) -> Umpire:
        return Umpire(self)

    def begin(self, context: OrderContext) -> State:
        return deployment.begin(self.scenario, context)

    def picture(self, state: State) -> str:
        return draw_position(state, draw_table(self.scenario))

    def as_known(self, state: State) -> State:
        return state  # nothing on the table is hidden

    def read_state(self, saved: JsonObject) -> State:
        return saved_state.read_state(self.scenario, saved)
