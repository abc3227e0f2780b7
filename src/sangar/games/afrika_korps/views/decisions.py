"""What the player is asked, and the buttons that answer."""

from collections.abc import Sequence

from sangar.core import JsonObject, Match
from sangar.games.afrika_korps import legal_orders
from sangar.games.afrika_korps.rules.command import group_of
from sangar.games.afrika_korps.rules.hexes import name
from sangar.games.afrika_korps.rules.opportunity_fire import movers
from sangar.games.afrika_korps.rules.pieces import Piece, ids
from sangar.games.afrika_korps.rules.state import State
from sangar.games.afrika_korps.rules.surrender import demands
from sangar.games.afrika_korps.views.activating import commanders, only_rides
from sangar.i18n import Wording


def decision(match: Match[State], words: Wording) -> JsonObject:
    state = match.state
    ready = legal_orders.ready_pieces(state)
    if state.phase == "segment":
        ready = [piece for piece in ready if not only_rides(group_of(state, piece))]
    asked = _BY_PHASE[state.phase](match, ready, words)
    hexes = [name(demand.hex) for demand in demands(state)]
    if hexes:
        asked["prompt"] += " " + words("ak.prompt.demand", hexes=hexes)
    barrages = [*map(name, legal_orders.barrages(state))]
    listed = [*dict.fromkeys([*asked.get("commanders", ()), *ids(ready)])]
    return asked | {"ready": listed, "demands": hexes, "barrages": barrages}


def _setup(match: Match[State], ready: Sequence[Piece], words: Wording) -> JsonObject:
    return {
        "prompt": words("ak.prompt.setup"),
        "zone": [*map(name, match.state.scenario.sides[match.state.side].zone)],
        "delegate": words("ak.button.set-up-for-me"),
        "end": {"order": "ready", "label": words("ak.button.ready"), "warning": None},
    }


def _segment(match: Match[State], ready: Sequence[Piece], words: Wording) -> JsonObject:
    state = match.state
    if legal_orders.barrages(state):
        prompt = words("ak.prompt.barrage")
    else:
        prompt = words("ak.prompt.segment" if ready else "ak.prompt.only-pass")
    if more := state.this_turn.segments:
        prompt += " " + words("ak.prompt.more-segments", count=more)
    ends_turn = state.this_turn.passed and ready
    warning = words("ak.unused.turn", count=len(ready)) if ends_turn else None
    return {
        "prompt": prompt,
        "commanders": ids(commanders(state, ready)),
        "end": {"order": "pass", "label": words("ak.button.pass"), "warning": warning},
    }


def _activation(match: Match[State], ready: Sequence[Piece], words: Wording) -> JsonObject:
    state = match.state
    unused = [p for p in ready if not p.spent and p.type.is_unit and not p.aboard]
    warning = words("ak.unused.segment", count=len(unused)) if unused else None
    if not state.group.acted:
        warning = words("ak.unused.all")
    shooter = [piece for piece in ready if piece.id == state.group.second_shot]
    first = next(iter([*shooter, *unused, *sorted(ready, key=lambda p: p.spent)]), None)
    if first and first.spent and not shooter:
        prompt = words("ak.prompt.move-left", piece=first.id)
    else:
        prompt = words("ak.prompt.activation" if ready else "ak.prompt.nothing-left")
    return {
        "prompt": prompt,
        "select": first and first.id,
        "end": {"order": "end", "label": words("ak.button.end"), "warning": warning},
    }


def _opportunity(match: Match[State], ready: Sequence[Piece], words: Wording) -> JsonObject:
    state = match.state
    mover = movers(state)[0]
    best = max(legal_orders.shots_at_the_mover(state), key=lambda order: match.plan(order).effect())
    return {
        "prompt": words("ak.prompt.opportunity", piece=mover.id, hex=name(mover.at)),
        "select": best.named()[-1],
        "aim": name(mover.at),
        "extra": {"order": "hold all", "label": words("ak.button.hold-all")},
        "end": {"order": "hold", "label": words("ak.button.hold"), "warning": None},
    }


_BY_PHASE = {
    "setup": _setup,
    "segment": _segment,
    "activation": _activation,
    "opportunity": _opportunity,
}
