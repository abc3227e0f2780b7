"""Setting up a game: what the pages before it show, and applying the player's choices."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from typing_extensions import TypedDict

from sangar import catalog
from sangar.core import Dice, Game, JsonObject, Match
from sangar.core.fog import SPECTATOR
from sangar.core.game import require_side
from sangar.files.document import Document
from sangar.i18n import Message, Wording, catalogue
from sangar.interfaces.definition import GameDefinition
from sangar.interfaces.views import RuleInForce, Switch
from sangar.server.bodies import ClubTerms
from sangar.server.errors import ServerError
from sangar.server.services.lobby import USUAL_TERMS, CreatedGame, Lobby, SeatTaker, seats_in
from sangar.server.services.opponents import Opponents
from sangar.server.store.teams import UMPIRE

FOG_SWITCH = "fog_of_war"


class ArmyFormData(TypedDict):
    """What a page needs in order to let a player buy an army."""

    game: str
    scripts: str
    """The URL of the folder with the game's scripts."""
    sides: Mapping[str, str]
    """Each side's name."""
    buyers: list[str]
    """The sides whose armies are bought."""
    prices: Mapping[str, object] | None
    """The game's own price list, if any side buys."""


class NewGameData(ArmyFormData):
    scenario: str


class LobbyData(ArmyFormData):
    """For the lobby and the invitation page."""

    id: str
    seats: dict[str, str]
    """What each seat is called."""
    commitment: str | None


def scripts_url(definition: GameDefinition) -> str:
    """Where a game's own scripts and styles are served."""
    return f"/web/games/{definition.id}"


def army_form_data(
    game: Game[Any], buyers: list[str], words: Wording, *, fixed_limit: bool = False
) -> ArmyFormData:
    """With `fixed_limit` the player cannot choose another limit in points, or another list."""
    definition = catalog.GAMES[game.id]
    builder = definition.army_builder if buyers else None
    prices = dict(builder.price_list(game, buyers, words)) if builder else None
    if prices and fixed_limit:
        prices |= {"limits": [prices["limit"]], "lists": []}
    if buyers and (options := catalog.generator_options(game.document.get("generated", ""))):
        prices = dict(options.price_list(game.document["generated"], buyers, words))
    return {
        "game": definition.id,
        "scripts": scripts_url(definition),
        "sides": catalog.wording_for(game, words).names["side"],
        "buyers": buyers,
        "prices": prices,
    }


def bot_levels(words: Wording) -> dict[str, str]:
    """Each computer opponent's name in the reader's language. A plugin keeps its own name."""
    codes = {name: f"site.level.{name}" for name in catalog.opponents()}
    return {name: words(code) if code in catalogue() else name for name, code in codes.items()}


def begins_with_fog(game: Game[Any]) -> bool:
    """Whether the new-game page ticks fog of war: the scenario has the rule, or advises it."""
    return game.fog is not None or bool(game.document.get("fog_of_war_advised"))


def public_opening(game: Game[Any]) -> Match[Any]:
    """The opening position under fog of war, as far as both sides know it."""
    scenario = catalog.with_rules(Document("scenario", game.document), {FOG_SWITCH: True})
    return Match.begin(catalog.read_scenario(scenario), Dice.seeded(0)).fork(0, SPECTATOR)


def offered_switches(game: Game[Any], words: Wording) -> list[Switch]:
    """The new-game page's options, with fog of war first."""
    switches = catalog.GAMES[game.id].setup.switches(game, words)
    fog = [s._replace(on=begins_with_fog(game)) for s in switches if s.key == FOG_SWITCH]
    return fog + [switch for switch in switches if switch.key != FOG_SWITCH]


def public_rules(game: Game[Any], words: Wording, *, fog: bool) -> Sequence[RuleInForce]:
    """The rules in force. Under fog they do not name the changed types of unseen units."""
    known = public_opening(game).game if fog else game
    return catalog.GAMES[game.id].setup.rules_in_force(known, catalog.wording_for(known, words))


