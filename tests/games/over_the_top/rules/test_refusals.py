"""Every refusal: its rule, and its sentence in both languages."""

import pytest

from sangar.i18n import catalogue
from tests.games.over_the_top.rules.battle import area, battle, row, setting_up, unit

TABLE = {
    "terrain": [area("building", 95, 33, 110, 36), area("wire", 18, 28, 22, 32)],
    "north": [
        unit("a", *row(50, 30, 2)),
        unit("g", *row(100, 30, 2), type="support", teams=["artillery"]),
        unit("w", (20, 30)),
        unit("m", *row(20, 5, 3), type="infantry", teams=["machine-gun"]),
    ],
    "south": [
        unit("b", (50, 38)),
        unit("c", (50, 45)),
        unit("hid", (102, 40)),
        unit("d", (20, 45)),
        unit("far", (175, 115)),
    ],
}
MISS = ("shoot a at b", "11")
NEXT_TURN = ("next",), ("next",), ("next", "61"), ("first",)


def refused(phase, *orders, **entries):
    """The game and the refusal of the last order, after the others have been given."""
    if phase == "deployment":
        game = setting_up(north=[unit("a"), unit("w", (20, 10))])
    else:
        game = battle(phase, **TABLE | entries)
    for earlier in orders[:-1]:
        game.order(*earlier)
    return game, game.refusal(orders[-1])


