"""What a campaign's page is built from, and the lists of a browser's campaigns."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, TypeAlias

from typing_extensions import TypedDict

from sangar import campaigns
from sangar.campaigns import Muster, Progress
from sangar.campaigns.progress import CoreUnit
from sangar.campaigns.telling import Narrator, outcome_for
from sangar.files.user_text import as_name
from sangar.server.errors import DamagedCampaign, NoSuchCampaign
from sangar.server.services import campaign_repair, campaign_seats, campaign_state
from sangar.server.services.campaign_seats import Campaigner
from sangar.server.services.campaigns import is_abandoned, may_export
from sangar.server.services.new_games import bot_levels, public_opening
from sangar.server.services.pictures import Picture, ground_picture
from sangar.server.services.viewers import Caller

Stage: TypeAlias = Literal["invited", "choosing", "waiting", "fighting", "watching", "over"]
"""What the reader has to do. One who is `waiting` has chosen, and the battle has not begun."""


class MusterData(TypedDict):
    replacements: dict[str, int]
    fielded: list[str]


class UnitData(TypedDict):
    kind: str
    strength: int
    full: int
    least: int


class CampaignStatus(TypedDict):
    """What a page polls for."""

    stage: Stage
    number: int
    """How many battles have been fought."""
    invited: bool
    enemy_ready: bool


class CampaignData(CampaignStatus):
    """The data that the page's script starts from."""

    id: str
    game: str
    title: str
    sides: dict[str, str]
    commitment: str | None
    """Of the next battle's dice, between two people."""
    replacements: int
    places: dict[str, int]
    units: dict[str, UnitData]
    muster: MusterData | None
    """The reader's own choice, once made."""
    suggested: MusterData | None


class UnitGroup(NamedTuple):
    kind: str | None
    """None for the units that have no place in the next battle."""
    name: str
    places: int
    units: list[CoreUnit]


class CampaignPage(NamedTuple):
    data: CampaignData
    progress: Progress
    tell: Narrator
    side: str
    """Whose point of view it takes."""
    is_playing: bool
    players: Mapping[str, str]
    """Who plays each side: a person's name or a bot's."""
    against_a_friend: bool
    has_fog: bool
    groups: list[UnitGroup]
    others: list[CoreUnit]
    """The side's units that have yet to join, or have left."""
    games: Mapping[int, str]
    """The battles that the reader can open, by number."""
    is_abandoned: bool
    may_export: bool
    may_delete: bool


def status(who: Campaigner) -> CampaignStatus:
    """From the headline, so that it is cheap."""
    with campaign_state.damage_named(who.id):
        return _status(who, who.store.campaigns.headline(who.id))


def _status(who: Campaigner, headline: Mapping[str, Any]) -> CampaignStatus:
    people = headline["people"]
    side = who.holding.side if who.holding else people[0] if len(people) == 1 else None
    stages: dict[Stage, object] = {
        "invited": who.is_invited,
        "over": headline["winner"],
        "watching": side is None,
        "fighting": headline["game"],
        "waiting": side in headline["ready"],
    }
    return {
        "stage": next((stage for stage, holds in stages.items() if holds), "choosing"),
        "number": headline["number"] - 1,
        "invited": bool(headline["invited"]),
        "enemy_ready": any(other != side for other in headline["ready"]),
    }


