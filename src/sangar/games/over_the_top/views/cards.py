"""The cards of units and of the ground."""

from collections import Counter

from sangar.core import Match, Message, Refusal
from sangar.games.over_the_top import legal_orders
from sangar.games.over_the_top.arranging.reach import Reach, compass
from sangar.games.over_the_top.notation import unit_named, write
from sangar.games.over_the_top.rules import morale
from sangar.games.over_the_top.rules.army import Unit, crewmen
from sangar.games.over_the_top.rules.charge import plan_charge
from sangar.games.over_the_top.rules.conditions import holder
from sangar.games.over_the_top.rules.cover import cover_for
from sangar.games.over_the_top.rules.deployment import edge_for, ranks, require_deployer, zone_for
from sangar.games.over_the_top.rules.edges import far_edge
from sangar.games.over_the_top.rules.fog_of_war import CLOSE_BY, is_concealed
from sangar.games.over_the_top.rules.measuring import centre, distance2
from sangar.games.over_the_top.rules.movement import MOVE, ground_for, require_mover
from sangar.games.over_the_top.rules.orders import ExitOrder
from sangar.games.over_the_top.rules.shooting import plan_volley
from sangar.games.over_the_top.rules.state import State, require_fit
from sangar.games.over_the_top.rules.terrain import Piece, worst_crossed
from sangar.games.over_the_top.summary import known_watchers
from sangar.games.over_the_top.views.attacks import melee_results
from sangar.games.over_the_top.views.bombardments import move_warnings, template_facts
from sangar.games.over_the_top.views.briefing import GEOGRAPHY
from sangar.games.over_the_top.views.conditions import conditions_at
from sangar.games.over_the_top.views.formations import formation_facts
from sangar.games.over_the_top.views.layout import objective_name
from sangar.games.over_the_top.views.payloads import AboutPoint, AboutUnit, UnitCard
from sangar.games.over_the_top.views.type_text import unit_traits, weapon_detail
from sangar.i18n import Wording
from sangar.interfaces.payloads import Card, note

_HEADINGS = compass(120)
_FEWER_HEADINGS = compass(60)


def unit_card(match: Match[State], about: AboutUnit, words: Wording) -> UnitCard:
    state = match.state
    unit = unit_named(state, about.unit)
    card: UnitCard = {
        "title": words.names["piece"][unit.id],
        "side": unit.side,
        "piece": unit.id,
        "notes": [note(fact, words) for fact in _facts(state, unit, words)],
    }
    if not _is_to_act(state, unit) or state.phase in ("edge", "initiative", "over"):
        return card
    if unit in legal_orders.useful_units(state):
        _add_options(card, state, unit, words)
    elif any(legal_orders.volleys(state, unit)):
        card["why"] = note(Message("ott.card.all-futile", {}, "cover"), words)
    else:
        card["why"] = note(_why_not_ready(state, unit), words)
    return card


def _is_to_act(state: State, unit: Unit) -> bool:
    """Under fog, what an enemy unit may still do is not known."""
    return unit.side == state.side and not state.scenario.sides[unit.side].unseen


def _add_options(card: UnitCard, state: State, unit: Unit, words: Wording) -> None:
    if unit.waiting:
        zone = zone_for(state, unit)
        card["zone"] = zone.points
        card["formation"] = ranks(unit, edge_for(state, unit), centre(zone.points), zone)
        return
    if legal_orders.may_move(state, unit):
        card["reach"] = [round(distance) for distance in map(Reach(state, unit).guess, _HEADINGS)]
        card["bounds"] = bounds_of_move(state, unit)
    if leaving := legal_orders.exit_for(state, unit):
        card["exit"] = {
            "title": card["title"],
            "side": unit.side,
            "notes": [note(message, words) for message in leaving.notes()],
            "orders": [write(ExitOrder(unit.id))],
            "confirm": words("ott.exit.confirm"),
        }
    targets = {v.target.id: v.effect() for v in legal_orders.harmful_volleys(state, unit)}
    targets |= {
        c.melee.defender.id: melee_results(c)["won"] for c in legal_orders.charges(state, unit)
    }
    if targets:
        best_first = sorted(targets, key=targets.__getitem__, reverse=True)
        card["targets"] = {target: words.percent(targets[target]) for target in best_first}


