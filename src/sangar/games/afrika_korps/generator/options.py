"""The generator as the new-game page uses it: see `GeneratorOptions`."""

import secrets
from collections import Counter
from collections.abc import Collection, Sequence

from sangar.core import InvalidFile, JsonObject
from sangar.drawing.randomness import SeededRandom
from sangar.games.afrika_korps.drawing.pieces import Face, draw_face
from sangar.games.afrika_korps.generator.battle import Battle
from sangar.games.afrika_korps.generator.battle_ids import CHOICES, BattleId
from sangar.games.afrika_korps.generator.forces import Offer
from sangar.games.afrika_korps.views.payloads import PriceList, UnitOnOffer
from sangar.i18n import Wording
from sangar.interfaces.generators import Choice, Option


def generate(id: str) -> JsonObject:
    return Battle(id).scenario()


def choices(id: str, words: Wording) -> list[Choice]:
    battle = Battle(id)

    def option(choice: str, word: str) -> Option:
        other = battle.id._replace(chosen={**battle.id.chosen, choice: word})
        label = word if choice == "year" else words(f"ak.desert.option.{word}")
        return Option(label, other.without_units(), battle.choices[choice] == word)

    return [
        Choice(words(f"ak.desert.choice.{choice}"), [option(choice, word) for word in options])
        for choice, options in CHOICES.items()
    ]


def with_seed(id: str, seed: int) -> str:
    return BattleId.parse(id)._replace(seed=seed).without_units()


def buyers(id: str) -> list[str]:
    battle = Battle(id)
    is_open = battle.choices["forces"] == "bought" and not battle.id.units
    return [battle.defender, battle.attacker] if is_open else []


def price_list(id: str, buying: Collection[str], words: Wording) -> PriceList:
    battle = Battle(id)
    return {
        "battle": id,
        "sides": {
            side: {
                "points": force.points,
                "offers": [_on_offer(side, offer, words) for offer in force.offers.values()],
                "suggested": Counter(unit.id for unit in battle.usual_units(side)),
            }
            for side, force in battle.forces.items()
            if side in buying
        },
    }


def with_force(scenario: JsonObject, side: str, units: Sequence[JsonObject] | None) -> JsonObject:
    battle = Battle(scenario["generated"])
    force = battle.forces[side]
    if units is None:
        bought = force.bought(SeededRandom(secrets.token_hex()))
    else:
        bought = battle.purchased([str(unit.get("id", "")) for unit in units], [side])[side]
    if not bought:
        raise InvalidFile.because(scenario["generated"], "page.army.empty", side=force.army.name)
    # Even an empty formation stays, or its zone would tell the enemy what was not bought.
    entry = battle.without_pieces()["sides"][side] | {"pieces": force.pieces(bought)}
    return scenario | {"sides": scenario["sides"] | {side: entry}}


def _on_offer(side: str, offer: Offer, words: Wording) -> UnitOnOffer:
    type = offer.type
    face = Face(side, offer.nation, type, type.steps, False, False, None)
    return {
        "id": offer.id,
        "name": type.id,
        "kind": words(f"ak.desert.arm.{offer.arm}"),
        "points": offer.price,
        "takes_ground": offer.takes_ground,
        "counter": draw_face(face, shadow=False),
    }