def page(who: Campaigner) -> CampaignPage:
    campaign, words = who.campaign, who.caller.words
    course, progress = campaign.course, campaign.progress
    tell, battle = Narrator(progress.campaign, words), progress.battle
    side = who.holding.side if who.holding else who.side or course.host
    now = _status(who, campaign_state.headline_of(campaign))
    places = tell.places(battle, side) if battle else {}
    roster, levels = progress.roster(side), bot_levels(words)
    is_choosing, friend = now["stage"] == "choosing", len(campaign.people) > 1
    groups = [
        UnitGroup(kind, name, count, [unit for unit in roster if unit.profile.kind == kind])
        for kind, (name, count) in places.items()
    ]
    groups.sort(key=lambda group: roster.index(group.units[0]))
    if resting := [unit for unit in roster if unit.profile.kind not in places]:
        groups.append(
            UnitGroup(None, words("campaign.page.no-place") if battle else "", 0, resting)
        )
    data: CampaignData = {
        **now,
        "id": who.id,
        "game": progress.campaign.file.game,
        "title": tell.name(progress.campaign.file.title),
        "sides": dict(tell.words.names["side"]),
        "commitment": course.pledge["commitment"] if friend and battle else None,
        "replacements": progress.replacements[side],
        "places": {kind: count for kind, (_, count) in places.items()},
        "units": {unit.entry.id: _unit_data(unit) for unit in roster},
        "muster": _muster_data(course.musters.get(who.side or "")),
        "suggested": _muster_data(campaigns.best_muster(progress, side) if is_choosing else None),
    }
    games = who.store.campaigns.battles(who.id)
    return CampaignPage(
        data,
        progress,
        tell,
        side,
        is_playing=who.side is not None,
        players=course.players | {s: levels.get(bot, bot) for s, bot in course.bots.items()},
        against_a_friend=friend,
        has_fog=bool(battle) and progress.has_fog(course.fog),
        groups=groups,
        others=[unit for unit in progress.units[side].values() if unit not in roster],
        games={n: id for n, id in games.items() if who.caller.grants(id)},
        is_abandoned=is_abandoned(who),
        may_export=may_export(who),
        may_delete=campaign_seats.may_delete(who),
    )


def _unit_data(unit: CoreUnit) -> UnitData:
    kind, full, least = unit.profile.kind, unit.profile.full, unit.profile.least
    return {"kind": kind, "strength": unit.strength, "full": full, "least": least}


def _muster_data(muster: Muster | None) -> MusterData | None:
    if muster is None:
        return None
    return {"replacements": muster.replacements, "fielded": muster.fielded}


def battlefield(who: Campaigner) -> Picture:
    """The next battle's ground, as both sides would know it under fog of war."""
    progress = who.campaign.progress
    return ground_picture(public_opening(progress.campaign.game(progress.next_battle)).game)


class ListedCampaign(NamedTuple):
    id: str
    title: str
    detail: str
    state: str
    yours: bool
    """Whether it waits for the reader."""
    is_going: bool
    """Not over, and not taken off the list."""
    source: str = ""
    is_damaged: bool = False


def campaign_lists(caller: Caller) -> list[ListedCampaign]:
    """The browser's campaigns, latest first. The owner of a local Sangar has them all."""
    store, words, listed = caller.services.store, caller.words, []
    for id in store.campaigns.ids(None if caller.is_owner else caller.visitor):
        try:
            with campaign_state.damage_named(id):
                listed.append(_listed(Campaigner.of(caller, id)))
        except DamagedCampaign:
            name, state = campaign_repair.name_of(store, id, words), words("campaign.list.damaged")
            listed.append(
                ListedCampaign(id, name, id, state, yours=False, is_going=True, is_damaged=True)
            )
        except NoSuchCampaign:
            continue  # deleted this very moment
    return listed


def _listed(who: Campaigner) -> ListedCampaign:
    headline, words = who.store.campaigns.headline(who.id), who.caller.words
    stage, names = _status(who, headline)["stage"], headline["sides"]
    side = who.holding.side if who.holding else headline["people"][0]
    detail, state = words.text(names[side]), words(f"campaign.list.{stage}")
    if stage == "over":
        state = words(f"campaign.outcome.{outcome_for(side, headline['winner'])}")
    else:
        battle = words("campaign.list.battle", number=headline["number"], title=headline["battle"])
        detail += f" · {battle}"
    has_left = who.holding is not None and who.holding.standing == "left"
    return ListedCampaign(
        who.id,
        as_name(words.text(headline["title"])),
        as_name(detail),
        state,
        yours=stage in ("invited", "choosing") and not has_left,
        is_going=stage != "over" and not has_left,
        source=headline["source"],
    )