def bounds_of_move(state: State, unit: Unit) -> list[int]:
    """The unit's longest move by heading, ignoring friends in the way."""
    return [round(distance) for distance in map(Reach(state, unit).limit, _FEWER_HEADINGS)]


def _why_not_ready(state: State, unit: Unit) -> Message:
    """The refusal of the unit's most likely order in this phase."""
    try:
        if state.phase == "deployment":
            require_deployer(state, unit)
        elif state.phase == "movement":
            require_mover(state, unit)
        elif not state.enemies(unit.side):
            require_fit(state, unit)
            return Message("ott.card.no-enemy-in-sight", {}, "fog-of-war")
        else:
            fired_at = [fired.target for fired in state.fired if fired.unit == unit.id]
            target = min(
                state.enemies(unit.side),
                key=lambda e: (e.id in fired_at, _least_distance2(unit, e)),
            )
            (plan_volley if state.phase == "shooting" else plan_charge)(state, unit, target)
    except Refusal as refusal:
        return refusal.message
    raise AssertionError(f"{unit.id} is not ready, yet its order is legal")


def _least_distance2(unit: Unit, other: Unit) -> int:
    return min((distance2(a, b) for a in unit.figures for b in other.figures), default=0)


def _facts(state: State, unit: Unit, words: Wording) -> list[Message]:
    bought = unit.bought
    params = {"type": bought.type.id, "left": unit.strength, "size": bought.type.size}
    facts = [Message("ott.card.strength", params | {"points": bought.points}, "army")]
    if not unit.strength:
        return facts
    facts += formation_facts(state, unit)
    if mark := state.fog.last_seen.get(unit.id):
        facts.insert(0, Message("ott.card.last-seen", {"turn": mark[1]}, "fog-of-war"))
    if unit.broken:
        facts.append(Message("ott.card.broken", {}, "morale"))
    arms = Counter({unit.weapon: unit.strength - crewmen(unit.teams)}) + Counter(unit.teams)
    for weapon, count in arms.items():
        held = {"count": count, "weapon": weapon.id, "detail": weapon_detail(weapon, words)}
        facts.append(Message("ott.card.arms", held, "artillery" if weapon.indirect else "shooting"))
    if unit.leader:
        facts.append(Message("ott.card.leader", {}, "melee"))
    if bought.type.veteran:
        facts.append(Message("ott.card.veterans", {}, "melee"))
    facts += unit_traits(unit)
    if not unit.unseen:
        facts.append(_morale(state, unit))
    if unit.figures:
        facts.insert(1 + unit.broken, cover_note(state, unit))
        facts[1:1] = _concealment(state, unit)
    if _is_to_act(state, unit) and state.phase == "movement" and legal_orders.may_move(state, unit):
        facts[1:1] = [*move_warnings(state, [unit]), _pace(state, unit)]
    return facts


def _concealment(state: State, unit: Unit) -> list[Message]:
    if not state.scenario.rules.fog_of_war or state.scenario.sides[unit.side].unseen:
        return []
    if not is_concealed(state, unit):
        return [sight_note(state, unit, concealed=False)]
    concealed = Message("ott.card.concealed", {"within": CLOSE_BY}, "fog-of-war")
    return [concealed, sight_note(state, unit, concealed=True)]


def sight_note(state: State, unit: Unit, *, concealed: bool) -> Message:
    """Under fog, which known enemies see the unit."""
    watchers = list(known_watchers(state, unit, concealed=concealed))
    code = "ott.card.seen-by" if watchers else "ott.card.not-seen"
    return Message(code, {"units": watchers}, "fog-of-war")


