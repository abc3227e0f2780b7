"""What the home page leads with, and the battles in its browser."""

from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest
from typing import Literal, NamedTuple
from urllib.parse import quote

from sangar import campaigns, catalog
from sangar.catalog import ScenarioListing
from sangar.server.services.campaign_page import ListedCampaign
from sangar.server.services.game_lists import GameLists, ListedGame
from sangar.server.services.suggestions import Record, RecordLine, Suggestion

SHORT_MINUTES, MEDIUM_MINUTES = 35, 45
SAMPLE_PICTURE = "/ui/sample-battle.svg"


class Lead(NamedTuple):
    """The one thing that the page invites the player to do, with its picture."""

    kind: Literal["game", "campaign", "lesson", "battle"]
    title: str
    detail: str
    address: str
    picture: str


class Battle(NamedTuple):
    """A card in the browser of battles."""

    game: str
    title: str
    briefing: str
    address: str
    origin: Literal["built-in", "own", "generated"]
    picture: str | None = None
    minutes: int | None = None
    fog: bool = False
    is_first: bool = False
    """It is the one that the game's lessons lead to."""
    lines: Sequence[RecordLine] = ()

    @property
    def length(self) -> str:
        if self.minutes is None:
            return ""
        if self.minutes <= SHORT_MINUTES:
            return "short"
        return "medium" if self.minutes <= MEDIUM_MINUTES else "long"

    @property
    def progress(self) -> str:
        """As the filter names them, separated by spaces."""
        if any(line.outcome == "victory" for line in self.lines):
            return "won"
        return "not-won" if self.lines else "not-won not-played"


def _is_newcomer(games: GameLists, playing: Sequence[ListedCampaign], record: Record) -> bool:
    return not (games.total or games.search or playing or record.results)


def lead(
    games: GameLists, playing: Sequence[ListedCampaign], record: Record, suggested: Suggestion
) -> Lead:
    """Whatever waits for the player; else what is under way; else a lesson, or a new battle."""
    if _is_newcomer(games, playing, record):
        return Lead("lesson", "", "", "#lessons", SAMPLE_PICTURE)
    mine = [line for line in games.going if line.viewer.held or line.viewer.is_invited]
    going = [each for each in playing if each.is_going and not each.is_damaged]
    under_way = [
        *((_waits(line), _game_lead(line, record)) for line in mine),
        *((each.yours, _campaign_lead(each)) for each in going),
    ]
    if under_way:
        return max(under_way, key=lambda pair: pair[0])[1]
    id = suggested.address.partition("?")[0].removeprefix("/new/")
    picture = _scenario_picture(id) if suggested.address.startswith("/new/") else SAMPLE_PICTURE
    return Lead("battle", suggested.title, suggested.reason, suggested.address, picture)


def quick_battle(listed: Sequence[Battle]) -> Battle:
    """A short built-in one: by choice one that the player has not played, or else not won."""
    built_in = (battle for battle in listed if battle.origin == "built-in" and battle.minutes)
    return min(
        built_in,
        key=lambda b: (b.length != "short", b.progress == "won", bool(b.lines), not b.is_first),
    )


def battles(scenarios: Sequence[ScenarioListing], record: Record) -> list[Battle]:
    """Users' own; the built-in from short to long, each game in turn; and the generators."""
    cards = sorted(
        _scenario_cards(scenarios, record), key=lambda b: (not b.is_first, b.minutes or 0)
    )
    built_in = [battle for battle in cards if battle.origin == "built-in"]
    in_turn = zip_longest(*([b for b in built_in if b.game == game] for game in catalog.GAMES))
    own = [battle for battle in cards if battle.origin == "own"]
    return [*own, *filter(None, chain(*in_turn)), *_generator_cards(record)]


def _scenario_cards(scenarios: Sequence[ScenarioListing], record: Record) -> Iterator[Battle]:
    built_in, words = {scenario.id for scenario in catalog.scenarios()}, record.words
    lessons = [lesson for lesson in catalog.lessons().values() if lesson.battle]
    firsts = {lesson.scenario["game"]: lesson.battle for lesson in reversed(lessons)}
    for scenario in scenarios:
        yield Battle(
            game=scenario.game,
            title=words.text(scenario.title),
            briefing=words.text(scenario.briefing),
            address=f"/new/{quote(scenario.id)}",
            origin="built-in" if scenario.id in built_in else "own",
            picture=_scenario_picture(scenario.id),
            minutes=scenario.minutes,
            fog=scenario.fog,
            is_first=firsts.get(scenario.game) == scenario.id,
            lines=record.lines(scenario.id),
        )


def _generator_cards(record: Record) -> Iterator[Battle]:
    for game in catalog.GAMES.values():
        for generator in game.generators:
            title, blurb = record.words(generator.title), record.words(generator.blurb)
            yield Battle(game.id, title, blurb, f"/generate/{game.id}/{generator.id}", "generated")


def _waits(line: ListedGame) -> bool:
    return line.yours if line.game.started else line.viewer.is_invited


def _game_lead(line: ListedGame, record: Record) -> Lead:
    game, words = line.game, record.words
    if game.started:
        turn = words("site.list.turn", turn=game.headline["turn"], turns=game.headline["turns"])
        detail = f"{turn} · {words('site.list.yours')}" if line.yours else turn
        picture = f"position.svg?revision={game.revision}"
    else:
        detail = words("site.list.invited" if line.viewer.is_invited else "site.list.waiting")
        picture = "ground.svg"
    address = f"/games/{game.id}"
    return Lead("game", game.title(words), detail, address, f"/ui{address}/{picture}")


def _campaign_lead(campaign: ListedCampaign) -> Lead:
    built_in = campaign.source in campaigns.built_in()
    route = f"/ui/campaign-files/{quote(campaign.source)}/route.svg"
    picture = route if built_in else SAMPLE_PICTURE
    return Lead("campaign", campaign.title, campaign.detail, f"/campaigns/{campaign.id}", picture)


def _scenario_picture(id: str) -> str:
    return f"/ui/scenarios/{quote(id)}/picture.svg"
