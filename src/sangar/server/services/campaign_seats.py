"""Who may see and play a campaign: its invitation, its links, and leaving or deleting it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from sangar.server.errors import DamagedCampaign, Forbidden, NoSuchCampaign, NotFound
from sangar.server.payloads import Joined, SeatLinks
from sangar.server.services import campaign_state
from sangar.server.services.campaign_state import OpenCampaign
from sangar.server.services.links import seat_in_campaign, withdraw_from_campaign
from sangar.server.services.viewers import Caller, Viewer
from sangar.server.store import Store
from sangar.server.store.campaigns import CampaignLink, Holding, LinkKind


@dataclass(frozen=True)
class Campaigner:
    """A caller at one campaign. It may be sent the progress and its own side's muster, no more."""

    caller: Caller
    id: str
    holding: Holding | None
    """None for the owner of a local Sangar who holds no side."""

    @classmethod
    def of(cls, caller: Caller, id: str) -> "Campaigner":
        store = caller.services.store
        holding = store.campaign_seats.holding(id, caller.visitor)
        if holding is None and not (caller.is_owner and store.campaigns.exists(id)):
            raise NoSuchCampaign  # and not `Forbidden`, which would say that it exists
        return cls(caller, id, holding)

    @property
    def store(self) -> Store:
        return self.caller.services.store

    @cached_property
    def campaign(self) -> OpenCampaign:
        """It first counts a battle that ended without it, as one may in a recovery."""
        campaign = campaign_state.load(self.store, self.id)
        with suppress(NotFound):
            if (game := campaign.course.game) and self.store.games.listing(game).headline["result"]:
                match = self.caller.services.games.open(game).match
                if ended := campaign_state.battle_ended(self.store, game, match):
                    campaign_state.advance(self.store, ended)
                return campaign_state.load(self.store, self.id)
        return campaign

    @property
    def is_invited(self) -> bool:
        return self.holding is not None and self.holding.standing == "invited"

    @property
    def side(self) -> str | None:
        """The owner plays any campaign against the computer, and only watches two people's."""
        if self.holding:
            return None if self.is_invited else self.holding.side
        return self.campaign.people[0] if len(self.campaign.people) == 1 else None

    def require_side(self) -> str:
        if self.side is None:
            raise Forbidden("server.watching")
        return self.side


def campaign_of(viewer: Viewer) -> str | None:
    store, caller = viewer.server.store, viewer.caller
    id = store.campaigns.of_game(viewer.id)
    is_known = id and (caller.is_owner or store.campaign_seats.holding(id, caller.visitor))
    return id if is_known else None


def join(caller: Caller, token: str) -> Joined:
    """Gives the browser the access of a campaign's link. Call it inside a transaction."""
    store = caller.services.store
    if (link := store.campaign_seats.find(token)) is None:
        raise NotFound("server.dead-link")
    id, kind, side = link
    held = store.campaign_seats.holding(id, caller.visitor)
    if kind == "seat":
        seat_in_campaign(store, id, side, caller.visitor)
    elif held is None or held.standing == "invited":
        if side not in store.campaigns.headline(id)["invited"]:
            raise Forbidden("campaign.server.invitation-used")
        store.campaign_seats.hold(id, caller.visitor, side, "invited")
    return {"id": id, "kind": kind, "side": side, "campaign": True}


def accept_invitation(who: Campaigner, player: str) -> str | None:
    """Returns the token of the seat's own link. A repeated request changes nothing."""
    store, visitor = who.store, who.caller.visitor
    _ = who.campaign  # so that it is cached before the transaction
    with store.transaction():
        holding, campaign = (
            store.campaign_seats.holding(who.id, visitor),
            campaign_state.load(store, who.id),
        )
        if holding and holding.standing != "invited":
            return None
        if holding is None or (side := holding.side) not in campaign.course.invited:
            raise Forbidden("campaign.server.invitation-used")
        players = campaign.course.players | {side: player}
        campaign_state.save(store, campaign.changed(invited=[], players=players))
        store.campaign_seats.dismiss_invited(who.id)
        seat_in_campaign(store, who.id, side, visitor)
        return store.campaign_seats.issue(CampaignLink(who.id, "seat", side))


def links(who: Campaigner, kept_tokens: Sequence[str], *, at_the_server: bool) -> SeatLinks:
    """The links that a side may give out, with those of the browser's tokens that still work."""
    seats, hosting = who.store.campaign_seats, who.caller.services.hosting
    working, made = {seats.find(token): token for token in kept_tokens}, seats.links(who.id)
    return {
        "local": hosting.local,
        "address": hosting.address if hosting.proxied or at_the_server else None,
        "links": [
            {"kind": link.kind, "side": link.side, "made": link in made, "token": working.get(link)}
            for link in _own_links(who)
        ],
    }


def _own_links(who: Campaigner) -> list[CampaignLink]:
    side = who.require_side()
    invitations = (CampaignLink(who.id, "invitation", s) for s in who.campaign.course.invited)
    return [*invitations, CampaignLink(who.id, "seat", side)]


def new_link(who: Campaigner, kind: LinkKind, side: str) -> str:
    _ = who.campaign
    with who.store.transaction():
        who = Campaigner.of(who.caller, who.id)  # the friend may have sat down this very moment
        if CampaignLink(who.id, kind, side) not in _own_links(who):
            raise Forbidden("server.not-your-seat")
        token = replace_link(
            who.store, who.id, side, who.caller.visitor if kind == "seat" else None
        )
        if kind == "seat":
            seat_in_campaign(who.store, who.id, side, who.caller.visitor)
    for game in who.store.campaigns.battles(who.id).values():
        who.caller.services.broadcast.announce(game)  # pages that have lost their seat then close
    return token


def replace_link(store: Store, id: str, side: str, keeper: str | None) -> str:
    """A new link to a side, or a new invitation if it is free. Only `keeper` keeps the side."""
    with store.transaction():
        withdraw_from_campaign(store, id, side, keeper)
        is_free = side in store.campaigns.headline(id)["invited"]
        return store.campaign_seats.issue(
            CampaignLink(id, "invitation" if is_free else "seat", side)
        )


def may_delete(who: Campaigner) -> bool:
    """A campaign that is someone else's too can only be taken off one's own list."""
    if who.holding is None:
        return True
    try:
        with campaign_state.damage_named(who.id):
            headline = who.store.campaigns.headline(who.id)
            seated = set(headline["people"]) - set(headline["invited"])
    except DamagedCampaign:
        seated = {
            link.side for link in who.store.campaign_seats.links(who.id) if link.kind == "seat"
        }
    return not who.is_invited and seated <= {who.holding.side}


def remove(who: Campaigner) -> None:
    store, visitor = who.store, who.caller.visitor
    with store.transaction():
        games = store.campaigns.battles(who.id).values()
        if may_delete(who):
            store.campaigns.delete(who.id)
        elif who.holding and not who.is_invited:
            store.campaign_seats.hold(who.id, visitor, who.holding.side, "left")
        else:
            store.campaign_seats.release(who.id, visitor)
    for game in games:
        who.caller.services.broadcast.announce(game)
