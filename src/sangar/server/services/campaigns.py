"""Playing a campaign on the server: beginning it, mustering, starting battles, and its exports."""

import time
from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import Any

from sangar import campaigns, catalog
from sangar.campaigns import Course, Fog, Muster, Progress, SavedCampaign, saves
from sangar.campaigns.progress import RULE
from sangar.core import Dice, JsonObject, Match, Refusal, SangarError
from sangar.core.dice import DiceCommitment
from sangar.core.game import require_side
from sangar.files.document import LARGEST_JSON, Document, parse_json
from sangar.files.saves import exported
from sangar.files.user_text import as_name
from sangar.files.verification import verified_match
from sangar.server.bodies import DAY
from sangar.server.errors import Forbidden, NoSuchCampaign, NoSuchGame, OverLimit, StaleRevision
from sangar.server.payloads import CampaignBegun
from sangar.server.services import campaign_state
from sangar.server.services.campaign_seats import Campaigner
from sangar.server.services.campaign_state import OpenCampaign, StoredCourse, new_pledge
from sangar.server.services.links import seat_in_campaign
from sangar.server.services.lobby import SeatTaker
from sangar.server.services.viewers import Caller
from sangar.server.store import Store
from sangar.server.store.campaigns import CampaignLink
from sangar.server.store.seats import Seat
from sangar.server.store.tokens import Grant

DEPUTY = "regular"
"""Chooses for a player who has stayed away, and stands for a bot that is not installed here."""
LONGEST_PLAYER = 40


def begin(
    caller: Caller,
    campaign: campaigns.Campaign,
    source: str,
    side: str,
    bot: str | None,
    fog: Fog,
    host: SeatTaker,
) -> CampaignBegun:
    """With no `bot`, the other side gets an invitation."""
    require_side(campaign.game(campaign.route.first), side)
    if bot:
        catalog.require_opponent(bot)
    bots = {campaign.enemy_of(side): bot} if bot else {}
    course = Course(fog=fog, bots=bots, players={side: host.player})
    return _create(caller, SavedCampaign(Progress.of(campaign), course, None, side, source), host)


def _create(
    caller: Caller, saved: SavedCampaign, host: SeatTaker, *, counts: bool = True
) -> CampaignBegun:
    server, store, id, side = caller.services, caller.services.store, host.game_id(), saved.side
    assert side
    campaign, most = saved.progress.campaign, server.hosting.settings.limits.games
    invited = [
        other for other in campaign.sides if other != side and other not in saved.course.bots
    ]
    course = StoredCourse(
        **dict(saved.course), host=side, invited=invited, pledge=new_pledge(), counts=counts
    )
    with store.transaction():
        if store.campaigns.exists(id):  # the reply to an earlier try was lost
            if store.campaign_seats.holding(id, caller.visitor) is None:
                raise NoSuchCampaign
            return {"id": id, "tokens": []}
        if store.campaigns.count() >= most:
            raise OverLimit("campaign.server.limit", most)
        store.campaigns.create(id, saved.source, campaign.text)
        campaign_state.save(store, OpenCampaign(id, 0, 0, saved.source, course, saved.progress))
        store.campaign_seats.hold(id, caller.visitor, side, "seated")
        links = [
            CampaignLink(id, "seat", side),
            *(CampaignLink(id, "invitation", s) for s in invited),
        ]
        return {"id": id, "tokens": [*map(store.campaign_seats.issue, links)]}


def set_muster(
    who: Campaigner, number: int, muster: Muster | None, randomness: str = ""
) -> str | None:
    """Gives a side's choice for battle `number`, or with None takes it back.

    The last choice begins the battle, whose game is then returned.
    """
    side = who.require_side()
    if muster is not None:
        who.campaign.progress.mustered(side, muster)

    def change(campaign: OpenCampaign) -> OpenCampaign:
        if campaign.course.game and campaign.course.musters.get(side) != muster:
            raise Refusal(RULE, "campaign.server.begun")
        if campaign.course.game:  # the reply to an earlier try was lost
            return campaign
        others = {s: each for s, each in campaign.course.musters.items() if s != side}
        pledge = DiceCommitment.from_json(campaign.course.pledge).adding(side, randomness)
        musters = others if muster is None else others | {side: muster}
        return campaign.changed(musters=musters, pledge=pledge.as_json())

    _change(who, number, change)
    return go_to_battle(Campaigner.of(who.caller, who.id))


def is_abandoned(who: Campaigner) -> bool:
    """Whether the caller has chosen, and the other player has long failed to."""
    campaign, settings = who.campaign, who.caller.services.hosting.settings
    waits = list(campaign.course.musters) == [who.side] and len(campaign.people) == 2
    waited = time.time() - campaign.updated >= settings.abandoned_after_days * DAY
    return waits and waited and not campaign.course.invited


def choose_for_absent(who: Campaigner, number: int) -> str | None:
    """The computer musters for a player who has stayed away, and the battle begins."""
    if not is_abandoned(who):
        raise Forbidden("server.not-your-seat")
    progress = who.campaign.progress
    enemy = progress.campaign.enemy_of(who.require_side())
    muster = campaigns.bot_muster(progress, enemy, DEPUTY, Random())
    _change(who, number, lambda now: now.changed(musters={enemy: muster} | now.course.musters))
    return go_to_battle(Campaigner.of(who.caller, who.id))


def _change(who: Campaigner, number: int, change: Callable[[OpenCampaign], OpenCampaign]) -> None:
    """Two players choose at once, so a choice is checked against its battle and not a revision."""
    with who.store.transaction():
        campaign = campaign_state.load(who.store, who.id)
        if not number == len(campaign.course.fought) == len(who.campaign.course.fought):
            raise StaleRevision
        campaign_state.save(who.store, change(campaign))


