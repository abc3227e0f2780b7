"""The position as tables of text, for the terminal and for screen readers."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from sangar.games.afrika_korps.game import AfrikaKorps
from sangar.games.afrika_korps.notation import VERBS
from sangar.games.afrika_korps.rules.ditch import FILLED
from sangar.games.afrika_korps.rules.drawn_leaders import as_drawn
from sangar.games.afrika_korps.rules.hexes import name
from sangar.games.afrika_korps.rules.morale import own_morale
from sangar.games.afrika_korps.rules.pieces import Fire, Piece, UnitType
from sangar.games.afrika_korps.rules.scenario import Scenario
from sangar.games.afrika_korps.summary import PieceSummary, Summary
from sangar.games.afrika_korps.views.briefing import aims, rules_in_force
from sangar.games.afrika_korps.views.conditions import victory_text
from sangar.games.afrika_korps.views.formations import arrival, enters_by_choice
from sangar.games.afrika_korps.views.names import names, side_name
from sangar.games.afrika_korps.views.text_board import sketch
from sangar.i18n import Wording
from sangar.interfaces.views import TextTable, briefing_sheets

__all__ = ["briefing", "names", "orders", "position", "sketch", "status", "type_name"]


def type_name(type: UnitType, words: Wording) -> str:
    if not type.is_unit:
        return words(f"ak.rank.{type.id}")
    if type.kind == "portee":
        return words("ak.text.portee", type=type.id)
    return words("ak.text.truck") if type.id == "truck" else type.id


def status(summary: Summary, words: Wording) -> str:
    parts = [words("ak.text.turn", **summary), words(f"ak.phase.{summary['phase']}")]
    if summary["night"]:
        parts.insert(1, words("ak.modifier.night"))
    if summary.get("sandstorm"):
        parts.insert(1, words("ak.modifier.sandstorm"))
    if question := summary["question"]:
        parts.append(words("ak.text.question", **question))
    return " · ".join(parts)


def briefing(game: AfrikaKorps, words: Wording) -> Sequence[TextTable]:
    return briefing_sheets(aims(game.scenario, words), rules_in_force(game, words), words)


def position(game: AfrikaKorps, summary: Summary, words: Wording) -> Sequence[TextTable]:
    words = replace(words, names=names(game, words, ids=True))
    tables = [
        _score(game, summary, words),
        _support(game, summary, words),
        *(_force(game, side, summary, words) for side in game.sides),
        _aims(game, summary, words),
        *victory_text(game.scenario, words).tables(summary),
        _terrain(game, summary, words),
        *briefing(game, words),
    ]
    return [table for table in tables if table.rows]


def orders(words: Wording) -> TextTable:
    rows = [[words(f"ak.usage.{verb}"), words(f"ak.does.{verb}")] for verb in VERBS]
    return TextTable(words("ak.column.orders"), _header(words, "order", "does"), rows)


def _header(words: Wording, *columns: str) -> list[str]:
    return [words(f"ak.column.{column}") for column in columns]


def _score(game: AfrikaKorps, summary: Summary, words: Wording) -> TextTable:
    rows = [
        [
            side_name(side, words),
            str(summary["score"][id]),
            str(summary["losses"][id]),
            str(summary["initiative"][id]),
            "?" if side.unseen else " ".join(map(str, summary["batteries"][id])),
        ]
        for id, side in game.scenario.sides.items()
    ]
    header = _header(words, "side", "score", "losses", "initiative", "batteries")
    return TextTable(words("ak.column.score"), header, rows)


def _support(game: AfrikaKorps, summary: Summary, words: Wording) -> TextTable:
    rows = []
    for id, side in game.scenario.sides.items():
        rounds, flights = summary.get("smoke_rounds", {}).get(id), summary.get("air", {}).get(id)
        left = [words("ak.text.smoke-rounds", count=rounds)] if rounds else []
        left += [words("ak.text.aircraft", strengths=flights)] if flights else []
        rows += [[side_name(side, words), "; ".join(left)]] if left else []
    title = words("ak.text.support")
    return TextTable(title, [words("ak.column.side"), title], rows)


def _force(game: AfrikaKorps, side: str, summary: Summary, words: Wording) -> TextTable:
    rows = []
    for id in game.scenario.rosters[side]:
        start, now = game.scenario.pieces[id], summary["pieces"][id]
        piece = _current_piece(start, now)
        nation = words.text(start.nation.name)
        row = [words.names["piece"][id], nation, _where(start, now, words)]
        if id in summary.get("may_enter", ()):
            row[-1] = words("ak.text.may-enter")
        elif now["status"] == "waiting" and enters_by_choice(game.scenario, start):
            row[-1] = words("ak.card.waiting", when=arrival(game.scenario, start))
        elif now["at"] and id in summary.get("frozen", ()):
            row[-1] += f", {words('ak.mark.frozen')}"
        if summary["phase"] == "setup" and now["at"]:
            row[-1] += _zone_remark(game.scenario, start, words)
        if now["at"] or now.get("last_seen"):
            row += [_values(piece, words), _state(now, words, active=id in summary["active"])]
        else:
            row += ["", ""]
        rows.append(row)
    title = side_name(game.scenario.sides[side], words)
    if not rows and game.scenario.sides[side].unseen:
        return TextTable(title, [], [[words("ak.text.none-seen")]])
    return TextTable(title, _header(words, "piece", "nation", "place", "values", "state"), rows)


def _zone_remark(scenario: Scenario, piece: Piece, words: Wording) -> str:
    if piece.counter.fixed:
        return f", {words('print.ak.fixed')}"
    formation = scenario.formations.get(piece.counter.formation or "")
    return f", {words.text(formation.name)}" if formation else ""


def _current_piece(start: Piece, now: PieceSummary) -> Piece:
    piece = start.with_steps(now["steps"])._replace(
        counter=as_drawn(start.counter, now.get("draw"))
    )
    if start.counter.on_foot and now["type"] != start.type.id:
        return piece._replace(type=start.counter.on_foot.with_steps(piece.steps))
    return piece


def _state(now: PieceSummary, words: Wording, *, active: bool) -> str:
    flags = {
        "spent": now["spent"],
        "dug_in": now["dug_in"],
        "digging": now["digging"],
        "active": active,
    }
    marks = [mark for mark, applies in flags.items() if applies]
    state = words(f"ak.state.{now['state']}")
    return ", ".join([state, *(words(f"ak.mark.{mark}") for mark in marks)])


def _where(start: Piece, now: PieceSummary, words: Wording) -> str:
    if now["status"] == "waiting":
        return words("ak.text.arrives", turn=start.counter.arrives, hex=name(start.counter.entry))
    if seen := now.get("last_seen"):
        return words("ak.text.last-seen", hex=seen["at"], turn=seen["turn"])
    if now["aboard"]:
        return words("ak.text.aboard", hex=now["at"], carrier=now["aboard"])
    return now["at"] or words(f"ak.status.{now['status']}")


def _values(piece: Piece, words: Wording) -> str:
    type, counter = piece.type, piece.counter
    if not type.is_unit:
        return words(
            "ak.text.leader", morale=counter.morale[0], fire=counter.fire, rally=counter.rally
        )
    fires: dict[str, Fire] = {
        "direct-fire": type.direct,
        "bombardment": type.bombard._replace(range=type.bombard_range),
        "anti-tank": type.anti_tank,
    }
    values = [
        type_name(type, words),
        words("ak.text.unit", steps=piece.steps, morale=own_morale(piece), move=type.move),
    ]
    values += [
        words("ak.text.fire", fire=kind, strength=piece.strength(fire), range=fire.range)
        for kind, fire in fires.items()
        if piece.strength(fire)
    ]
    if type.armour is not None:
        values.append(words("ak.text.armour", armour=type.armour))
    if counter.tank_leader:
        values.append(words("ak.mark.tank-leader"))
    return ", ".join(values)


def _aims(game: AfrikaKorps, summary: Summary, words: Wording) -> TextTable:
    scenario, rows = game.scenario, []
    for objective in scenario.objectives:
        hex, own = name(objective.hex), objective.name
        holder = summary["control"][hex]
        held = side_name(scenario.sides[holder], words) if holder else ""
        aim = words("ak.text.holds", hexes=f"{words.text(own)} ({hex})" if own else hex)
        rows.append([aim, str(objective.points), held])
    for side in scenario.sides.values() if scenario.rules.exit else ():
        for edge, points in side.exit_points.items():
            rows.append([words("ak.text.exits", edge=edge), str(points), side_name(side, words)])
    return TextTable(words("ak.column.aims"), _header(words, "aims", "score", "side"), rows)


def _terrain(game: AfrikaKorps, summary: Summary, words: Wording) -> TextTable:
    ground, levels = game.scenario.ground, summary["levels"]
    work = summary["ditch_work"]
    ditches = [f"{hex} ({work[hex]}/{FILLED})" if hex in work else hex for hex in summary["ditch"]]
    kinds: list[tuple[str, Iterable[str]]] = [
        ("hill", (f"{hex} ({level})" for hex, level in levels.items())),
        ("wadi", map(name, sorted(ground.wadi))),
        ("salt-marsh", map(name, sorted(ground.marsh))),
        ("town", map(name, sorted(ground.towns - ground.forts))),
        ("fort", map(name, sorted(ground.forts))),
        ("ocean", map(name, sorted(ground.ocean))),
        *(("road", map(name, way)) for way in ground.roads),
        *(("track", map(name, way)) for way in ground.tracks),
        ("smoke", (f"{hex} ({last})" for hex, last in summary.get("smoke", {}).items())),
        ("wire", summary["wire"]),
        ("ditch", ditches),
        ("minefield", (_minefield(hex, n, words) for hex, n in summary["minefields"].items())),
        ("entrenchment", summary["entrenchments"]),
    ]
    if summary["phase"] == "setup" and (side := summary["to_act"]):
        kinds.append(("zone", map(name, game.scenario.sides[side].zone)))
    rows = [
        [words(f"ak.terrain.{kind}"), text] for kind, hexes in kinds if (text := " ".join(hexes))
    ]
    rows += [
        [words("ak.text.entry", formation=formation.name), " ".join(map(name, formation.entry))]
        for formation in game.scenario.formations.values()
        if formation.entry
    ]
    if summary["phase"] == "setup" and (side := summary["to_act"]):
        rows += _zone_rows(game.scenario, side, words)
    return TextTable(words("ak.column.terrain"), _header(words, "terrain", "place"), rows)


def _zone_rows(scenario: Scenario, side: str, words: Wording) -> list[list[str]]:
    zones = [
        (words("ak.text.zone-of", formation=formation.name), formation.zone)
        for formation in scenario.formations.values()
        if formation.side == side
    ]
    zones.append((words("ak.text.defences-zone"), scenario.defence_zones[side]))
    return [[label, " ".join(map(name, hexes))] for label, hexes in zones if hexes]


def _minefield(hex: str, strength: int | None, words: Wording) -> str:
    shown = "?" if strength is None else strength or words("ak.text.dummy")
    return f"{hex} ({shown})"
