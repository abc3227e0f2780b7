"""The play aid, from the rules' own values."""

from collections.abc import Iterable

from sangar.games.over_the_top.game import OverTheTop
from sangar.games.over_the_top.printing.play_aid_traits import arms_aid
from sangar.games.over_the_top.rules import charge, coherency, fog_of_war, melee, morale, movement
from sangar.games.over_the_top.rules.casualties import KILLS_ON
from sangar.games.over_the_top.rules.fall_back import FALL_BACK
from sangar.games.over_the_top.rules.terrain import KINDS, Kind, TerrainClass
from sangar.games.over_the_top.rules.type_list import TypeList, UnitType, Weapon
from sangar.games.over_the_top.views.briefing import GEOGRAPHY, geography
from sangar.games.over_the_top.views.type_text import reach_of, specials, unit_specials
from sangar.i18n import Wording
from sangar.interfaces.printing import Block, Columns, DataTable, Handout, Paragraphs, turn_track

VALUES = {
    "move": movement.MOVE,
    "zone": movement.ENEMY_ZONE,
    "ground": movement.TAKING_GROUND,
    "link": coherency.LINK,
    "charge": charge.CHARGE,
    "hits_on": melee.HITS_ON,
    "kills_on": KILLS_ON,
    "passes_on": morale.PASSES_ON,
    "fall_back": FALL_BACK,
    "tie": melee.FALL_BACK_ON_A_TIE,
    "close_by": fog_of_war.CLOSE_BY,
    "heard": fog_of_war.HEARD_WITHIN,
}


def play_aid(game: OverTheTop, words: Wording) -> list[Handout]:
    rules, types = game.scenario.rules, game.scenario.types

    def prose(topic: str, *more: str) -> Paragraphs:
        paragraphs = [words(f"print.ott.aid.{id}", **VALUES) for id in (topic, *more)]
        return Paragraphs(words(f"print.ott.topic.{topic}"), paragraphs)

    left = [
        prose("turn"),
        prose("movement"),
        prose("shooting", f"cover-{rules.cover_removes}", "sight"),
        prose("casualties"),
        *_geography(game, words),
        *([prose("fog")] if rules.fog_of_war else []),
    ]
    right: list[Block] = [
        prose("melee", "hits-kill" if rules.melee_hits_kill else "hits-wound", "after-melee"),
        prose("morale", *["army-breaks"] * rules.army_breaks),
        _unit_types(types, words),
    ]
    blocks: list[Block] = [
        Columns(left, right),
        weapons(types.weapons.values(), words),
        _terrain(game, words),
        turn_track(game.scenario.turns, words),
    ]
    aid = Handout(words("print.part.aid"), words("ott.title"), blocks, one_page=True)
    return [aid, *arms_aid(game.scenario, words)]


def weapons(listed: Iterable[Weapon], words: Wording) -> DataTable:
    rows = [
        [
            _with_specials(arm, specials(arm, words), words),
            reach_of(arm, words),
            str(arm.dice),
            f"{arm.hits_on}+",
            str(arm.points),
        ]
        for arm in sorted(listed, key=lambda arm: arm.place)
    ]
    header = [words(f"print.ott.column.{id}") for id in ("range", "dice", "hits-on")]
    title = words("ott.list.column.weapons")
    return DataTable(title, ["", *header, words("ott.list.column.points")], rows, centred=True)


def _with_specials(made: UnitType | Weapon, notes: list[str], words: Wording) -> str:
    return words.text(made.name) + (f" ({', '.join(notes)})" if notes else "")


def _unit_types(types: TypeList, words: Wording) -> DataTable:
    rows = [
        [
            _with_specials(kind, unit_specials(kind, words), words),
            str(kind.size),
            str(kind.most_teams),
            f"+{kind.leader_points}" if kind.may_have_leader else words("ott.text.no"),
            str(kind.points),
        ]
        for kind in types.units.values()
    ]
    header = [words(f"ott.text.column.{id}") for id in ("strength", "teams", "leader", "score")]
    return DataTable(words("ott.list.sheet"), ["", *header], rows, centred=True)


def _geography(game: OverTheTop, words: Wording) -> list[Paragraphs]:
    rules = [words(rule.code, **rule.params) for rule in geography(game.scenario).values()]
    return [Paragraphs(words("ott.text.title.terrain"), [". ".join(rules) + "."])] if rules else []


def _terrain(game: OverTheTop, words: Wording) -> DataTable:
    """Each kind in the classes that this table gives it, or else in its usual one."""

    def classes(kind: Kind) -> list[TerrainClass]:
        given = [piece.grade for piece in game.scenario.terrain if piece.kind == kind]
        return list(dict.fromkeys(given)) or [kind.usual_class]

    rows = [
        [
            words(f"ott.terrain.{kind.id}"),
            words(f"ott.class.{grade.id}"),
            "−" + words("print.length", length=grade.slows) if grade.slows else "–",
            f"−{grade.hits_lost}" if kind.gives_cover else "–",
            words("ott.text.yes" if kind.blocks_sight else "ott.text.no"),
        ]
        for kind in KINDS.values()
        if kind.id not in GEOGRAPHY or kind.id in geography(game.scenario)
        for grade in classes(kind)
    ]
    columns = ("print.ott.class", "print.ott.topic.movement", "odds.ott.cover", "print.ott.blocks")
    return DataTable(
        words("ott.text.title.terrain"), ["", *map(words, columns)], rows, centred=True
    )
