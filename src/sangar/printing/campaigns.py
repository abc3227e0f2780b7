"""A campaign for a real table: its route, and a roster sheet for each side."""

from sangar.campaigns import Progress
from sangar.campaigns.progress import CoreUnit
from sangar.campaigns.route_map import draw_route
from sangar.campaigns.schema import END, BattleEntry, EndingEntry
from sangar.campaigns.telling import Narrator
from sangar.i18n import Wording
from sangar.interfaces.printing import (
    Block,
    DataTable,
    Handout,
    Layer,
    PaperSize,
    Paragraphs,
    Picture,
)
from sangar.printing.handouts import print_handout
from sangar.printing.writer import PdfWriter, Printed

MAP_WIDTH = 188
EXPERIENCE_BOXES = 8


def print_campaign(
    progress: Progress, paper: PaperSize, words: Wording, only: str | None = None
) -> Printed:
    """The sheets as the campaign stands before its next muster. `only` names one side's roster."""
    tell = Narrator(progress.campaign, words)
    writer = PdfWriter(tell.name(progress.campaign.file.title), paper, words)
    print_handout(writer, _route(progress, tell))
    for side in [only] if only else progress.campaign.sides:
        print_handout(writer, _roster(progress, side, tell))
    return writer.finish()


def _route(progress: Progress, tell: Narrator) -> Handout:
    campaign, words = progress.campaign, tell.words
    if progress.fought:
        drawn = tell.route_map(progress, campaign.sides[0])
    else:
        drawn = draw_route(campaign.route, words)
    height = MAP_WIDTH * drawn.height / drawn.width
    results = {each.battle: tell.result(each.result, each.level) for each in progress.fought}
    header = [words(f"campaign.column.{key}") for key in ("battle", "points", "next", "result")]
    rows = [
        [tell.name(b.title), str(b.points), _exits(b, tell), results.get(b.id, "")]
        for b in campaign.file.battles
    ]
    blocks: list[Block] = [
        Paragraphs("", [words.text(campaign.file.briefing)]),
        Picture(MAP_WIDTH, height, [Layer(drawn.svg, MAP_WIDTH, height)]),
        DataTable(words("campaign.heading.route"), header, rows),
    ]
    for battle in (battle for battle in campaign.file.battles if battle.story):
        after = [f"{tell.result(r)}: {words.text(text)}" for r, text in battle.after.items()]
        blocks.append(Paragraphs(tell.name(battle.title), [words.text(battle.story), *after]))
    endings = [_ending(ending, tell) for ending in campaign.file.endings]
    blocks.append(Paragraphs(words("campaign.print.endings"), endings))
    return Handout(tell.name(campaign.file.title), words(campaign.definition.title), blocks)


def _exits(battle: BattleEntry, tell: Narrator) -> str:
    route = tell.campaign.route

    def name(id: str) -> str:
        if id == END:
            return tell.words("campaign.print.end")
        return tell.label(route.battles[id])

    if isinstance(battle.next, str):
        return name(battle.next)
    levels = [(result, None) for result in route.results]
    majors = [(side, "major") for side in route.file.sides if f"{side}-major" in battle.next]
    exits = (
        f"{tell.result(*end)}: {name(route.after(battle, *end))}." for end in [*levels, *majors]
    )
    return " ".join(exits)


def _ending(ending: EndingEntry, tell: Narrator) -> str:
    terms = [tell.result(ending.winner)]
    if ending.lead:
        terms.append(tell.words("campaign.print.lead", lead=ending.lead))
    if ending.after:
        last = tell.name(tell.campaign.route.battles[ending.after].title)
        terms.append(tell.words("campaign.print.after", battle=last))
    return f"{', '.join(terms)}: {tell.name(ending.title)}. {tell.words.text(ending.story)}"


def _roster(progress: Progress, side: str, tell: Narrator) -> Handout:
    campaign, words = progress.campaign, tell.words

    def header(*keys: str) -> list[str]:
        return [words(f"campaign.column.{key}") for key in keys]

    def amounts(battle: BattleEntry) -> str:
        results = (side, "draw", campaign.enemy_of(side))
        return " / ".join(str(campaign.replacements(battle, side, result)) for result in results)

    units = progress.units[side].values()
    stories = [
        f"{tell.name(unit.entry.name)}. " + " ".join(f"{at}: {text}" for at, text in story)
        for unit in units
        if (story := tell.story(unit))
    ]
    blocks: list[Block] = [
        DataTable(
            words("campaign.heading.roster"),
            header("unit", "type", "strength", "experience", "serves"),
            [_unit_row(unit, tell) for unit in units],
        ),
        Paragraphs(
            "",
            [
                words("campaign.print.boxes", count=progress.replacements[side]),
                " ".join([*tell.grades(), tell.stand_in()]),
            ],
        ),
        DataTable(
            words("campaign.column.places"),
            header("battle", "places", "replacements"),
            [
                [tell.name(battle.title), tell.places_line(battle, side), amounts(battle)]
                for battle in campaign.file.battles
            ],
        ),
        *([Paragraphs(words("campaign.heading.story"), stories)] if stories else []),
    ]
    return Handout(tell.force(side), f"{tell.side(side)} · {tell.score(progress)}", blocks)


def _unit_row(unit: CoreUnit, tell: Narrator) -> list[str]:
    return [
        tell.name(unit.entry.name),
        tell.name(unit.profile.type_name),
        "■" * unit.missing + "□" * unit.strength,
        "■" * unit.experience + "□" * (EXPERIENCE_BOXES - unit.experience),
        tell.service(unit.entry),
    ]
