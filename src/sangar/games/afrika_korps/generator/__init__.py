"""Battles from a seed: ground, a mission, forces that fit the date, and a briefing."""

from sangar.games.afrika_korps.generator import options
from sangar.games.afrika_korps.generator.battle_ids import PREFIX
from sangar.interfaces.generators import Generator

GENERATOR = Generator(
    PREFIX,
    lambda seed: options.generate(f"{PREFIX}-{seed}"),
    "ak.desert.title",
    "ak.desert.blurb",
    options,
)
