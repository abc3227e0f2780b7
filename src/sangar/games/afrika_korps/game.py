"""Afrika Korps as the core sees a game."""

from dataclasses import dataclass, replace
from functools import cached_property

from sangar.core import JsonObject, OrderContext
from sangar.games.afrika_korps import legal_orders, notation, summary
from sangar.games.afrika_korps.drawing import draw_map
from sangar.games.afrika_korps.drawing.position import draw_position
from sangar.games.afrika_korps.files import saved_state
from sangar.games.afrika_korps.fog import FogOfWar
from sangar.games.afrika_korps.rules import setup, victory
from sangar.games.afrika_korps.rules.scenario import Scenario
from sangar.games.afrika_korps.rules.state import State
from sangar.games.afrika_korps.umpire import Umpire
from sangar.i18n import Names

GAME_ID = "afrika-korps"


@dataclass(frozen=True, eq=False)
class AfrikaKorps:
    scenario: Scenario
    document: JsonObject

    id = GAME_ID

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
    def revision(self) -> int:
        return self.scenario.revision

    @property
    def english_names(self) -> Names:
        return {}

    def under(self, revision: int) -> "AfrikaKorps":
        if not 1 <= revision < self.revision:
            return self
        return replace(self, scenario=replace(self.scenario, revision=revision))

    @property
    def sides(self) -> tuple[str, ...]:
        return tuple(self.scenario.sides)

    @cached_property
    def fog(self) -> FogOfWar | None:
        return FogOfWar(self) if self.scenario.keeps_secrets else None

    @property
    def umpire(self) -> Umpire:
        return Umpire(self)

    def begin(self, context: OrderContext) -> State:
        return setup.begin(self.scenario, context)

    def to_act(self, state: State) -> str | None:
        return state.to_act

    def map_picture(self) -> str:
        shaded = [int(hex) for area in self.document["map"]["areas"] for hex in area["hexes"]]
        return draw_map(self.scenario, shaded)

    def picture(self, state: State) -> str:
        return draw_position(state, self.map_picture())

    def as_known(self, state: State) -> State:
        if state.move is None or not state.move.path:
            return state
        known = state.draft()
        known.move = state.move._replace(path=())
        return known

    def read_state(self, saved: JsonObject) -> State:
        return saved_state.read_state(self.scenario, saved)
