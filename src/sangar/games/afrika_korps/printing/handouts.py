"""The scenario card, and each side's roster."""

from collections import Counter
from dataclasses import replace

from sangar.core.fog import Viewer
from sangar.games.afrika_korps.fog.redaction import known_game
from sangar.games.afrika_korps.game import AfrikaKorps
from sangar.games.afrika_korps.printing.maps import set_up
from sangar.games.afrika_korps.printing.setup import draw_table, free_formation, zones_in_words
from sangar.games.afrika_korps.rules.hexes import name
from sangar.games.afrika_korps.rules.pieces import Fire, Piece, in_order
from sangar.games.afrika_korps.rules.scenario import Scenario, Side
from sangar.games.afrika_korps.views.briefing import aims, rules_in_force
from sangar.games.afrika_korps.views.formations import enters_by_choice
from sangar.games.afrika_korps.views.text import type_name
from sangar.i18n import Wording
from sangar.interfaces.printing import Block, DataTable, Handout, Paragraphs

COLUMNS = ("steps", "morale", "move", "direct", "bombard", "anti-tank", "armour")


def before_set_up(game: AfrikaKorps, viewer: Viewer) -> AfrikaKorps:
    known = known_game(game, viewer, frozenset())
    if viewer != game.scenario.mines_laid_by:
        return known
    return replace(known, scenario=replace(known.scenario, obstacles=game.scenario.obstacles))


def card(game: AfrikaKorps, words: Wording) -> list[Handout]:
    scenario, document = game.scenario, game.document
    blocks: list[Block] = [
        Paragraphs("", words.text(document["briefing"]).splitlines()),
        set_up(game, words),
        Paragraphs(words("print.aims"), [aims(scenario, words)]),
        _objectives(scenario, words),
        Paragraphs(
            words("print.rules"), [rule.marked(words) for rule in rules_in_force(game, words)]
        ),
    ]
    for side in scenario.sides.values():
        blocks.append(_terms(game, side, words))
        if not side.unseen:
            blocks.append(_places(scenario, side, words))
    blocks.append(draw_table(scenario, words))
    if game.scenario.rules.fog_of_war:
        blocks.append(_minefields(scenario, words))
    subtitle = words("print.subtitle", game=words("ak.title"), turns=scenario.turns)
    return [Handout(words.text(document["title"]) or words("print.part.card"), subtitle, blocks)]


def rosters(game: AfrikaKorps, words: Wording) -> list[Handout]:
    scenario, handouts = game.scenario, []
    for side in (id for id, terms in scenario.sides.items() if not terms.unseen):
        pieces = in_order(scenario.pieces[id] for id in scenario.rosters[side])
        known = [words(f"ak.column.{column}") for column in ("piece", "nation", "place")]
        leaders = DataTable(
            words("print.ak.leaders"),
            known + [words(f"print.ak.column.{id}") for id in ("morale", "fire", "rally")],
            [_leader_row(piece, scenario, words) for piece in pieces if not piece.type.is_unit],
        )
        units = DataTable(
            words("print.ak.units"),
            known + [words(f"print.ak.column.{id}") for id in COLUMNS],
            [_unit_row(piece, scenario, words) for piece in pieces if piece.type.is_unit],
        )
        blocks: list[Block] = [leaders, units, Paragraphs("", [words("print.ak.roster-key")])]
        handouts.append(Handout(words.names["side"][side], words("print.part.roster"), blocks))
    return handouts


def _objectives(scenario: Scenario, words: Wording) -> DataTable:
    header = ("print.objective", "ak.column.place", "ak.column.score", "print.ak.held-by")
    rows = [
        [
            words.text(objective.name or ""),
            name(objective.hex),
            str(objective.points),
            words.names["side"].get(objective.held_by or "", ""),
        ]
        for objective in scenario.objectives
    ]
    return DataTable("", [*map(words, header)], rows)


def _minefields(scenario: Scenario, words: Wording) -> DataTable:
    by_strength: dict[int, list[str]] = {}
    for hex, strength in scenario.obstacles.minefields.items():
        by_strength.setdefault(strength, []).append(name(hex))
    rows = [
        [str(strength) if strength else words("print.ak.marker.dummy"), " ".join(hexes)]
        for strength, hexes in sorted(by_strength.items())
    ]
    header = [words("print.ak.column.strength"), words("ak.column.place")]
    return DataTable(words("print.ak.minefields"), header, rows)


