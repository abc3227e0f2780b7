"""Two games under fog of war that differ only in one side's secrets."""

import copy
from random import Random
from typing import NamedTuple

from sangar import catalog
from sangar.core import Dice, Match, Refusal
from sangar.files.document import Document


class Twins(NamedTuple):
    plain: Match
    """Without the secrets."""
    secret: Match
    viewer: str
    """The side that must not be able to tell them apart."""
    hidden: str
    """The id of a piece that only `secret` has."""


def foggy(scenario):
    """A built-in scenario's data, with everything inline and fog of war on."""
    return copy.deepcopy(catalog.start(scenario, seed=0, rules={"fog_of_war": True}).game.document)


def begun(data, seed):
    return Match.begin(catalog.read_scenario(Document("twin", data)), Dice.seeded(seed))


def afrika_korps(seed):
    """One more gun, first in its side's list, and other strengths for the mines."""
    plain, secret, random = foggy("halfaya"), foggy("halfaya"), Random(seed)
    at = random.choice(["0218", "0103", "0612", "0909", "1215"])
    gun = {"id": "extra", "nation": "italian", "type": "47mm", "at": at, "dug_in": True}
    secret["sides"]["axis"]["pieces"].insert(0, gun)
    mines = secret["markers"]["minefield"]
    secret["markers"]["minefield"] = {hex: random.randrange(4) for hex in mines}
    return Twins(begun(plain, seed), begun(secret, seed), "commonwealth", "extra")


def over_the_top(seed):
    """One more unit, in the dark."""
    plain, secret = foggy("raid"), foggy("raid")
    viewer, enemy = sorted(plain["sides"])
    x = Random(seed).choice([3, plain["table"][0] - 12])
    y = 2 if plain["sides"][enemy]["edge"] == "north" else plain["table"][1] - 2
    unit = {"id": "extra", "type": "infantry", "figures": [[x + 3 * n, y] for n in range(4)]}
    secret["sides"][enemy]["units"].insert(0, unit)
    plain["points"] = secret["points"] = plain["points"] + 100
    return Twins(begun(plain, seed), begun(secret, seed), viewer, "extra")


GAMES = {"afrika-korps": afrika_korps, "over-the-top": over_the_top}


def play(twins, seed, most=250):
    """Give both the same orders, and yield each for as long as no secret has come into play."""
    plain, secret, viewer, _ = twins
    random, bot = Random(seed), catalog.bot("recruit", seed)
    for _ in range(most):
        if plain.to_act is None:
            return
        order = bot.choose(plain) if random.random() < 0.7 else random.choice(plain.suggestions())
        plain.order(order)
        try:
            secret.order(order)
        except Refusal:
            assert secret.to_act != viewer, f"{order} was refused because of a secret"
            return
        if have_parted(twins):
            return
        yield order


def have_parted(twins):
    """Whether a secret has come into play."""
    plain, secret, _, hidden = twins
    return _truth(plain, hidden) != _truth(secret, hidden) or _is_found_out(twins)


def _truth(match, hidden):
    summary = match.summary()
    pieces = summary.get("pieces") or summary["units"]
    shared = {id: piece for id, piece in pieces.items() if id != hidden}
    return shared, summary["to_act"], summary["phase"], summary["dice_rolled"]


def _is_found_out(twins):
    """Judged from the true position, so that a leak cannot end the comparison."""
    secret, known = twins.secret, twins.secret.state.fog.intelligence[twins.viewer]
    if secret.to_act is None or twins.hidden in {*known.spotted, *known.lost}:
        return True
    rules = {event.code for event in secret.log.events}
    return any("mine" in code and code != "ak.event.finds-mines" for code in rules)
