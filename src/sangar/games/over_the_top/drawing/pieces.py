"""The figures, each on its round base and facing north.

A base is some 17 pixels across when the whole table is in view, so every special role has one
bold mark: the leader's gold ring, the machine gun's black barrel and legs, the sniper's cross
hairs and the gun's wheels.
"""

from collections.abc import Callable, Mapping

from sangar.drawing.paths import disc
from sangar.drawing.svg import Markup, element, filled, join, stroked
from sangar.games.over_the_top.drawing.canvas import INK, SHADOW
from sangar.games.over_the_top.drawing.colours import Uniform, side_colours, uniforms
from sangar.games.over_the_top.drawing.figure_parts import (
    CANVAS,
    GOLD,
    GUNMETAL,
    IVORY,
    WALNUT,
    helmet,
    man,
    part,
    rod,
)
from sangar.games.over_the_top.drawing.figures_1917 import FIGURES_1917
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.measuring import RADIUS
from sangar.games.over_the_top.rules.scenario import Scenario
from sangar.games.over_the_top.rules.type_list import UnitType


def figure_roles(unit: Unit) -> list[str]:
    """The role of each of a unit's figures, in order."""
    crews = [role for arm in unit.teams for role in (arm.figure, *["crew"] * (arm.crew - 1))]
    others = [unit.bought.type.figure] * unit.strength
    return (["leader"] * unit.leader + crews + others)[: unit.strength]


def emblem_role(type: UnitType) -> str:
    """The one figure that stands for a type. A unit of teams alone is shown by a weapon."""
    return "machine-gun" if type.most_teams and not type.may_have_leader else type.figure


def figure_symbols(scenario: Scenario, *, every: bool = False) -> str:
    """A `<defs>` with `figure-N-ROLE` for each side, and `every` role or those of its list."""
    types = scenario.types
    named = {k.figure for k in types.units.values()} | {w.figure for w in types.weapons.values()}
    sides = zip(side_colours(scenario).values(), uniforms(scenario), strict=True)
    figures = (
        _symbol(f"figure-{place}-{role}", _base(colour), draw(uniform))
        for place, (colour, uniform) in enumerate(sides)
        for role, draw in ROLES.items()
        if every or role in named or role not in FIGURES_1917
    )
    return element("defs", *figures)


def draw_figure(scenario: Scenario, side: str, role: str) -> Markup:
    """One figure by itself, centred on 0,0 and small enough that no weapon overhangs its base."""
    uniform = uniforms(scenario)[list(scenario.sides).index(side)]
    base = element("circle", r=RADIUS, fill=side_colours(scenario)[side])
    return join(base, element("g", ROLES[role](uniform), transform="scale(.69)"))


def _symbol(id: str, *parts: Markup) -> Markup:
    return element("g", *parts, id=id, stroke_linecap="round", stroke_linejoin="round")


def _base(colour: str) -> Markup:
    return join(
        filled(disc(SHADOW * 1.2, RADIUS + 0.6), INK, 0.45),
        element("circle", r=RADIUS, fill=IVORY),
        element("circle", r=RADIUS - 0.9, fill=colour),
    )


def _rifleman(uniform: Uniform) -> Markup:
    rifle = rod("M3.4-8V-12", IVORY, 0.6), rod("M3.9 1L3.4-8.4", WALNUT, 1.4)
    arms, hands = "M-6 1L-3.6-3.8 2-6.2M6.4 1.4L6.6-1.8 4.8-3", "M2.7-6.4h.1M4.6-3.1h.1"
    return join(man(uniform, arms, hands, *rifle), helmet(uniform, 1))


def _leader(uniform: Uniform) -> Markup:
    star = "M0-2.6L.9-.3 3.2-.2 1.4 1.3 2 3.6 0 2.3-2 3.6-1.4 1.3-3.2-.2-.9-.3z"
    return join(
        stroked(disc(0, RADIUS - 0.7), GOLD, 2),
        part("M0-17.5L5-11H-5z", GOLD),
        man(uniform, "M6 1L5-6M-6 1L-6.4-2", "M4.8-7.2h.1"),
        part("M-3.7-1.6Q0-9 3.7-1.6z", GUNMETAL),
        part(disc(0.8j, 4.5), uniform.steel),
        part(star, GOLD),
    )


def _machine_gunner(uniform: Uniform) -> Markup:
    gun = (
        rod("M-8-9.4L0-3 8-9.4", GUNMETAL, 1.8, IVORY),
        rod("M0-13V-1", GUNMETAL, 4.4, IVORY),
        stroked("M0-16.6V-13", GUNMETAL, 1.8),
        stroked("M-.8-13V-5", "#8b9296", 0.8),
        stroked("M3-2.6H10", GOLD, 2.6, stroke_dasharray=".8 .5", stroke_linecap="butt"),
    )
    body = man(uniform, "M-6 4L-2.8 0M6 4L2.8 0", "M-2.2-.5h.1M2.2-.5h.1", *gun, y=4.4)
    return join(body, helmet(uniform, 4.8))


def _sniper(uniform: Uniform) -> Markup:
    cape = "M0-4L4-3 6.4 1 4.6 2.4 5.4 6 3 5.6 2.4 9.6 0 7.6-2.4 9.6-3 5.6-5.4 6-4.6 2.4-6.4 1-4-3z"
    return join(
        rod("M-14.5 0H-8M14.5 0H8M0 14.5V9", IVORY, 2),
        part(cape, "#7d9048"),
        stroked("M-3 4h.1M1.4 5.6h.1M3.6 3h.1M-4.6.6h.1", "#3c4a22", 1.7),
        rod("M0-18V-3", IVORY, 1.1),
        rod("M0-9V-3", WALNUT, 1.9),
        rod("M0-8V-5", GUNMETAL, 1),
        element("g", helmet(uniform, 0), transform="scale(.78)"),
    )


def _gun(uniform: Uniform) -> Markup:
    return join(
        rod("M-1.6 0L-.8 10.6H.8L1.6 0M-3 11.4H3", uniform.cloth, 1.7),
        rod("M-9 0H9", uniform.cloth, 2),
        rod("M-9.2-6.6V6.6M9.2-6.6V6.6", GUNMETAL, 3.2, IVORY),
        part("M-6.8-2L-5.6-5.6H5.6L6.8-2z", uniform.steel),
        part("M-1.7-16.5h3.4L2.7 4h-5.4z", uniform.steel),
        stroked("M-.6-14V2", "#fff", 0.7, opacity=0.6),
        rod("M-1.4-16H1.4M-1.8 3.6H1.8", GUNMETAL, 1),
    )


def _crewman(uniform: Uniform) -> Markup:
    box = part("M-4.4-9.2h8.8v4.8h-8.8z", CANVAS), stroked("M-2-9v4.4M2-9v4.4", WALNUT, 0.9)
    body = man(uniform, "M-6.2 1L-5.6-5M6.2 1L5.6-5", "M-5-6.4h.1M5-6.4h.1", *box)
    return join(body, helmet(uniform, 1.4))


ROLES: Mapping[str, Callable[[Uniform], Markup]] = {
    "rifleman": _rifleman,
    "leader": _leader,
    "machine-gun": _machine_gunner,
    "sniper": _sniper,
    "artillery": _gun,
    "crew": _crewman,
    **FIGURES_1917,
}
