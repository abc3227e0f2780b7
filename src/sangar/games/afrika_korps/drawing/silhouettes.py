"""Side views of vehicles and guns. Each faces right, stands on y = 0, and fits in 46 by 20."""

from typing import NamedTuple

from sangar.drawing.paths import disc
from sangar.drawing.svg import Markup, filled, join, stroked
from sangar.games.afrika_korps.drawing.colours import INK
from sangar.games.afrika_korps.rules.pieces import UnitType


class Silhouette(NamedTuple):
    body: str
    bars: str = ""
    """Barrels, trails and frames."""
    seams: str = ""
    """Lines cut out of the body."""
    bogies: tuple[float, ...] = ()
    """Where the small wheels inside a track are."""
    tyres: tuple[float, ...] = ()
    radius: float = 3.9
    """Of a tyre."""


TANKETTE = Silhouette(
    "M-11 0l-4-4 1-4h7l1-5h9l2 1.5h3l1 4 6 2v2.5l-4 3z",
    bars="M8-10h6",
    seams="M-13.5-5.8H13M-3-11h4",
    bogies=(-9.5, -5.5, -1.5, 2.5, 6.5, 10.5),
)
LIGHT_TANK = Silhouette(
    "M-12 0l-4-3.5v-5h2l1-2.5h1.5l1.5-5h1v-2h5v2h4l2.5 5h2l3 2.5 7 2v3L11 0z",
    bars="M1-13.5h7",
    seams="M-15-6H15M-10.5-11H2",
    bogies=(-11, -5.8, -0.6, 4.6, 9.8),
)
CRUISER = Silhouette(
    "M-15 0l-5-4v-3l3-3.5h9l1-6h3v-1.5h4v1.5h6l2.5 3v3h2v-1h4.5l1 3.5 4 1.5v3L15 0z",
    bars="M6-14.2h13",
    seams="M-18.5-6H18.5M-7-10.5H7",
    bogies=(-14, -8.4, -2.8, 2.8, 8.4, 14),
)
INFANTRY_TANK = Silhouette(
    "M-16 0l-4-4q-1-4 3-4.5l2-2.5h9l1-5.5h1v-2.5h5v2.5h5q3 1 3 5.5h2l4 2.5h2q4 .5 3 4.5l-4 4z",
    bars="M8-14h11",
    seams="M-18-8H18M-5-11H8M-15-1.4H15" + "".join(f"M{x}-6l-1 3" for x in range(-12, 15, 5)),
)
MEDIUM_TANK = Silhouette(
    "M-13 0l-5-4v-3l2-3h10v-2.5h2l1.5-5.5H6l2 5.5h2.5l1 4 6.5 2v2.5L13 0z",
    bars="M6-15.2h11M10-10.5h4",
    seams="M-16.5-6H16.5M-3.5-12.5H7.5",
    bogies=(-12, -8, -4, 0, 4, 8, 12),
)
PANZER = Silhouette(
    "M-15 0l-5-4v-5l2-2h9l.5-2H-12v-3.5h4.5v-2.5h5.5v2.5h6l3.5 2v3.5H12v2.5l6 .5 2 2v2l-5 4z",
    bars="M6-13.8h10",
    seams="M-18.5-6H18.5M-8-11H7",
    bogies=(-14, -10, -6, -2, 2, 6, 10, 14),
)
ROLLS_ROYCE = Silhouette(
    "M-19-5v-4.5h9V-15l2.5-2.5h6L1-15v3.5h3l2 1h11l1.5 1V-4H-16z",
    bars="M0-14h6",
    seams="M-9.5-11.5H1M14.5-9.5v1",
    tyres=(-11.5, 12.5),
)
ARMOURED_CAR = Silhouette(
    "M-15-3.5l-3.5-5 3.5-3.5h8l2-5.5h8l2.5 5.5h3l3 2.5 7 1.5-3 4.5z",
    bars="M3-15h10",
    seams="M-6.5-12H5",
    tyres=(-10, 10.5),
)
EIGHT_WHEELER = Silhouette(
    "M-18-4l-3-5 3-3.5h15l2-5.5h8l2.5 5.5H13L21-8l-3 4z",
    bars="M7-15.5h10",
    seams="M-2.5-12.5H9",
    tyres=(-14.5, -6, 6, 14.5),
    radius=3.6,
)
CARRIER = Silhouette(
    "M-12 0l-4-3.5V-11h8.5q-.5-4.5 2.5-4.5t2.5 4.5"
    "H2v-1.5h1q-.5-4 2.5-4t2.5 4h2l2 4.5 4 1.5v3L11 0z",
    bars="M10-11h7",
    seams="M-15-6H15",
    bogies=(-10.5, -4.5, 3, 9.5),
)
HALF_TRACK = Silhouette(
    "M-16 0l-3-3.5 1-2.5-3-3.5 3-5H4l3 3.5 11 1.5 2 2-2 3.5H8L4 0z",
    bars="M1-15v-2h8",
    seams="M-17.5-6H7M-19.5-9.5H6",
    bogies=(-15, -10.5, -6, -1.5, 3),
    tyres=(14,),
)
TRUCK = Silhouette(
    "M-20-4.5V-16q0-2 2-2H0q2 0 2 2v10h1.2v-10H9l2 5 7.5 1q1.5.5 1.5 5.5z",
    seams="M-19.5-10H1.5M-13-17v7M-5.5-17v7M5.3-14H8l1 3H5.3z",
    tyres=(-11, 13),
)
PORTEE = Silhouette(
    "M-20-4.5v-5h9l1-8.5h2l2.5 8.5H2V-6h1.2v-8.5H9l2 4 7.5 1q1.5.5 1.5 5z",
    bars="M-21-15l18 1.5M-7-10l7-1",
    seams="M-19.5-9.5H1.5M5.3-12.8H8l1 2.5H5.3z",
    tyres=(-11, 13),
)
MOTORCYCLE = Silhouette(
    "M-4-3.5l-2-5.5h1q-1-6 3-7l2.5 1.5-1 4.5H6L4-3.5z" + disc(0.5 - 17.5j, 2.3),
    bars="M-10.5-5l7-3M-14-10.5h8M11-5L7-13H4L0-14.5",
    tyres=(-10.5, 11),
    radius=4.6,
)
FIELD_GUN = Silhouette(
    "M-6-9.5l15-6 1.5 3.5-15 6zM1.5-18H3.5L6.5-6h-2z",
    bars="M6-13.5l14-5.5M0-7l-18 6h-2.5v-2",
    tyres=(2,),
    radius=5.2,
)
ANTI_TANK_GUN = Silhouette(
    "M-7-12.5H8v4H-7zM-1.5-16.5H1L6.5-6H4z",
    bars="M6-11h15M0-6l-17 5h-2.5v-2",
    tyres=(1,),
    radius=4.2,
)
FLAK_GUN = Silhouette(
    "M-11-11.5l17-4 1 4-17 4zM-6-2l2-8h6l2 8zM1-18h2l3 12H4z",
    bars="M4-13.5l18-4M-16 0v-1.8h30V0M-7-14l10-2.5",
)