def _pace(state: State, unit: Unit) -> Message:
    move, terrain = unit.bought.type.move, ground_for(state, unit).terrain
    piece = worst_crossed(terrain, [(figure, figure) for figure in unit.figures])
    if piece is None:
        return Message("ott.card.pace", {"limit": move}, "movement")
    slowed = {"limit": move - piece.grade.slows, "kind": piece.kind.id}
    return Message("ott.card.pace-slowed", slowed, "terrain")


def _morale(state: State, unit: Unit) -> Message:
    bonuses = morale.modifiers(state, unit)
    reasons = [bonus.message() for bonus in bonuses]
    code = "ott.card.morale-with" if reasons else "ott.card.morale"
    return Message(code, {"need": morale.need(bonuses), "reasons": reasons}, "morale")


def cover_of(state: State, unit: Unit) -> Piece | None:
    """The unit's cover against the nearest enemy, since a wall shelters from one side only."""
    enemy = min(
        state.enemies(unit.side), key=lambda other: _least_distance2(unit, other), default=None
    )
    if enemy:
        firers = enemy.figures
    else:
        firers = (far_edge(state.scenario.table, state.edges[unit.side], centre(unit.figures)),)
    return cover_for(state.scenario.terrain, unit, firers)


def cover_note(state: State, unit: Unit) -> Message:
    if not unit.bought.type.takes_cover:
        return Message("ott.trait.no-cover", {}, "traits")
    cover = cover_of(state, unit)
    if cover is None:
        return Message("ott.card.in-the-open", {}, "cover")
    return Message("ott.card.in-cover", {"kind": cover.kind.id, "lost": cover.hits_lost}, "cover")


def ground_card(match: Match[State], about: AboutPoint, words: Wording) -> Card:
    state, at = match.state, about.at
    pieces = [piece for piece in state.ground.terrain if piece.shape.contains(at)]
    worst = worst_crossed(pieces, [(at, at)])
    best = max(pieces, key=lambda piece: piece.hits_lost, default=None)
    facts = _terrain_facts(worst, best, any(piece.kind.blocks_sight for piece in pieces))
    facts += [rule for id, rule in GEOGRAPHY.items() if any(p.kind.id == id for p in pieces)]
    facts[:0] = template_facts(state, at)
    for n, objective in enumerate(state.scenario.objectives):
        if objective.outline.contains(at):
            side = holder(state, objective)
            params = {"name": objective_name(objective, words), "points": objective.points}
            if objective.points:
                code = "ott.card.held" if side else "ott.card.not-held"
            else:
                code = "ott.victory.held" if side else "ott.victory.not-held"
            facts.append(Message(code, params | {"side": side}, "victory"))
            facts += conditions_at(state.scenario, n)
    kinds = list(dict.fromkeys(piece.kind.id for piece in pieces))
    title = words("ott.card.terrain", kinds=kinds) if kinds else words("ott.card.open-ground")
    return {"title": title.capitalize(), "notes": [note(fact, words) for fact in facts]}


def _terrain_facts(worst: Piece | None, best: Piece | None, blocks_sight: bool) -> list[Message]:
    if worst is None:
        facts = [Message("ott.card.full-move", {"limit": MOVE}, "movement")]
    else:
        slowed = {"class": worst.grade.id, "limit": MOVE - worst.grade.slows}
        facts = [Message("ott.card.short-move", slowed, "terrain")]
    if best is None or not best.hits_lost:
        facts.append(Message("ott.card.no-cover", {}, "cover"))
    else:
        code = "ott.card.shelter" if best.kind.shelters else "ott.card.cover"
        facts.append(Message(code, {"lost": best.hits_lost}, "cover"))
    return [*facts, Message("ott.card.blocks-sight", {}, "sight")] if blocks_sight else facts
