"""A campaign in words, for the page, the terminal and print. Nothing here knows a secret."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from sangar.campaigns.campaign import Campaign
from sangar.campaigns.progress import EXPERIENCE_NEEDED, CoreUnit, Episode, Fought, Progress
from sangar.campaigns.route_map import RouteMap, Travelled, draw_route
from sangar.campaigns.schema import END, BattleEntry, UnitEntry
from sangar.core.victory import DRAW
from sangar.files.user_text import as_name
from sangar.i18n import Message, Text, Wording
from sangar.interfaces.campaigns import GRADES


class Chapter(NamedTuple):
    """One battle that has been fought."""

    title: str
    result: str
    outcome: str
    """`victory`, `draw` or `defeat`, for the reader's side."""
    story: str


class Narrator:
    def __init__(self, campaign: Campaign, words: Wording) -> None:
        self.campaign = campaign
        names = {id: as_name(words.text(side.name)) for id, side in campaign.file.sides.items()}
        self.words = replace(words, names={"side": names})

    def name(self, text: Text) -> str:
        return as_name(self.words.text(text))

    def side(self, id: str) -> str:
        return self.words.names["side"][id]

    def force(self, side: str) -> str:
        return self.name(self.campaign.file.sides[side].force) or self.side(side)

    def strength(self, count: int) -> Message:
        return Message(f"campaign.strength.{self.campaign.support.STRENGTH}", {"count": count})

    def grade(self, grade: int) -> str:
        return self.words(f"campaign.grade.{GRADES[grade]}")

    def grades(self) -> list[str]:
        """What each grade needs, and what it does."""
        return [
            self.words(
                "campaign.tell.grade",
                grade=self.grade(grade),
                needed=needed,
                effect=self._effect(GRADES[grade]),
            )
            for grade, needed in enumerate(EXPERIENCE_NEEDED, 1)
        ]

    def stand_in(self) -> str:
        return self._effect("stand-in")

    def _effect(self, of: str) -> str:
        return self.words(f"campaign.effect.{self.campaign.file.game}.{of}")

    def score(self, progress: Progress) -> str:
        points = [f"{self.side(side)} {points}" for side, points in progress.points.items()]
        return self.words("campaign.tell.score", points=" – ".join(points))

    def result(self, result: str, level: str | None = None) -> str:
        if result == DRAW:
            return self.words("page.draw")
        code = f"page.level.{level}.wins" if level else "page.wins"
        return self.words(code, side=self.side(result))

    def chapter(self, record: Fought, side: str) -> Chapter:
        battle = self.campaign.route.battles[record.battle]
        result = self.result(record.result, record.level)
        if record.conceded:
            result = self.words("campaign.tell.conceded", side=record.conceded)
        story = self.words.text(battle.after.get(record.result, ""))
        return Chapter(self.name(battle.title), result, outcome_for(side, record.result), story)

    def stakes(self, battle: BattleEntry, side: str) -> list[tuple[str, str]]:
        """For each outcome: its name, and what it leads to."""
        campaign, words = self.campaign, self.words
        enemy, rows = campaign.enemy_of(side), []
        for result in (side, DRAW, enemy):
            target, major = (campaign.route.after(battle, result, n) for n in ("minor", "major"))
            outcome = outcome_for(side, result)
            rows.append(
                (words(f"campaign.outcome.{outcome}"), self._leads(battle, side, result, target))
            )
            if major != target:
                name = words(f"page.level.major.{outcome}")
                rows.append((name, self._leads(battle, side, result, major)))
        return rows

    def _leads(self, battle: BattleEntry, side: str, result: str, target: str) -> str:
        if target == END:
            return self.words("campaign.tell.ends")
        following = self.campaign.route.battles[target]
        return self.words(
            "campaign.tell.leads",
            battle=self.label(following),
            count=self.campaign.replacements(battle, side, result),
        )

    def places(self, battle: BattleEntry, side: str) -> dict[str, tuple[str, int]]:
        """By kind of place: its name, and how many the side has."""
        counts = Counter(place.kind for place in self.campaign.places(battle, side))
        return {k: (self.name(self.campaign.kind_name(battle, k)), n) for k, n in counts.items()}

    def places_line(self, battle: BattleEntry, side: str) -> str:
        return ", ".join(f"{name} {n}" for name, n in self.places(battle, side).values()) or "–"

    def service(self, unit: UnitEntry) -> str:
        """When it joins and leaves, if it is not there throughout."""
        terms = (("campaign.tell.joins", unit.joins), ("campaign.tell.leaves", unit.leaves_after))
        battles = self.campaign.route.battles
        return " ".join(
            self.words(code, battle=self.label(battles[id])) for code, id in terms if id
        )

    def label(self, battle: BattleEntry) -> str:
        return self.name(battle.label or battle.title)

    def story(self, unit: CoreUnit) -> list[tuple[str, str]]:
        """For each battle since it joined: its name, and what became of the unit."""
        return [(self.label(each.battle), self._episode(each)) for each in unit.story]

    def _episode(self, episode: Episode) -> str:
        _, replacements, fate, regained, grade = episode
        said: list[tuple[str, dict[str, object]]] = []
        if replacements:
            said.append(("refilled", {"strength": self.strength(replacements)}))
        if fate is None:
            said.append(("rested" if regained else "stayed-out", {}))
        elif fate.destroyed:
            said.append(("destroyed", {}))
        elif fate.lost:
            said.append(("lost", {"strength": self.strength(fate.lost)}))
        else:
            said.append(("unhurt", {}))
        if fate and fate.held is not None:
            said.append(("held", {"objective": self.name(fate.held)}))
        if regained:
            said.append(("regained", {"strength": self.strength(regained)}))
        if grade is not None:
            said.append(("grade", {"grade": self.grade(grade).lower()}))
        return " ".join(self.words(f"campaign.story.{code}", **params) for code, params in said)

    def route_map(self, progress: Progress, side: str) -> RouteMap:
        results = {record.battle: record.result for record in progress.fought}
        travelled = Travelled(side, results, progress.battle.id if progress.battle else None)
        return draw_route(self.campaign.route, self.words, travelled)


def outcome_for(side: str, result: str) -> str:
    return "draw" if result == DRAW else "victory" if result == side else "defeat"
