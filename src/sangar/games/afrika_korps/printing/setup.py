"""Set-up on the scenario card: the zones in words, and the table for drawing leaders."""

from collections.abc import Iterator

from sangar.core import JsonObject
from sangar.games.afrika_korps.game import AfrikaKorps
from sangar.games.afrika_korps.rules.drawn_leaders import TABLE
from sangar.games.afrika_korps.rules.hexes import name
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.scenario import Formation, Scenario
from sangar.i18n import Message, Wording
from sangar.interfaces.printing import DataTable


def free_formation(scenario: Scenario, piece: Piece) -> Formation | None:
    """The formation in whose zone the piece or its carrier sets up. It then needs no hex."""
    piece = scenario.pieces[piece.aboard or piece.id]
    formation = scenario.formations.get(piece.counter.formation or "")
    is_free = formation and formation.zone and piece.at and not piece.counter.fixed
    return formation if is_free else None


def zones_in_words(game: AfrikaKorps, side: str, words: Wording) -> Iterator[str]:
    scenario, written = game.scenario, game.document["sides"][side]
    if scenario.sides[side].zone:
        hexes = _region(written["zone"]) if isinstance(written["zone"], dict) else None
        listed = " ".join(map(name, sorted(scenario.sides[side].zone)))
        yield words("print.ak.zone", hexes=hexes or listed)
    for id, formation in scenario.formations.items():
        if formation.side == side and formation.zone:
            hexes = _region(written["formations"][id]["zone"])
            yield words("print.ak.formation-zone", formation=formation.name, hexes=hexes)
    if scenario.sides[side].defences.zone and scenario.defence_zones[side]:
        yield words("print.ak.defences-zone", hexes=_region(written["defences"]["zone"]))


def _region(written: JsonObject | list[str]) -> list[Message | str]:
    table: JsonObject = written if isinstance(written, dict) else {"hexes": written}
    parts: list[Message | str] = [" ".join(sorted(table["hexes"]))] if table["hexes"] else []
    if "edge" in table:
        facts = {"edge": table["edge"], "depth": table["depth"]}
        parts.append(Message("print.ak.along-edge", facts))
    if "of" in table:
        facts = {"hex": table["of"], "within": table["within"]}
        parts.append(Message("print.ak.around-hex", facts))
    if "between" in table:
        first, last = table["between"]
        parts.append(Message("print.ak.between-hexes", {"first": first, "last": last}))
    return parts


def draw_table(scenario: Scenario, words: Wording) -> DataTable:
    header = [words(f"print.ak.column.{id}") for id in ("morale", "fire", "rally")]
    rows = [
        [str(roll), *(f"{n:+}".replace("-", "−") if n else "0" for n in values)]
        for roll, values in TABLE.items()
    ]
    drawn = any(piece.counter.draw is not None for piece in scenario.pieces.values())
    title = words("print.ak.draw-table")
    return DataTable(title, [words("print.ak.draw-roll"), *header], rows if drawn else [])