def _terms(game: AfrikaKorps, side: Side, words: Wording) -> Paragraphs:
    terms = [words("print.ak.initiative", initiative=side.initiative)]
    if side.initiative_drop:
        terms.append(words("print.ak.initiative-drop", losses=side.initiative_drop))
    if side.offboard:
        terms.append(words("ak.note.batteries", strengths=side.offboard) + ".")
    terms += zones_in_words(game, side.id, words)
    if side.unseen:
        terms.append(words("print.secret-forces"))
    return Paragraphs(words.names["side"][side.id], [" ".join(terms)])


def _places(scenario: Scenario, side: Side, words: Wording) -> DataTable:
    stacks: dict[str, Counter[str]] = {}
    pieces = in_order(scenario.pieces[id] for id in scenario.rosters[side.id])
    for piece in sorted(pieces, key=lambda p: (p.counter.arrives, p.at or p.counter.entry)):
        stacks.setdefault(_place(piece, scenario, words), Counter())[
            _described(piece, scenario, words)
        ] += 1
    rows = [
        [place, ", ".join(what if n == 1 else f"{n} × {what}" for what, n in stack.items())]
        for place, stack in stacks.items()
    ]
    return DataTable("", [words("ak.column.place"), words("print.ak.pieces")], rows)


def _place(piece: Piece, scenario: Scenario, words: Wording) -> str:
    if free := free_formation(scenario, piece):
        return words.text(free.name)
    if piece.at:
        return name(piece.at)
    if enters_by_choice(scenario, piece):
        formation = scenario.pieces[piece.aboard or piece.id].counter.formation or ""
        return words.text(scenario.formations[formation].name)
    return words("print.ak.arrives", turn=piece.counter.arrives, hex=name(piece.counter.entry))


def _described(piece: Piece, scenario: Scenario, words: Wording) -> str:
    """Enough about a piece to find its counter and set it up."""
    counter, what = piece.counter, type_name(piece.type, words)
    if not piece.type.is_unit and counter.draw is None:
        what += f" {counter.morale[0]}-{counter.fire}-{counter.rally}"
    carrier = piece.aboard and type_name(scenario.pieces[piece.aboard].type, words)
    remarks = [
        counter.name and words.text(counter.name),
        counter.tank_leader and words("ak.mark.tank-leader"),
        counter.fixed and words("print.ak.fixed"),
        counter.draw is not None and words("print.ak.drawn"),
        piece.reduced and words("print.ak.reduced"),
        piece.state != "good" and words(f"ak.state.{piece.state}"),
        piece.dug_in and words("ak.mark.dug_in"),
        carrier and words("print.ak.aboard", carrier=carrier),
    ]
    said = [remark for remark in remarks if isinstance(remark, str) and remark]
    return f"{what} ({', '.join(said)})" if said else what


def _known(piece: Piece, scenario: Scenario, words: Wording) -> list[str]:
    """A piece goes by what is printed on its counter."""
    what = words.text(piece.counter.name or type_name(piece.type, words))
    return [f"{what} ({piece.id})", words.text(piece.nation.name), _place(piece, scenario, words)]


def _leader_row(piece: Piece, scenario: Scenario, words: Wording) -> list[str]:
    counter = piece.counter
    if counter.draw is not None:  # to be written in
        return [*_known(piece, scenario, words), "", "", ""]
    return [
        *_known(piece, scenario, words),
        str(counter.morale[0]),
        f"+{counter.fire}",
        f"+{counter.rally}",
    ]


def _unit_row(piece: Piece, scenario: Scenario, words: Wording) -> list[str]:
    type, back = piece.type, piece.type.with_steps(1)

    def both(full: int, reduced: int) -> str:
        return f"{full}/{reduced}" if type.steps > 1 else str(full)

    def each(full: int | None, reduced: int | None) -> str:
        return str(full) if full == reduced else f"{full}/{reduced}"

    def rating(fire: Fire, reach: int, reduced: int) -> str:
        return f"{both(fire.full, fire.reduced)}-{each(reach, reduced)}" if fire.full else ""

    return [
        *_known(piece, scenario, words),
        " ".join("□" * piece.steps + "■" * (type.steps - piece.steps)),
        both(*piece.counter.morale),
        str(type.move),
        rating(type.direct, type.direct.range, back.direct.range),
        rating(type.bombard, type.bombard_range, back.bombard_range),
        rating(type.anti_tank, type.anti_tank.range, back.anti_tank.range),
        "" if type.armour is None else each(type.armour, back.armour).replace("-", "−"),
    ]