# The code, the rule, how to bring it about, and how it reads. Figures are worked out by hand.
CASES = {
    "unknown-order": (
        "notation",
        ("movement", "dig in"),
        "“dig in” is not an order. The orders are deploy, move,",
        "«dig in» no es una orden. Las órdenes son deploy, move,",
    ),
    "usage": (
        "notation",
        ("combat", "charge a"),
        "Write it as “charge UNIT at TARGET”.",
        "Se escribe «charge UNIDAD at BLANCO».",
    ),
    "unknown-unit": (
        "notation",
        ("movement", "move z by 0,1"),
        "no unit “z”. The units are a, g, w, m, b, c, hid, d and far.",
        "la unidad «z». Las unidades son a, g, w, m, b, c, hid, d y far.",
    ),
    "unknown-weapon": (
        "notation",
        ("shooting", "shoot a at b with bow"),
        "“bow” is not a weapon.",
        "«bow» no es un arma.",
    ),
    "not-a-point": (
        "notation",
        ("movement", "move a by 1,5,2"),
        "“1,5,2” is not a point.",
        "«1,5,2» no es un punto.",
    ),
    "point-count": (
        "notation",
        ("movement", "move a to 50,29"),
        "has 2 figures, but the order gives 1 point.",
        "tiene 2 figuras, pero la orden da 1 punto.",
    ),
    "wrong-phase": ("turn", ("shooting", "move a by 0,1"), "phase: shooting.", "fase de disparo."),
    "not-yours": ("turn", ("movement", "move b by 0,1"), "for North to act", "juega Norte"),
    "friend": ("shooting", ("shooting", "shoot a at g"), "(G) is on the same", "(G) es del mismo"),
    "destroyed": (
        "casualties",
        ("shooting", ("shoot w at d", "4 5"), "shoot a at d"),
        "(D) has been destroyed.",
        "(D) ya está fuera de combate.",
    ),
    "broken": (
        "morale",
        ("combat", ("charge a at b", "11 4 5"), ("next", "1"), *NEXT_TURN, "move a by 0,1"),
        "(A) is broken",
        "(A) se ha desmoralizado",
    ),
    "already-deployed": (
        "deployment",
        ("deployment", "deploy w at 50,7"),
        "(W) is already on the table.",
        "(W) ya está sobre la mesa.",
    ),
    "outside-zone": (
        "deployment",
        ("deployment", "deploy a at 50,50"),
        "wholly in its deployment zone",
        "dentro de su zona de despliegue",
    ),
    "off-table": (
        "measuring",
        ("deployment", "deploy a at 1,5 4,5 8,5 12,5 16,5 20,5"),
        "wholly on the table",
        "enteras sobre la mesa",
    ),
    "overlap": ("measuring", ("movement", "move a to 52,30 54,30"), "overlap", "solapadas"),
    "split": (
        "coherency",
        ("movement", "move a to 45,30 54,30"),
        "no gap over 5 cm",
        "huecos de más de 5 cm",
    ),
    "already-moved": (
        "turn",
        ("movement", ("move a by 0,-1",), "move a by 0,-1"),
        "(A) has already moved",
        "(A) ya se ha movido",
    ),
    "headings": ("movement", ("movement", "move a to 49,30 55,30"), "45 degrees", "45 grados"),
    "too-far": (
        "movement",
        ("movement", "move a by 0.1,-15"),
        "can move 15 cm, and that is 15.1 cm.",
        "puede mover 15 cm, y eso son 15,1 cm.",
    ),
    "too-far-slowed": (
        "movement",
        ("movement", "move w by 0,-9"),
        "only 8 cm because of the wire, and that is 9 cm.",
        "8 cm, porque la alambrada frena su avance, y eso son 9 cm.",
    ),
    "too-much-ground": (
        "melee",
        ("combat", ("charge a at b", "31 1 5"), "move a by 0,-6"),
        "can take 5 cm of ground, and that is 6 cm.",
        "puede ganar 5 cm de terreno, y eso son 6 cm.",
    ),
    "enemy-zone": (
        "enemy-zone",
        ("movement", "move a by 0,1"),
        "closer than 5 cm to the 1st Light infantry (B).",
        "a menos de 5 cm de la 1.ª de Infantería ligera (B).",
    ),
    "second-volley": (
        "shooting",
        ("shooting", MISS, "shoot a at b"),
        "has already fired at the 1st Light infantry (B)",
        "ya ha disparado contra la 1.ª de Infantería ligera (B)",
    ),
    "no-weapon": (
        "shooting",
        ("shooting", "shoot a at b with machine-gun"),
        "has no machine gun to fire.",
        "no dispone de ametralladora.",
    ),
    "weapon-fired": (
        "shooting",
        ("shooting", MISS, "shoot a at c with rifle"),
        "has no rifle left to fire",
        "ya no puede disparar con fusil",
    ),
    "all-fired": (
        "shooting",
        ("shooting", MISS, "shoot a at c"),
        "Every figure of the 1st Light infantry (A) has fired",
        "Todas las figuras de la 1.ª de Infantería ligera (A) han disparado",
    ),
    "out-of-range": (
        "shooting",
        ("shooting", "shoot w at hid"),
        "is 80.2 cm away, and a rifle reaches 60 cm.",
        "está a 80,2 cm, y con fusil solo se llega a 60 cm.",
    ),
    "firer-out-of-range": (
        "shooting",
        ("shooting", "shoot m at far with machine-gun"),
        "is 187.6 cm from the nearest one that could fire a machine gun",
        "está a 187,6 cm de la más próxima que podría disparar con ametralladora",
    ),
    "too-close": (
        "artillery",
        ("shooting", "shoot g at hid with artillery"),
        "is 7.6 cm from the gun, which cannot fire at less than 30 cm.",
        "está a 7,6 cm del cañón, que no puede disparar a menos de 30 cm.",
    ),
    "unspotted": (
        "artillery",
        ("shooting", "shoot g at far"),
        "No friendly figure sees the 5th Light infantry (FAR)",
        "Ninguna figura amiga ve a la 5.ª de Infantería ligera (FAR)",
    ),
    "blocked": (
        "sight",
        ("shooting", "shoot g at hid"),
        "is hidden by the building.",
        "lo impide el edificio.",
    ),
    "too-dark": (
        "sight",
        ("shooting", "shoot a at hid"),
        "sight reaches only 40 cm.",
        "la visibilidad es de solo 40 cm.",
    ),
    "already-charged": (
        "turn",
        ("combat", ("charge a at b", "11 1"), "charge a at b"),
        "(A) has already charged",
        "(A) ya ha cargado",
    ),
    "charge-too-far": (
        "charge",
        ("combat", "charge a at d"),
        "is 31.1 cm away, and a charge reaches 15 cm.",
        "está a 31,1 cm, y una carga llega a 15 cm.",
    ),
    "charge-slowed": (
        "charge",
        ("combat", "charge w at d"),
        "is 12.5 cm away, and the wire cuts the charge to 8 cm.",
        "está a 12,5 cm, y la alambrada acorta la carga a 8 cm.",
    ),
    "screened": (
        "charge",
        ("combat", "charge a at c"),
        "(B) stands in the way to the 2nd Light infantry (C).",
        "(B) cierra el paso hacia la 2.ª de Infantería ligera (C).",
    ),
}


