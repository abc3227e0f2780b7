"""How far a campaign has got. It follows from the battles fought, which are all that is stored."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal, NamedTuple, TypeAlias

from pydantic import Field

from sangar import catalog
from sangar.campaigns.campaign import Campaign, assigned
from sangar.campaigns.schema import END, MOST_UNITS, BattleEntry, EndingEntry, UnitEntry
from sangar.core import Game, Match, Refusal
from sangar.files.document import Document
from sangar.files.schema import IdField, NameField, Schema
from sangar.files.user_text import quoted
from sangar.interfaces.campaigns import Fielded, Profile

RULE = "campaigns"
EXPERIENCE_NEEDED = (2, 5)
"""For each grade after the first."""

Fog: TypeAlias = Literal["advised", "always", "never"]
"""Which battles have fog of war: those whose scenario has it or advises it, all, or none."""

_Strength: TypeAlias = Annotated[int, Field(ge=0, le=100)]


class Muster(Schema):
    """What one side chose before a battle."""

    replacements: dict[IdField, _Strength] = Field({}, max_length=MOST_UNITS)
    fielded: list[IdField] = Field([], max_length=MOST_UNITS)


class Fate(Schema):
    """What a battle did to a core unit. See `interfaces.campaigns.Aftermath`."""

    lost: _Strength = 0
    destroyed: bool = False
    held: NameField | None = None


class Fought(Schema):
    battle: IdField
    result: IdField
    level: Literal["minor", "major"] | None = None
    conceded: IdField | None = None
    musters: dict[IdField, Muster] = Field(max_length=2)
    fates: dict[IdField, dict[IdField, Fate]] = Field(max_length=2)
    """By side, for each unit that it fielded."""


class Episode(NamedTuple):
    """One battle in a unit's story."""

    battle: BattleEntry
    replacements: int
    fate: Fate | None
    """None if it stayed out."""
    regained: int
    new_grade: int | None


@dataclass(frozen=True)
class CoreUnit:
    entry: UnitEntry
    profile: Profile
    strength: int
    experience: int
    story: tuple[Episode, ...] = ()

    @property
    def grade(self) -> int:
        return sum(self.experience >= needed for needed in EXPERIENCE_NEEDED)

    @property
    def missing(self) -> int:
        return self.profile.full - self.strength


