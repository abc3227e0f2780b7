"""The weights of the bots' judgement. `benchmarks/tune.py` rewrites their values.

A value is measured in steps of an average unit. Every weight is positive.
"""

from functools import lru_cache
from math import inf
from pathlib import Path
from typing import NamedTuple

import tomli

PATH = Path(__file__).with_name("weights.toml")


class Weights(NamedTuple):
    # What pieces are worth, besides their points.
    use_for_losses: float
    """A unit's power, in a battle that scores losses."""
    use_for_ground: float
    """A unit's power, in a battle that scores objectives."""
    power_exponent: float
    truck: float
    leader: float
    exit_worth: float
    """The share of its exit's points that a unit carries on the way."""
    disruption: float
    demoralisation: float
    shaken_in_contact: float
    """What is added to both, for an enemy that our units are near enough to follow up."""

    # Who is likely to hold each objective.
    late_arrival: float
    """The share of its power that a unit brings if it only just arrives in time."""
    turns_to_fight: float
    occupation: float
    enemy_focus: float
    """How strongly the enemy is expected to keep to his nearest objectives."""
    enemy_strength: float
    concentration: float
    """The exponent of the ratio of forces."""
    possession: float
    """The power that it takes to be as likely as not to take an empty objective."""

    # Missions.
    exchange: float
    """The losses that a fight for an objective is likely to bring to either side."""
    desperation: float
    """The share of such losses that a side counts when it is behind."""
    distance: float
    screening: float
    """The turns of fire that a unit takes from each enemy that it must pass."""
    persistence: float
    staying_in_cover: float
    detachment: float
    hunting: float
    hunting_risk: float
    hunting_limit: float
    """The most that a hunt can take, as a share of the quarry and those near it."""
    exiting: float
    march: float
    march_for_points: float
    hope_exponent: float
    """Of the chance that its attackers or defenders add: a lost cause is not worth haste."""
    march_when_late: float
    march_in_a_race: float
    gathering: float
    """How much the foremost slow down for the rest, before a strong enemy."""
    march_to_exit: float
    speed_exponent: float
    walking_in: float
    """The turns on foot at the end of a ride towards the enemy."""
    reserve_reach: float
    """The share of a move by which a reserve may stand back from what it guards."""
    detour: float

    # The hex in which to stop.
    horizon: float
    """The turns for which a unit is assumed to exchange fire there."""
    troop_fire: float
    armour_fire: float
    vehicle_stays: float
    """The chance that an enemy who can move is still in his hex when we can fire at it."""
    foot_stays: float
    troop_danger: float
    armour_danger: float
    truck_danger: float
    fresh_danger: float
    """The fire that an enemy may still give in this turn."""
    troop_passing: float
    armour_passing: float
    truck_passing: float
    truck_approach_danger: float
    """From enemies who would first have to move into range."""
    comrades: float
    """How far the rest of the group will draw the enemy's fire."""
    caution_to_take: float
    caution_to_hold: float
    caution_to_exit: float
    lead: float
    """How much more cautious a side is for being ahead."""
    protection: float
    """The share of fire that remains after digging in."""
    concealment: float
    """The share of fire that a hex draws while it is unspotted."""
    engaged: float
    melee_threat: float
    capture: float
    guard: float
    second_guard: float
    """The same, as a share, for a unit that joins a weak guard."""
    deadline_exponent: float
    cohesion: float
    armour_cohesion: float
    leaderless: float
    crowding: float
    crowding_under_fire: float
    crowding_under_shells: float
    cover: float
    digging_lost: float
    digging_under_shells: float
    """What each point of `TurnPlan.shelling` adds to the worth of being dug in, as a share."""
    hazard: float
    least_gain: float

    # A leader's hex.
    command: float
    """For each unit that he has in or next to it."""
    leader_company: float
    leader_spacing: float
    leader_forward: float

    # Other actions.
    reserve: float
    """The share of a likely opportunity shot for which a unit stays fresh."""
    reserve_against_armour: float
    objective_target: float
    fresh_target: float
    least_shot: float
    revealing: float
    revealing_to_shells: float
    volley: float
    """What a unit must add to a volley, as a share of what it could do by itself."""
    other_target: float
    assault: float
    assault_risk: float
    assault_exposure: float
    """The share of the other enemies' fire on the hex that the attackers will take."""
    assault_for_ground: float
    reinforcing: float
    """For each unit that joins the fight for an objective of ours."""
    silencing: float
    """The share of the defenders' fire at others that a melee stops."""
    assault_party_exponent: float
    opportunity_direct: float
    opportunity_anti_tank: float
    least_opportunity: float
    mover_stays: float
    """The chance that a mover who is coming on can be fired at later in the turn."""
    passer_stays: float
    """The same, for one who is going by or away."""
    recovery: float
    digging: float
    loading: float
    smoke: float

    # Which group acts first.
    urgent_shelling: float
    urgent_danger: float
    urgent_recovery: float
    urgent_size_exponent: float
    urgent_engaged: float
    urgent_race: float
    urgent_support: float
    urgent_entry: float
    patience: float
    """The fire from fresh enemies for which a move is put off to the end of the turn."""
    waiting_for_movers: float
    """What counts towards that: the fire of fresh enemies who could come within range,"""
    waiting_for_targets: float
    """and our own at a target that could yet move away."""
    enemy_pace: float
    """A side that is ahead passes, rather than make such a move, until this share has acted."""


@lru_cache(maxsize=1)
def tuned() -> Weights:
    return Weights(**tomli.loads(PATH.read_text("utf-8")))


@lru_cache(maxsize=1)
def regular() -> Weights:
    """It keeps no unit fresh for opportunity fire, and never passes in order to wait."""
    return tuned()._replace(reserve=0, reserve_against_armour=0, enemy_pace=0)


@lru_cache(maxsize=1)
def recruit() -> Weights:
    """It goes straight for its goals, heeds no danger, and is shy of assaults."""
    return regular()._replace(
        troop_danger=0,
        armour_danger=0,
        troop_fire=0,
        armour_fire=0,
        crowding=0,
        crowding_under_shells=0,
        screening=0,
        gathering=0,
        urgent_danger=0,
        patience=inf,
        smoke=inf,
        assault_risk=3 * tuned().assault_risk,
    )