@pytest.mark.parametrize("code", CASES)
def test_a_refusal_names_its_rule_and_says_why_in_both_languages(code):
    rule, play, *expected = CASES[code]
    game, refusal = refused(*play, rules={"visibility": 40})
    assert (refusal.message.code, refusal.rule) == (f"ott.refusal.{code}", rule)
    for part, sentence in zip(expected, game.sentences(refusal.message), strict=True):
        assert part in sentence


def north_with(**terms):
    """Its unit `a` is in the formation `f`, if it has one."""
    first = unit("a", formation="f") if "formations" in terms else unit("a", (50, 30))
    return {"north": [first, unit("w", (20, 30))], "sides": {"north": terms}}


GUNS = north_with(bombardments={"opening": 1})
FROZEN = {
    "north": [unit("a", (50, 30), formation="f")],
    "sides": {"north": {"formations": {"f": {"frozen": True}}}},
}
# The rule, the scenario, and the orders from north's first movement phase.
OPTIONAL_CASES = {
    "none-to-call": ("bombardments", GUNS, "call gas at 50,50"),
    "template-off-table": ("bombardments", GUNS, "call opening at 181,50"),
    "unknown-bombardment": ("notation", GUNS, "call rain at 50,50"),
    "first-turn-only": (
        "bombardments",
        GUNS,
        *[("next",)] * 5,
        ("next", "61"),
        ("first",),
        "call opening at 50,50",
    ),
    "in-reserve": ("reinforcements", north_with(formations={"f": {"arrives": 2}}), "move a by 0,1"),
    "withdrawn": (
        "frozen",
        north_with(formations={"f": {"arrives": 2, "withdraws": 1}}),
        "move a by 0,1",
    ),
    "frozen": ("frozen", FROZEN, "move a by 0,1"),
    "used-up": (
        "traits",
        {"types": {"rifle": {"one_use": True}}},
        ("next",),
        MISS,
        "shoot a at c",
    ),
}


def assert_worded(game, refusal, code, rule):
    assert (refusal.message.code, refusal.rule) == (f"ott.refusal.{code}", rule)
    assert not any("{" in each or "ott." in each for each in game.sentences(refusal.message))


@pytest.mark.parametrize("code", OPTIONAL_CASES)
def test_a_refusal_by_an_optional_rule_names_it(code):
    rule, entries, *orders = OPTIONAL_CASES[code]
    assert_worded(*refused("movement", *orders, **entries), code, rule)


def test_an_edge_that_is_not_fought_from_is_refused():
    game = setting_up("61", sides={side: {"edge": None} for side in ("north", "south")})
    assert_worded(game, game.refusal("west"), "no-such-edge", "deployment")


def test_every_refusal_in_the_catalogue_has_a_case():
    prefix = "ott.refusal."
    assert {c.removeprefix(prefix) for c in catalogue() if c.startswith(prefix)} == {
        *CASES,
        *OPTIONAL_CASES,
        "no-such-edge",
        "unseen",
    }  # which test_fog_of_war.py has
