"""A scenario's counters, and the markers that it needs."""

from collections.abc import Iterator
from itertools import groupby
from math import ceil

from sangar.drawing.paths import disc
from sangar.drawing.svg import Markup, centred, element, filled, join, label, stroked
from sangar.games.afrika_korps.drawing.colours import INK, SIDES, WHITE
from sangar.games.afrika_korps.drawing.pieces import COUNTER, Face, draw_face, faces_of, marker_art
from sangar.games.afrika_korps.drawing.sky import sky
from sangar.games.afrika_korps.drawing.works import works
from sangar.games.afrika_korps.game import AfrikaKorps
from sangar.games.afrika_korps.rules.scenario import Scenario
from sangar.i18n import Wording
from sangar.interfaces.printing import Counter, Counters

SIZE = 16
MOST_CLEARED = MOST_SMOKE = 12
FEWEST_DUMMIES, MOST_LAST_SEEN = 2, 12
CARD = "#f4ecd8"


def counter_sheets(game: AfrikaKorps, words: Wording) -> list[Counters]:
    return [Counters(SIZE, [*_pieces(game.scenario), *_markers(game.scenario, words)])]


def face_picture(face: Face) -> str:
    return centred(COUNTER, draw_face(face, shadow=False))


def _pieces(scenario: Scenario) -> Iterator[Counter]:
    """A piece that can dismount has a second counter, and one with one step is alike both ways."""
    for piece in scenario.pieces.values():
        for _, alike in groupby(faces_of(piece), key=lambda face: face.type.id):
            faces = list(alike)
            yield Counter(face_picture(faces[0]), face_picture(faces[-1]), SIDES[piece.side])


def _marker(art: Markup, scale: float, name: str) -> str:
    sign = element("g", art, transform=f"translate(0 -7)scale({scale})")
    return centred(COUNTER, sign, label(name[:1].upper() + name[1:], 22j, 9, INK, room=51))


def _markers(scenario: Scenario, words: Wording) -> Iterator[Counter]:
    pieces, art = scenario.pieces.values(), marker_art()
    troops = [piece for piece in pieces if piece.type.is_troops]

    def two_sided(front: str, back: str, count: int) -> list[Counter]:
        faces = (_marker(art[id], 1.4, words(f"print.ak.marker.{id}")) for id in (front, back))
        return [Counter(next(faces), next(faces), CARD)] * count

    yield from two_sided("disrupted", "demoralised", ceil(len(pieces) / 2))
    yield from two_sided("spent", "spent", len(pieces))
    yield from two_sided("dug-in", "digging", len(troops))
    yield from _works(scenario, words)
    yield from _defences(scenario, words)
    yield from _support(scenario, words)
    if scenario.rules.fog_of_war:
        yield from _fog_markers(scenario, words)
    first, second = (
        centred(
            COUNTER,
            element("rect", x=-28, y=-28, width=COUNTER, height=COUNTER, fill=SIDES[side]),
            label(words("print.ak.marker.control"), -4j, 10, WHITE, room=51),
            label(words.names["side"][side], 11j, 10, WHITE, room=51),
        )
        for side in scenario.sides
    )
    yield from [Counter(first, second, CARD)] * len(scenario.scoring_hexes)


def _works(scenario: Scenario, words: Wording) -> Iterator[Counter]:
    """Markers that cover an obstacle on the printed map once it is weakened or gone."""
    wire, ditches, minefields, _ = scenario.obstacles
    cross = stroked("M-9-9 9 9M9-9-9 9", "#2f6b3a", 4)
    cleared = _marker(cross, 1, words("print.ak.marker.cleared"))
    count = min(len(wire) + len(ditches) + len(minefields), MOST_CLEARED)
    yield from [Counter(cleared, cleared, CARD)] * count
    two, one = (
        _marker(works()[f"minefield-{n}"], 0.42, words("print.ak.marker.mines", strength=n))
        for n in (2, 1)
    )
    strong = sum(strength > 1 for strength in minefields.values())
    yield from [Counter(two, one, CARD)] * min(strong, MOST_CLEARED)


def _support(scenario: Scenario, words: Wording) -> Iterator[Counter]:
    """A marker for each round of smoke, turned over in its last turn, and one for each flight."""
    art = sky()
    thick = _marker(art["smoke"], 0.36, words("print.ak.marker.smoke"))
    thin = _marker(element("g", art["smoke"], opacity=0.5), 0.36, words("print.ak.marker.thinning"))
    rounds = scenario.rules.smoke * scenario.rules.smoke_rounds * len(scenario.sides)
    yield from [Counter(thick, thin, CARD)] * min(rounds, MOST_SMOKE)
    for side in scenario.sides.values():
        ring = stroked(disc(0, 34), SIDES[side.id], 6)
        for strength, first, last in side.air:
            face = _marker(join(ring, art["aircraft"]), 0.5, f"{strength} ({first}-{last})")
            yield Counter(face, face, CARD)


def _defences(scenario: Scenario, words: Wording) -> Iterator[Counter]:
    """A marker for each hex that the sides could lay something in, with mines face down."""
    art = works()
    belt = join(art["wire-arm"], element("g", art["wire-arm"], transform="rotate(180)"))
    wire = _marker(belt, 0.42, words("print.ak.marker.wire"))
    trench = _marker(art["entrenchment"], 0.42, words("print.ak.marker.entrenchment"))
    unknown = _marker(art["minefield-unknown"], 0.42, words("print.ak.marker.mines", strength="?"))
    for side in scenario.sides.values():
        counts = side.defences.counts
        yield from [Counter(wire, wire, CARD)] * counts.get("wire", 0)
        yield from [Counter(trench, trench, CARD)] * counts.get("entrenchment", 0)
        for n in (1, 2, 3, 0):
            code = "print.ak.marker.mines" if n else "print.ak.marker.dummy"
            back = _marker(art[f"minefield-{n}"], 0.42, words(code, strength=n))
            count = counts.get("mines", 0) // n if n else counts.get("dummy", 0)
            yield from [Counter(unknown, back, CARD)] * count


def _fog_markers(scenario: Scenario, words: Wording) -> Iterator[Counter]:
    """A marker for each minefield, with its strength on the back, and last-seen markers."""
    art, strengths = works(), sorted(scenario.obstacles.minefields.values())
    unknown = _marker(art["minefield-unknown"], 0.42, words("print.ak.marker.mines", strength="?"))
    spare = FEWEST_DUMMIES - strengths.count(0) if strengths else 0
    for n in [0] * spare + strengths:
        text = words("print.ak.marker.mines", strength=n) if n else words("print.ak.marker.dummy")
        yield Counter(unknown, _marker(art[f"minefield-{n}"], 0.42, text), CARD)
    for side, roster in scenario.rosters.items():
        sign = join(filled(disc(0, 14), SIDES[side]), label("?", 7.5j, 21, WHITE))
        last_seen = _marker(sign, 1, words("print.last-seen"))
        yield from [Counter(last_seen, last_seen, CARD)] * min(len(roster), MOST_LAST_SEEN)
