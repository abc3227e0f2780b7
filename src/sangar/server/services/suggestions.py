"""A browser's record as its pages show it, and what the home page suggests playing next."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlencode

from sangar import campaigns, catalog
from sangar.catalog import ScenarioListing
from sangar.files.user_text import as_name
from sangar.i18n import Text, Wording
from sangar.server.errors import DamagedStore
from sangar.server.services.campaign_page import ListedCampaign
from sangar.server.services.new_games import bot_levels
from sangar.server.services.record import RANKS, campaign_key
from sangar.server.services.viewers import Caller
from sangar.server.store.results import Best


class RecordLine(NamedTuple):
    outcome: str
    """`victory`, `draw` or `defeat`."""
    text: str


class Record:
    def __init__(self, results: Sequence[Best], words: Wording) -> None:
        """`results` has the last played first."""
        self.results = [best for best in results if best.rank in range(len(RANKS))]
        self.words = words
        self._levels = bot_levels(words)

    def lines(self, scenario: str) -> list[RecordLine]:
        """The best result with each side against each opponent, the strongest opponent last."""
        found = [best for best in self.results if best.scenario == scenario]
        found.sort(key=lambda best: (best.side, _strength(best.opponent)))
        return [*map(self._line, found)]

    def campaign_lines(self, id: str) -> list[RecordLine]:
        return self.lines(campaign_key(id))

    def wins(self, scenario: str) -> list[Best]:
        return [b for b in self.results if b.scenario == scenario and RANKS[b.rank][0] == "victory"]

    def opponent(self, name: str) -> str:
        return self._levels.get(name, name) if name else self.words("record.friend")

    def _line(self, best: Best) -> RecordLine:
        outcome, level = RANKS[best.rank]
        code = f"page.level.{level}.{outcome}" if level else f"campaign.outcome.{outcome}"
        side, opponent = as_name(self.words.text(best.side_name)), self.opponent(best.opponent)
        text = self.words("record.line", result=self.words(code), side=side, opponent=opponent)
        return RecordLine(outcome, text)


def record_of(caller: Caller) -> Record:
    """The owner of a local Sangar has every game, and so every result."""
    with suppress(DamagedStore):
        results = caller.services.store.results.of(None if caller.is_owner else caller.visitor)
        return Record(results, caller.words)
    return Record([], caller.words)


class Suggestion(NamedTuple):
    reason: str
    title: str
    address: str
    lines: Sequence[RecordLine] = ()


def today() -> date:
    """In UTC, so that friends in two countries have the same battle."""
    return datetime.now(UTC).date()


def suggestions(record: Record, playing: Sequence[ListedCampaign], day: date) -> list[Suggestion]:
    """A battle, a campaign unless one is going, and the battle of the day."""
    found = next(_battles(record), None), next(_campaigns(record, playing), None)
    return [*filter(None, found), _battle_of_the_day(record, day)]


def _battle_of_the_day(record: Record, day: date) -> Suggestion:
    """The generators take turns, and the date is the seed."""
    every = [(game, each) for game in catalog.GAMES.values() for each in game.generators]
    (game, generator), words = every[day.toordinal() % len(every)], record.words
    id = f"{generator.id}-{day:%Y%m%d}"
    title = words("record.today-title", game=words(game.title), title=_title_of(id))
    return Suggestion(words("record.today"), title, f"/new/{id}", record.lines(id))


@lru_cache(maxsize=2)
def _title_of(generated: str) -> Text:
    title: Text = catalog.find_scenario(generated).data["title"]
    return title


def _battles(record: Record) -> Iterator[Suggestion]:
    """In order of preference, starting from the built-in battle that was played last."""
    listed = {scenario.id: scenario for scenario in catalog.scenarios()}
    played = [best for best in record.results if best.scenario in listed]
    words, last = record.words, next(iter(played), None)
    level = last.opponent if last and last.opponent in catalog.LEVELS else catalog.LEVELS[0]

    def suggest(why: str, scenario: ScenarioListing, opponent: str, side: str = "") -> Suggestion:
        query = urlencode({"opponent": opponent} | ({"side": side} if side else {}))
        reason = words(f"record.why.{why}", opponent=record.opponent(opponent))
        return Suggestion(reason, words.text(scenario.title), f"/new/{scenario.id}?{query}")

    def unwon(id: str) -> Iterator[Suggestion]:
        won = {best.side for best in record.wins(id)}
        tried = [best.side for best in played if best.scenario == id]
        for side in dict.fromkeys([*tried, *catalog.find_scenario(id).data["sides"]]):
            if side not in won:
                yield suggest("again" if side in tried else "other-side", listed[id], level, side)

    yield from unwon(last.scenario) if last else ()
    game, seen = last and listed[last.scenario].game, {best.scenario for best in played}
    for scenario in sorted(listed.values(), key=lambda s: (s.game != game, s.minutes or 0)):
        if scenario.id not in seen:
            yield suggest("new", scenario, level)
    for id in listed:
        yield from unwon(id)
    for id, scenario in listed.items():
        beaten = max(_strength(best.opponent) for best in record.wins(id))
        if beaten + 1 < len(catalog.LEVELS):
            yield suggest("stronger", scenario, catalog.LEVELS[beaten + 1])


def _campaigns(record: Record, playing: Sequence[ListedCampaign]) -> Iterator[Suggestion]:
    if any(campaign.is_going for campaign in playing):
        return
    begun = {campaign.source for campaign in playing}
    for id, document in sorted(campaigns.built_in().items(), key=lambda item: item[0] in begun):
        if not record.wins(campaign_key(id)):
            title = record.words.text(document.data["title"])
            yield Suggestion(record.words("record.why.campaign"), title, f"/campaigns/new/{id}")


def _strength(opponent: str) -> int:
    """A built-in bot's place among the levels, or -1."""
    return catalog.LEVELS.index(opponent) if opponent in catalog.LEVELS else -1
