"""What each side wears, and the colour of its bases."""

from typing import NamedTuple

from sangar.games.over_the_top.rules.scenario import Scenario

RED, BLUE = "#b8391f", "#173f73"
"""The sides' colours differ in lightness as well as hue, and both suit white text."""


class Uniform(NamedTuple):
    cloth: str
    steel: str
    brim: str
    """The helmet's outline, as path data."""
    dome: str
    fittings: str
    worn_by: tuple[str, ...]
    """How the ids of its sides begin."""


KHAKI = Uniform(
    cloth="#b99a58",
    steel="#d2bd7c",
    brim="M-5.7 0a5.7 5.9 0 1 1 11.4 0a5.7 5.9 0 1 1-11.4 0z",
    dome="M-3.4 0a3.4 3.6 0 1 1 6.8 0a3.4 3.6 0 1 1-6.8 0z",
    fittings="M0 0h.1",
    worn_by=("brit", "engl", "ingl", "scot", "canad", "austral", "anzac", "new-z", "americ"),
)
FIELD_GREY = Uniform(
    cloth="#8b9888",
    steel="#b4bdb4",
    brim="M-3.2-5Q0-6.8 3.2-5L3.9-2.4 5.3-1.4Q6 5.8 0 5.8T-5.3-1.4L-3.9-2.4z",
    dome="M-3.6 0Q-3.6-4.3 0-4.3T3.6 0Q3.6 4 0 4T-3.6 0z",
    fittings="M-3.7-1.2h-.9M3.7-1.2h.9",
    worn_by=("german", "alem", "prus", "bavar", "austri", "central"),
)
HORIZON_BLUE = Uniform(
    cloth="#86a9cc",
    steel="#b0c9e0",
    brim="M0-6.9Q4.6-5 4.6 0T0 6.6Q-4.6 5-4.6 0T0-6.9z",
    dome="M-3.6 0a3.6 4 0 1 1 7.2 0a3.6 4 0 1 1-7.2 0z",
    fittings="M-.5-3.6v7.4h1v-7.4z",
    worn_by=("fren", "franc", "belg", "ital"),
)
UNIFORMS = KHAKI, FIELD_GREY, HORIZON_BLUE


def uniforms(scenario: Scenario) -> list[Uniform]:
    """Each side's uniform, in the order of the sides. The two always differ."""
    first, second = (
        next((uniform for uniform in UNIFORMS if side.casefold().startswith(uniform.worn_by)), None)
        for side in scenario.sides
    )
    first = first or _other_than(second)
    return [first, second if second and second != first else _other_than(first)]


def side_colours(scenario: Scenario) -> dict[str, str]:
    """Each side's base colour. Field grey always stands on blue."""
    colours = (BLUE, RED) if uniforms(scenario)[0] == FIELD_GREY else (RED, BLUE)
    return dict(zip(scenario.sides, colours, strict=True))


def _other_than(taken: Uniform | None) -> Uniform:
    return next(uniform for uniform in UNIFORMS if uniform != taken)
