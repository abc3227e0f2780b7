"""The umpire's acts in Over The Top, as `sangar.core.umpiring` asks for them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from sangar.core import Message, OrderContext, Refusal
from sangar.core.umpiring import Addition, Field, Forms, unused_id
from sangar.core.victory import Grading
from sangar.files.document import Document
from sangar.games.over_the_top.notation import point_named, unit_named
from sangar.games.over_the_top.rules import umpire, victory
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.markers import BOMBARDMENTS
from sangar.games.over_the_top.rules.state import State

if TYPE_CHECKING:
    from sangar.games.over_the_top.game import OverTheTop

_COPIED = ("type", "leader", "teams", "strength")


@dataclass(frozen=True)
class Umpire:
    game: "OverTheTop"

    award = staticmethod(victory.award)
    declare = staticmethod(victory.declare)

    @property
    def grading(self) -> Grading:
        return self.game.scenario.grading

    def note_umpire(self, state: State) -> None:
        state.victory = state.victory._replace(umpired=True)

    def forms(self, state: State) -> Forms:
        def units(wanted: Callable[[Unit], object]) -> Field:
            return Field.of_pieces(unit.id for unit in state.units.values() if wanted(unit))

        def markers(ids: Sequence[str]) -> Field:
            return Field("marker", {id: Message(f"ott.umpire.marker.{id}") for id in ids})

        on_table, point = units(lambda unit: unit.figures), Field("place")
        return {
            "move": (on_table, point),
            "set": (on_table, markers(umpire.UNIT_MARKERS)),
            "strength": (on_table, Field("number")),
            "remove": (on_table,),
            "withdraw": (on_table,),
            "restore": (units(lambda unit: not unit.figures), point),
            "add": (units(lambda unit: True), point),
            "mark": (markers([*BOMBARDMENTS]), Field.of_sides(state.scenario.sides), point),
            "cut": (point,),
            "clear": (point,),
        }

    def edit(self, state: State, words: Sequence[str], context: OrderContext) -> None:
        umpire.require_battle(state)
        sides = {side.casefold(): side for side in state.scenario.sides}
        match words:
            case ["move", unit, point]:
                umpire.move(state, context, unit_named(state, unit), point_named(point))
            case ["set", unit, marker] if marker in umpire.UNIT_MARKERS:
                umpire.set_marker(state, context, unit_named(state, unit), marker)
            case ["strength", unit, count] if count.isascii() and count.isdigit():
                umpire.set_strength(state, context, unit_named(state, unit), int(count))
            case ["remove" | "withdraw" as verb, unit]:
                umpire.remove(state, context, unit_named(state, unit), is_lost=verb == "remove")
            case ["restore", unit, point]:
                umpire.restore(state, context, unit_named(state, unit), point_named(point))
            case ["add", model, point]:
                side = unit_named(state, model).side
                added = [unit for unit in state.units.values() if unit.side == side][-1]
                umpire.restore(state, context, added, point_named(point), is_new=True)
            case ["mark", kind, side, point] if kind in BOMBARDMENTS and side in sides:
                umpire.mark(state, context, BOMBARDMENTS[kind], sides[side], point_named(point))
            case ["cut", point]:
                umpire.cut(state, context, point_named(point))
            case ["clear", point]:
                umpire.clear(state, context, point_named(point))
            case _:
                raise _usage(words[0])
        umpire.carry_on(state, context)

    def addition(self, state: State, words: Sequence[str]) -> Addition:
        if len(words) != len(("add", "model", "point")):
            raise _usage("add")
        model = unit_named(state, words[1])
        entries = self.game.document["sides"][model.side]["units"]
        entry = next(entry for entry in entries if entry["id"] == model.id)
        values = {key: entry[key] for key in _COPIED if key in entry}
        return Addition(
            model.side, values | {"id": unused_id(model.side, state.units), "free": True}
        )

    def with_pieces(self, additions: Sequence[Addition]) -> "OverTheTop":
        from sangar.games.over_the_top.files.scenario import read_scenario  # which imports the game

        document = self.game.document
        sides = {
            id: side | {"units": [*side["units"], *(a.entry for a in additions if a.side == id)]}
            for id, side in document["sides"].items()
        }
        return read_scenario(Document("scenario", document | {"sides": sides}))

    def adopted(self, state: State) -> State:
        adopted, scenario = state.draft(), self.game.scenario
        adopted.scenario = scenario
        adopted.units = {unit.id: state.units.get(unit.id, unit) for unit in scenario.units}
        return adopted


def _usage(verb: str) -> Refusal:
    usage = Message(
        f"ott.umpire.usage.{verb}",
        {"states": " | ".join(umpire.UNIT_MARKERS), "markers": " | ".join(BOMBARDMENTS)},
    )
    return Refusal("notation", "umpire.refusal.usage", usage=usage)
