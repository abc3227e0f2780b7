"""The umpire's acts in Afrika Korps, as `sangar.core.umpiring` asks for them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from sangar.core import Message, OrderContext, Refusal
from sangar.core.umpiring import RULE, Addition, Field, Forms, unused_id
from sangar.core.victory import Grading
from sangar.files.document import Document
from sangar.games.afrika_korps.notation import hex_named, piece_named
from sangar.games.afrika_korps.rules import umpire, victory
from sangar.games.afrika_korps.rules.drawn_leaders import as_drawn
from sangar.games.afrika_korps.rules.hexes import name
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.state import State, stacked

if TYPE_CHECKING:
    from sangar.games.afrika_korps.game import AfrikaKorps

_COPIED = ("nation", "type", "steps", "morale", "fire", "rally", "portee", "tank_leader")


@dataclass(frozen=True)
class Umpire:
    game: "AfrikaKorps"

    award = staticmethod(victory.award)
    declare = staticmethod(victory.declare)

    @property
    def grading(self) -> Grading:
        return self.game.scenario.grading

    def note_umpire(self, state: State) -> None:
        state.victory = state.victory._replace(umpired=True)

    def forms(self, state: State) -> Forms:
        def pieces(wanted: Callable[[Piece], object]) -> Field:
            return Field.of_pieces(piece.id for piece in state.pieces.values() if wanted(piece))

        def markers(ids: Sequence[str]) -> Field:
            return Field("marker", {id: Message(f"ak.umpire.marker.{id}") for id in ids})

        on_map, hex = pieces(lambda piece: piece.at), Field("place")
        laid = [id for id in umpire.HEX_MARKERS if id != "smoke" or state.scenario.rules.smoke]
        forms = {
            "move": (on_map, hex),
            "set": (on_map, markers(umpire.PIECE_MARKERS)),
            "remove": (on_map,),
            "withdraw": (on_map,),
            "restore": (pieces(lambda piece: not piece.at), hex),
            "add": (pieces(lambda piece: True), hex),
            "mark": (markers(laid), hex),
            "clear": (hex,),
        }
        give = {"give": (hex, Field.of_sides(state.scenario.sides))}
        return forms | give if state.scenario.scoring_hexes else forms

    def edit(self, state: State, words: Sequence[str], context: OrderContext) -> None:
        umpire.require_no_question(state)
        sides = {side.casefold(): side for side in state.scenario.sides}
        match words:
            case ["move", piece, hex]:
                umpire.move(state, context, piece_named(state, piece), hex_named(state, hex))
            case ["set", piece, marker] if marker in umpire.PIECE_MARKERS:
                umpire.set_marker(state, context, piece_named(state, piece), marker)
            case ["remove" | "withdraw" as verb, piece]:
                umpire.remove(state, context, piece_named(state, piece), is_lost=verb == "remove")
            case ["restore", piece, hex]:
                umpire.restore(state, context, piece_named(state, piece), hex_named(state, hex))
            case ["add", model, hex]:
                added = state.pieces[state.scenario.rosters[piece_named(state, model).side][-1]]
                umpire.restore(state, context, added, hex_named(state, hex), is_new=True)
            case ["mark", marker, hex] if marker in umpire.HEX_MARKERS:
                umpire.mark(state, context, marker, hex_named(state, hex))
            case ["clear", hex]:
                umpire.clear(state, context, hex_named(state, hex))
            case ["give", hex, side] if side in sides:
                umpire.give(state, context, hex_named(state, hex), sides[side])
            case _:
                raise _usage(words[0])
        victory.update_result(state, context)

    def addition(self, state: State, words: Sequence[str]) -> Addition:
        if len(words) != len(("add", "model", "hex")):
            raise _usage("add")
        model, hex = piece_named(state, words[1]), hex_named(state, words[2])
        if hex in state.scenario.ground.ocean:
            raise Refusal(RULE, "ak.refusal.ocean", hex=name(hex))
        entries = self.game.document["sides"][model.side]["pieces"]
        entry = next(entry for entry in entries if entry["id"] == model.id)
        values = {key: entry[key] for key in _COPIED if key in entry}
        if (counter := model.counter).draw:
            values |= {"morale": counter.morale[0], "fire": counter.fire, "rally": counter.rally}
        place = {"id": unused_id(model.side, state.pieces), "at": name(hex), "arrives": state.turn}
        return Addition(model.side, values | place)

    def with_pieces(self, additions: Sequence[Addition]) -> "AfrikaKorps":
        from sangar.games.afrika_korps.files.scenario import read_scenario  # which imports the game

        document = self.game.document
        sides = {
            id: side | {"pieces": [*side["pieces"], *(a.entry for a in additions if a.side == id)]}
            for id, side in document["sides"].items()
        }
        game = read_scenario(Document("scenario", document | {"sides": sides}))
        return game.under(self.game.revision)

    def adopted(self, state: State) -> State:
        adopted, scenario = state.draft(), self.game.scenario
        adopted.scenario, adopted.pieces = scenario, dict(scenario.pieces)
        for id, piece in state.pieces.items():
            counter = as_drawn(scenario.pieces[id].counter, piece.counter.draw)
            adopted.pieces[id] = piece.with_counter(counter)
        adopted.stacks = stacked(adopted.pieces.values())
        return adopted


def _usage(verb: str) -> Refusal:
    usage = Message(
        f"ak.umpire.usage.{verb}",
        {"states": " | ".join(umpire.PIECE_MARKERS), "markers": " | ".join(umpire.HEX_MARKERS)},
    )
    return Refusal("notation", "umpire.refusal.usage", usage=usage)
