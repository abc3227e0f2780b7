"""Bombardments and gaps as text: in the briefing, in a table, and on the map of characters."""

from collections.abc import Iterator

from sangar.core import Message
from sangar.games.over_the_top.notation import centimetres
from sangar.games.over_the_top.rules.markers import BOMBARDMENTS, Template, corners
from sangar.games.over_the_top.rules.measuring import BoundingBox
from sangar.games.over_the_top.rules.scenario import Scenario
from sangar.games.over_the_top.rules.shapes import Outline
from sangar.games.over_the_top.summary import Summary, TemplateSummary
from sangar.i18n import Wording
from sangar.interfaces.views import RuleInForce, TextTable

TEMPLATE_MARKS = {"opening": "|", "creeping": "/", "gas": ";", "smoke": "'"}


def bombardment_rules(scenario: Scenario, words: Wording) -> Iterator[RuleInForce]:
    for side in scenario.sides.values():
        if offers := [_offer(kind, count) for kind, count in side.bombardments]:
            text = words("ott.bombardment.given", side=side.id, offers=offers)
            yield RuleInForce(text, "bombardments", "changed")


def markers_table(summary: Summary, words: Wording) -> TextTable:
    rows = [
        [
            words("ott.text.side", side=template["side"]),
            words(f"ott.bombardment.name.{template['kind']}"),
            words("ott.bombardment.turns-left", left=template["turns_left"]),
            _where(_box(template), words),
        ]
        for template in summary.get("templates", ())
    ]
    rows += [
        [
            words("ott.text.side", side=side),
            words.say(_offer(kind, left)),
            words("ott.bombardment.still-to-call"),
            "",
        ]
        for side, kinds in summary.get("bombardments", {}).items()
        for kind, left in kinds.items()
        if left and (summary["turn"] == 1 or not BOMBARDMENTS[kind].first_turn_only)
    ]
    rows += [["", words("ott.bombardment.gap"), "", _where(gap, words)] for gap in gaps_of(summary)]
    header = [words(f"ott.text.column.{id}") for id in ("side", "kind", "state", "place")]
    return TextTable(words("ott.bombardment.and-gaps"), header, rows)


def marked_areas(summary: Summary, words: Wording) -> Iterator[tuple[Outline, str, str]]:
    """Each template's ground, its character and its name."""
    for template in summary.get("templates", ()):
        kind = template["kind"]
        name = words(f"ott.bombardment.name.{kind}")
        yield Outline(corners(_box(template))), TEMPLATE_MARKS[kind], name


def gaps_of(summary: Summary) -> tuple[BoundingBox, ...]:
    return tuple(
        BoundingBox(*(round(10 * length) for corner in gap for length in corner))
        for gap in summary.get("gaps", ())
    )


def _offer(kind: str, left: int) -> Message:
    return Message("ott.bombardment.offer", {"kind": kind, "left": left})


def _box(template: TemplateSummary) -> BoundingBox:
    x, y = (round(10 * length) for length in template["at"])
    axis = (1, 0) if template["heading"] % 180 else (0, 1)
    return Template(BOMBARDMENTS[template["kind"]], template["side"], (x, y), axis).box


def _where(box: BoundingBox, words: Wording) -> str:
    sides = {name: str(centimetres(round(length))) for name, length in box._asdict().items()}
    return words("ott.text.box", **sides)