def go_to_battle(who: Campaigner) -> str | None:
    """The game of the battle under way, begun now if need be. None while a side has to choose."""
    side, store, campaign = who.require_side(), who.store, who.campaign
    with store.transaction():
        seat_in_campaign(store, who.id, side, who.caller.visitor)
    if (game := campaign.course.game) and store.games.exists(game):
        return game
    if campaign.course.invited or not campaign.course.musters.keys() >= set(campaign.people):
        return None
    try:
        return _begin_battle(who.caller, campaign, None)
    except StaleRevision:  # the other player has begun it, or has taken a choice back
        return campaign_state.load(store, who.id).course.game


def _begin_battle(caller: Caller, campaign: OpenCampaign, match: Match[Any] | None) -> str:
    """`match` is an imported battle. One whose game has been lost begins again, with other dice."""
    server, store, (_, _, _, _, course, progress) = caller.services, caller.services.store, campaign
    if course.bots:
        server.opponents.require_room()
    bots = {s: campaigns.bot_muster(progress, s, bot, Random()) for s, bot in course.bots.items()}
    musters, pledge = bots | course.musters, None
    if match is None:
        pledge = DiceCommitment.from_json(course.pledge)
        if course.game:
            pledge = DiceCommitment.new()._replace(randomness=pledge.randomness)
        match = Match.begin(progress.game(musters, course.fog), pledge.dice())

    def join_to_campaign(game: str) -> None:
        begun = campaign_state.save(store, campaign.changed(musters=musters, game=game))
        store.campaigns.add_battle(
            campaign.id, game, len(course.fought), begun.course.model_dump_json()
        )
        _seat_the_players(store, campaign, game)

    seats = [Seat.with_id(side, player=course.players.get(side, "")) for side in campaign.people]
    game = server.lobby.create_from_match(
        match, SeatTaker(), bots=course.bots, pledge=pledge, seats=seats, also=join_to_campaign
    ).id
    server.changed(game)
    return game


def _seat_the_players(store: Store, campaign: OpenCampaign, game: str) -> None:
    """Each keeps their name and their turn notices from the last battle."""
    earlier = [id for id in store.campaigns.battles(campaign.id).values() if id != game]
    for side in campaign.people:
        with suppress(NoSuchGame):
            if earlier and (seat := store.seats.of(earlier[-1]).get(side)):
                store.seats.put(game, seat._replace(standing_orders=None))
        for visitor in store.campaign_seats.holders(campaign.id, side):
            store.tokens.give(Grant(game, "seat", side), visitor)
    store.games.set(game, "notice_due", len(campaign.people) > 1)


def may_export(who: Campaigner) -> bool:
    """An export holds every scenario whole. Under fog, those of a friend's own file are secret."""
    campaign = who.campaign
    is_known = campaign.source in campaigns.built_in() or who.side == campaign.course.host
    is_open = campaign.course.fog == "never" or campaign.progress.battle is None
    return who.side is not None and (is_known or is_open)


def export(who: Campaigner) -> JsonObject:
    """The campaign as its side knows it. A battle under fog is left out, to be fought afresh."""
    side, campaign = who.require_side(), who.campaign
    if not may_export(who):
        raise Forbidden("campaign.server.no-export")
    stored, battle = campaign.course, None
    musters = {s: muster for s, muster in stored.musters.items() if s == side}
    if stored.game and who.store.games.exists(stored.game):
        match = who.caller.services.games.open(stored.game).match
        if not match.game.fog:
            musters, battle = stored.musters, exported(match.fork(), None)
    course = Course(
        fog=stored.fog,
        bots=stored.bots,
        players=stored.players,
        fought=stored.fought,
        musters=musters,
    )
    source = campaign.source if campaign.source in campaigns.built_in() else ""
    return saves.written(SavedCampaign(campaign.progress, course, None, side, source), battle)


def import_campaign(caller: Caller, file: str, content: bytes, receipt: str) -> str | None:
    """The new campaign's id, or None if the file is no campaign's. It counts for no record."""
    if not saves.may_be_campaign_save(content):
        return None
    document = parse_json(file, content, max(len(content), LARGEST_JSON))
    if not saves.is_campaign_save(document):
        return None
    saved = _for_this_server(saves.read(document, _verified))
    host = SeatTaker(caller.visitor, receipt=receipt)
    is_repeat = caller.services.store.campaigns.exists(host.game_id())
    id = _create(caller, saved, host, counts=False)["id"]
    if saved.match and not is_repeat:
        # Whoever has the file may know its dice.
        game = saved.match.game
        match = Match.begin_at(game, game.as_known(saved.match.state), Dice.seeded(None))
        try:
            _begin_battle(caller, campaign_state.load(caller.services.store, id), match)
        except SangarError:
            caller.services.store.campaigns.delete(id)
            raise
    return id


def _verified(document: Document) -> Match[Any]:
    return verified_match(document, catalog.read_scenario)[0]


def _for_this_server(saved: SavedCampaign) -> SavedCampaign:
    """The importer takes one side. The other is a bot that is here, or else a friend's."""
    course, campaign = saved.course, saved.progress.campaign
    people = [side for side in campaign.sides if side not in course.bots]
    side = saved.side or next(iter(people or campaign.sides))
    bots = {
        other: bot if bot in (catalog.RANDOM, *catalog.opponents()) else DEPUTY
        for other, bot in course.bots.items()
        if other != side
    }
    players = {id: as_name(name)[:LONGEST_PLAYER] for id, name in course.players.items()}
    musters = (
        course.musters if saved.match else {s: m for s, m in course.musters.items() if s == side}
    )
    course = course.model_copy(update={"bots": bots, "players": players, "musters": musters})
    return saved._replace(course=course, side=side, source="")