@dataclass(frozen=True)
class Progress:
    """A campaign before one of its battles, or at its end. The mappings are by side."""

    campaign: Campaign
    fought: tuple[Fought, ...]
    battle: BattleEntry | None
    """The next to fight."""
    points: Mapping[str, int]
    replacements: Mapping[str, int]
    units: Mapping[str, Mapping[str, CoreUnit]]
    """Every unit of the core force, even if it has yet to join or has left."""

    @classmethod
    def of(cls, campaign: Campaign, fought: Sequence[Fought] = ()) -> "Progress":
        """Raises a `Refusal` for battles that could not have been fought so."""
        units = {
            side: {
                unit.id: CoreUnit(
                    unit, (p := campaign.profile(side, unit)), p.full, unit.experience
                )
                for unit in entry.units
            }
            for side, entry in campaign.file.sides.items()
        }
        nothing = dict.fromkeys(campaign.sides, 0)
        progress = cls(campaign, (), campaign.route.first, nothing, nothing, units)
        for record in fought:
            progress = progress.after(record)
        return progress

    @property
    def lead(self) -> int:
        first, second = self.points.values()
        return first - second

    @property
    def ending(self) -> EndingEntry | None:
        return (
            None if self.battle else self.campaign.route.ending(self.lead, self.fought[-1].battle)
        )

    @property
    def next_battle(self) -> BattleEntry:
        if self.battle is None:
            raise Refusal(RULE, "campaign.refusal.over")
        return self.battle

    def roster(self, side: str) -> list[CoreUnit]:
        """The units with the force now, or else at its last battle."""
        battle = self.battle or self.campaign.route.battles[self.fought[-1].battle]
        return [self.units[side][unit.id] for unit in self.campaign.units_at(battle, side)]

    def mustered(self, side: str, muster: Muster) -> dict[str, CoreUnit]:
        """The roster with its replacements. Nothing else decides whether a muster is legal."""
        places = Counter(place.kind for place in self.campaign.places(self.next_battle, side))
        units = {unit.entry.id: unit for unit in self.roster(side)}
        for id in (*muster.replacements, *muster.fielded):
            if id not in units:
                raise Refusal(RULE, "campaign.refusal.no-unit", word=quoted(id))
        if (spent := sum(muster.replacements.values())) > (have := self.replacements[side]):
            raise Refusal(RULE, "campaign.refusal.too-dear", spent=spent, have=have)
        for id, added in muster.replacements.items():
            if added > (unit := units[id]).missing:
                facts = {"unit": unit.entry.name, "most": unit.missing}
                raise Refusal(RULE, "campaign.refusal.overfull", **facts)
            units[id] = replace(unit, strength=unit.strength + added)
        for n, id in enumerate(muster.fielded):
            unit = units[id]
            if id in muster.fielded[:n]:
                raise Refusal(RULE, "campaign.refusal.twice", unit=unit.entry.name)
            if unit.strength < unit.profile.least:
                facts = {"unit": unit.entry.name, "least": unit.profile.least}
                raise Refusal(RULE, "campaign.refusal.too-weak", **facts)
            places[unit.profile.kind] -= 1
            if places[unit.profile.kind] < 0:
                raise Refusal(RULE, "campaign.refusal.no-place", unit=unit.entry.name)
        return units

    def pieces(self, side: str, muster: Muster) -> dict[str, str]:
        """By fielded unit, its id in the battle."""
        fielded = {u.entry.id: u.profile for u in self.roster(side) if u.entry.id in muster.fielded}
        return assigned(self.campaign.places(self.next_battle, side), fielded)

    def has_fog(self, fog: Fog) -> bool:
        game = self.campaign.game(self.next_battle)
        advised = game.fog is not None or bool(game.document.get("fog_of_war_advised"))
        return advised if fog == "advised" else fog == "always"

    def game(self, musters: Mapping[str, Muster], fog: Fog) -> Game[Any]:
        """The next battle, with both core forces in their places."""
        campaign, battle = self.campaign, self.next_battle
        filled: dict[str, Fielded | None] = {}
        for side in campaign.sides:
            units = self.mustered(side, musters[side])
            filled |= {place.piece: None for place in campaign.places(battle, side)}
            for id, piece in self.pieces(side, musters[side]).items():
                unit = units[id]
                filled[piece] = Fielded(unit.entry.name, unit.profile, unit.strength, unit.grade)
        grade = max((u.grade for side in campaign.sides for u in self.roster(side)), default=0)
        data = campaign.support.with_core(campaign.game(battle), filled, grade)
        rules = {"fog_of_war": self.has_fog(fog)}
        return catalog.read_scenario(catalog.with_rules(Document(battle.id, data), rules))

    def record_of(self, musters: Mapping[str, Muster], match: Match[Any]) -> Fought:
        """The record of the next battle, from its finished match."""
        support, summary = self.campaign.support, match.snapshot().summary
        fates = {
            side: {
                id: Fate(**support.aftermath(match.state, piece)._asdict())
                for id, piece in self.pieces(side, musters[side]).items()
            }
            for side in self.campaign.sides
        }
        return Fought(
            battle=self.next_battle.id,
            result=summary["result"],
            level=summary["level"],
            conceded=support.conceded_by(match.log.events),
            musters=dict(musters),
            fates=fates,
        )

    def after(self, record: Fought) -> "Progress":
        campaign, battle, result = self.campaign, self.next_battle, record.result
        if not self._fits(record):
            raise Refusal(RULE, "campaign.refusal.misfit", battle=quoted(record.battle))
        units, replacements = {}, {}
        for side, muster in record.musters.items():
            present = self.mustered(side, muster)
            changed = {id: self._unit_after(unit, side, record) for id, unit in present.items()}
            units[side] = {**self.units[side], **changed}
            left = self.replacements[side] - sum(muster.replacements.values())
            replacements[side] = left + campaign.replacements(battle, side, result)
        following = campaign.route.after(battle, result, record.level)
        return Progress(
            campaign,
            (*self.fought, record),
            None if following == END else campaign.route.battles[following],
            {side: had + battle.points * (side == result) for side, had in self.points.items()},
            replacements,
            units,
        )

    def _fits(self, record: Fought) -> bool:
        sides = set(self.campaign.sides)
        return (
            record.battle == self.next_battle.id
            and record.result in self.campaign.route.results
            and record.conceded in (None, *sides)
            and record.musters.keys() == record.fates.keys() == sides
            and all(set(record.musters[s].fielded) == record.fates[s].keys() for s in sides)
        )

    def _unit_after(self, unit: CoreUnit, side: str, record: Fought) -> CoreUnit:
        support, id = self.campaign.support, unit.entry.id
        fate, experience, lost = record.fates[side].get(id), unit.experience, 0
        if fate is None:
            regained = min(support.REST, unit.missing) if unit.strength else 0
        else:
            lost = min(fate.lost, unit.strength)
            regained = support.returning(lost)
            if fate.destroyed:
                experience -= experience // 2
            elif record.conceded != side:
                experience += 1 + (fate.held is not None)
        now = replace(unit, strength=unit.strength - lost + regained, experience=experience)
        episode = Episode(
            self.next_battle,
            record.musters[side].replacements.get(id, 0),
            fate,
            regained,
            None if now.grade == unit.grade else now.grade,
        )
        return replace(now, story=(*unit.story, episode))
