"""A campaign with every scenario inline: its battles, their places and its core units."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any

from sangar import catalog
from sangar.campaigns.route import Route
from sangar.campaigns.schema import BattleEntry, CampaignFile, UnitEntry
from sangar.core import Game, JsonObject
from sangar.core.victory import DRAW
from sangar.files.document import Document
from sangar.files.schema import validated
from sangar.i18n import Text
from sangar.interfaces.campaigns import Place, Profile


class Campaign:
    """All that play does not change. What needs a scenario is worked out when first asked for."""

    def __init__(self, file: CampaignFile) -> None:
        self.file = file
        self.route = Route(file)
        self.sides = tuple(file.sides)
        self.definition = catalog.GAMES[file.game]
        self.support = self.definition.campaign
        self._games: dict[str, Game[Any]] = {}
        self._profiles: dict[tuple[str, str, str, str | None], Profile] = {}

    @cached_property
    def document(self) -> JsonObject:
        """The campaign as a file would give it."""
        return self.file.model_dump(mode="json", exclude_defaults=True)

    @cached_property
    def text(self) -> str:
        return json.dumps(self.document, separators=(",", ":"))

    def enemy_of(self, side: str) -> str:
        return self.sides[1 - self.sides.index(side)]

    def game(self, battle: BattleEntry) -> Game[Any]:
        """The battle as its scenario has it, with no core unit."""
        if battle.id not in self._games:
            assert isinstance(battle.scenario, dict)
            self._games[battle.id] = catalog.read_scenario(Document(battle.id, battle.scenario))
        return self._games[battle.id]

    def profile(self, side: str, unit: UnitEntry) -> Profile:
        """The unit's type, as the first battle that it can be at has it."""
        battle = next(b for b in self.route.in_order if self.route.is_present(unit, b.id))
        key = battle.id, side, unit.type, unit.nation
        if key not in self._profiles:
            self._profiles[key] = self.support.profile(self.game(battle), *key[1:])
        return self._profiles[key]

    def units_at(self, battle: BattleEntry, side: str) -> list[UnitEntry]:
        return [u for u in self.file.sides[side].units if self.route.is_present(u, battle.id)]

    def possible_places(self, battle: BattleEntry, side: str) -> list[Place]:
        core = [self.profile(side, unit) for unit in self.units_at(battle, side)]
        return self.support.places(self.game(battle), side, core)

    def places(self, battle: BattleEntry, side: str) -> list[Place]:
        """As many of each kind as the battle asks for, if its scenario and the core force allow.

        A battle that asks for nothing has all that they allow.
        """
        core = [self.profile(side, unit) for unit in self.units_at(battle, side)]
        kinds, types = Counter(unit.kind for unit in core), Counter(unit.type for unit in core)
        left = kinds & Counter(battle.places.get(side, kinds))
        chosen, possible = list[Place](), self.possible_places(battle, side)
        for exact in (True, False):  # pieces of the core's own types change the battle least
            for place in possible:
                if (
                    left[place.kind]
                    and place not in chosen
                    and (types[place.type] > 0 or not exact)
                ):
                    left[place.kind] -= 1
                    types[place.type] -= 1
                    chosen.append(place)
        return chosen

    def kind_name(self, battle: BattleEntry, kind: str) -> Text:
        return self.support.kind_name(self.game(battle), kind)

    def replacements(self, battle: BattleEntry, side: str, result: str) -> int:
        """What a side receives after that result."""
        given = battle.replacements or self.file.replacements
        assert given, "reading fills in the game's usual ones"
        return given.victory if result == side else given.draw if result == DRAW else given.defeat


def assigned(places: Sequence[Place], units: Mapping[str, Profile]) -> dict[str, str]:
    """The piece that each unit stands for: one of its own type if it can, or else of its kind."""
    free, found = list(places), {}
    for exact in (True, False):
        for id, unit in units.items():
            fits = (p for p in free if p.kind == unit.kind and (p.type == unit.type or not exact))
            if id not in found and (place := next(fits, None)):
                free.remove(place)
                found[id] = place.piece
    return found


@lru_cache(maxsize=16)
def campaign_from_text(text: str) -> Campaign:
    """The reverse of `Campaign.text`, for a campaign that has been checked already."""
    return Campaign(validated(CampaignFile, Document("campaign", json.loads(text))))
