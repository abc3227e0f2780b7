"""The wire, entrenchments and mines that a side lays during its set-up."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from sangar.core import Message, OrderContext, Refusal
from sangar.core.fog import Viewer
from sangar.games.afrika_korps.rules.actions import Action, require_phase
from sangar.games.afrika_korps.rules.hexes import Hex, name
from sangar.games.afrika_korps.rules.scenario import DefenceKind, Obstacles, Scenario
from sangar.games.afrika_korps.rules.state import Defence, State

KINDS: tuple[DefenceKind, ...] = ("wire", "entrenchment", "mines", "dummy")
STRONGEST_MINEFIELD = 3


@dataclass(frozen=True, slots=True)
class Laying(Action):
    defence: Defence
    taken_back: bool = False

    def act(self, state: State, context: OrderContext) -> None:
        laid, scenario = list(state.laid), state.scenario
        (laid.remove if self.taken_back else laid.append)(self.defence)
        side, kind, hex = self.defence
        state.laid = tuple(laid)
        own = [defence for defence in laid if defence.side == side]
        if known := state.fog.intelligence.get(side):
            obstacles = with_defences(known_at_start(scenario, side), own)
            intelligence = {**state.fog.intelligence, side: known._replace(obstacles=obstacles)}
            state.fog = state.fog._replace(intelligence=intelligence)
        state.obstacles = with_defences(_before_laying(state, self.defence), laid)
        code = "ak.event.lifts" if self.taken_back else "ak.event.lays"
        context.emit("defences", code, side=side, kind=kind, hex=name(hex))


def _before_laying(state: State, changed: Defence) -> Obstacles:
    """A viewer's scenario lists no minefield, so those that it knows come from the state."""
    scenario = state.scenario
    if not any(side.unseen for side in scenario.sides.values()):
        return scenario.obstacles
    laid = {hex for _, kind, hex in (*state.laid, changed) if kind in ("mines", "dummy")}
    mines = {hex: n for hex, n in state.obstacles.minefields.items() if hex not in laid}
    return scenario.obstacles._replace(minefields=mines)


def known_at_start(scenario: Scenario, viewer: Viewer) -> Obstacles:
    """Under fog of war. Only the side that laid the scenario's mines knows them."""
    obstacles = scenario.obstacles
    return obstacles if viewer == scenario.mines_laid_by else obstacles._replace(minefields={})


def with_defences(obstacles: Obstacles, laid: Iterable[Defence]) -> Obstacles:
    """Under fog of war, mines may be laid on unknown ones. Their strengths then add up."""
    hexes: dict[DefenceKind, list[Hex]] = {kind: [] for kind in KINDS}
    for _, kind, hex in laid:
        hexes[kind].append(hex)
    mines = dict.fromkeys(hexes["dummy"], 0) | dict(obstacles.minefields)
    for hex in hexes["mines"]:
        mines[hex] = min(mines.get(hex, 0) + 1, STRONGEST_MINEFIELD)
    return obstacles._replace(
        wire=obstacles.wire.union(hexes["wire"]),
        minefields=dict(sorted(mines.items())),
        entrenchments=frozenset(hexes["entrenchment"]),
    )


def left_to_lay(state: State, side: str) -> dict[DefenceKind, int]:
    if not state.command.is_senior:
        return {}
    left = dict(state.scenario.sides[side].defences.counts)
    for defence in state.laid:
        if defence.side == side:
            left[defence.kind] -= 1
    return left


def described(counts: Mapping[DefenceKind, int]) -> list[Message]:
    return [Message(f"ak.defences.{kind}", {"count": n}) for kind, n in counts.items() if n]


def unlaid(state: State) -> Message | None:
    """A warning that ending the set-up now would lose some defences."""
    left = described(left_to_lay(state, state.side))
    return Message("ak.unused.defences", {"left": left}, "defences") if left else None


def plan_lay(state: State, kind: DefenceKind, hex: Hex) -> Laying:
    require_phase(state, "setup")
    state.command.require_senior()
    if not left_to_lay(state, state.side).get(kind):
        raise Refusal("defences", "ak.refusal.none-to-lay", kind=kind)
    if hex not in state.scenario.defence_zones[state.side]:
        raise Refusal("defences", "ak.refusal.outside-defences", hex=name(hex))
    if not has_room(state, kind, hex):
        raise Refusal("defences", f"ak.refusal.no-room.{kind}", hex=name(hex))
    return Laying(Defence(state.side, kind, hex))


def has_room(state: State, kind: DefenceKind, hex: Hex) -> bool:
    if kind == "wire":
        return hex not in state.obstacles.wire
    if kind == "entrenchment":
        return hex not in state.entrenchments
    strength = state.obstacles.minefields.get(hex)
    own = Defence(state.side, "mines", hex) in state.laid
    return strength is None or (kind == "mines" and own and strength < STRONGEST_MINEFIELD)


def plan_lift(state: State, kind: DefenceKind, hex: Hex) -> Laying:
    require_phase(state, "setup")
    state.command.require_senior()
    if (defence := Defence(state.side, kind, hex)) not in state.laid:
        raise Refusal("defences", "ak.refusal.not-laid", kind=kind, hex=name(hex))
    return Laying(defence, taken_back=True)
