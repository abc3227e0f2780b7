from tests.games.over_the_top.bots.play import FARM, play_phase, rifles
from tests.games.over_the_top.rules.battle import battle, unit


def test_it_splits_its_fire_rather_than_waste_it_on_one_man():
    north = [rifles("a", 90, 30, type="veterans", teams=["machine-gun", "artillery"])]
    south = [unit("last-man", (85, 62), type="support"), rifles("b", 120, 70)]
    game = battle("shooting", north=north, south=south, objectives=[FARM], turns=3)
    game.match.add_dice([1] * 30)
    fired = play_phase(game, "recruit").fired
    assert {volley.target for volley in fired} == {"last-man", "b"}
    assert sum(len(volley.figures) for volley in fired) == 10