def rules_besides_switches(game: Game[Any], words: Wording) -> list[RuleInForce]:
    """The rules in force that the new-game page lists, since it has no switch for them."""
    offered = {switch.key for switch in offered_switches(game, words)}
    rules = public_rules(game, words, fog=begins_with_fog(game))
    return [rule for rule in rules if rule.switch not in offered]


def buyers_in(scenario: Document) -> list[str]:
    """The sides that a valid scenario gives no army."""
    if options := catalog.generator_options(scenario.name):
        return options.buyers(scenario.name)
    builder = catalog.definition_of(scenario).army_builder
    return builder.buyers(scenario.data) if builder else []


def with_choices(
    scenario: Document,
    switches: Mapping[str, bool],
    points: int | None,
    armies: Mapping[str, list[JsonObject]],
    type_list: JsonObject | None = None,
    side_points: Mapping[str, int] | None = None,
    bots: Mapping[str, str] | None = None,
) -> Game[Any]:
    """The scenario with the player's options and armies. The computer buys any missing army."""
    game = catalog.read_scenario(scenario)
    definition = catalog.GAMES[game.id]
    scenario = replace(scenario, data=definition.setup.switched(scenario.data, switches))
    buyers = buyers_in(scenario)
    if catalog.generator_options(scenario.name):
        for side in buyers:
            scenario = catalog.with_force(scenario, side, armies.get(side))
        return catalog.read_scenario(scenario)
    if buyers and definition.army_builder:
        keys = game.document if type_list is None else type_list
        scenario = replace(scenario, data=definition.army_builder.with_list(scenario.data, keys))
    if buyers and points is not None:
        scenario = replace(scenario, data=scenario.data | {"points": points})
    for side in buyers:
        if side_points and side in side_points:
            scenario = catalog.with_army(scenario, side, points=side_points[side])
        units = armies.get(side)
        if units is None and definition.army_builder:
            level = (bots or {}).get(side)
            units = definition.army_builder.bought(scenario.data, side, Random(), level)
        scenario = catalog.with_army(scenario, side, units=units)
    return catalog.read_scenario(scenario)


def check_seats(
    opponents: Opponents,
    game: Game[Any],
    bots: Mapping[str, str],
    invited: Collection[str],
    terms: ClubTerms = USUAL_TERMS,
) -> None:
    """Raises unless the seats and bots exist, and the server has room for the bots."""
    for side in terms.teams:
        require_side(game, side)
    seats = seats_in(game, terms)
    commanders = [seat for seat in seats if seat != UMPIRE]
    for seat in (*bots, *invited):
        if seat not in (commanders if seat in bots else seats):
            if not terms.teams:
                require_side(game, seat)
            raise ServerError(Message("team.no-such-seat", {"seat": seat, "known": commanders}))
        if seat in bots and seat in invited:
            raise ServerError(Message("server.bot-invited", {"side": seat}))
    for name in bots.values():
        catalog.require_opponent(name)
        opponents.require_room(bots_only=len(bots) == len(commanders))


def create_game(
    lobby: Lobby,
    game: Game[Any],
    host: SeatTaker,
    *,
    name: str,
    bots: Mapping[str, str],
    invited: Collection[str],
    buying: Collection[str],
    typed_dice: Sequence[int] | None,
    terms: ClubTerms,
) -> CreatedGame:
    """Stores a new game. With no `typed_dice` the server rolls."""
    if typed_dice is None:
        return lobby.create(
            game, host, name=name, bots=bots, invited=invited, buying=buying, terms=terms
        )
    if invited:
        raise ServerError(Message("server.typed-dice-apart"))
    if terms != USUAL_TERMS:
        raise ServerError(Message("club.typed-dice"))
    match = begin_with_typed_dice(game, typed_dice)
    return lobby.create_from_match(match, host, name=name, bots=bots)


def begin_with_typed_dice(game: Game[Any], dice: Sequence[int]) -> Match[Any]:
    if game.fog:
        raise ServerError(Message("server.no-typed-dice-in-fog"))
    match = Match.begin(game, Dice.scripted(dice))
    if len(dice) > match.dice.rolled:
        raise ServerError(Message("server.dice-count", {"count": match.dice.rolled}))
    return match