BY_KIND = {
    "tank": MEDIUM_TANK,
    "armoured-car": ARMOURED_CAR,
    "apc": HALF_TRACK,
    "truck": TRUCK,
    "portee": PORTEE,
    "motorcycle": MOTORCYCLE,
    "gun": ANTI_TANK_GUN,
}
BY_TYPE = {
    ("tank", "L3/35"): TANKETTE,
    **{("tank", id): LIGHT_TANK for id in ("Mk VIB", "PzI", "PzII")},
    **{("tank", id): CRUISER for id in ("A9", "A10", "A13", "Crusader")},
    **{("tank", id): INFANTRY_TANK for id in ("Matilda", "Valentine")},
    **{("tank", id): PANZER for id in ("PzIII", "PzIV")},
    ("armoured-car", "Rolls-Royce"): ROLLS_ROYCE,
    ("armoured-car", "SdKfz 231"): EIGHT_WHEELER,
    ("apc", "BREN"): CARRIER,
    **{("gun", id): FLAK_GUN for id in ("20mm", "88mm", "Bofors")},
}


def draw_silhouette(type: UnitType, paper: str) -> Markup:
    """`paper` is the colour that shows through its seams and wheels."""
    usual = FIELD_GUN if type.kind == "gun" and type.bombard.full else BY_KIND[type.kind]
    body, bars, seams, bogies, tyres, radius = BY_TYPE.get((type.kind, type.id), usual)

    def wheels(places: tuple[float, ...], height: float, size: float) -> str:
        return "".join(disc(complex(x, -height), size) for x in places)

    return join(
        filled(body, INK),
        stroked(bars, INK, 1.7),
        stroked(seams, paper, 0.7),
        filled(wheels(bogies, 3, 1.6) + wheels(tyres, radius, radius + 0.7), paper),
        filled(wheels(tyres, radius, radius) + wheels(bogies, 3, 0.6), INK),
        stroked(wheels(tyres, radius, radius / 2), paper, 0.9),
    )
