from random import Random

from shapely import Point, Polygon

from sangar.games.over_the_top.rules.sight import Sight
from sangar.games.over_the_top.views.overlays import areas_in_view
from tests.games.over_the_top.rules.battle import area, battle, line
from tests.games.over_the_top.views.queries import ask


def test_a_line_names_what_blocks_it():
    game = battle(terrain=[area("dense-wood", 30, 40, 80, 50)], rules={"visibility": 40})
    ends = [(500, 600), (500, 450), (1500, 300)]
    assert [ask(game, "line", ends=[(500, 300), end])["blocked"] for end in ends] == [
        "hidden by the dense wood",
        None,
        "too far to see",
    ]


def test_the_sight_overlay_agrees_with_the_rule():
    woods = [area("dense-wood", 40, 40, 70, 60), line("building", (100, 30), (120, 70))]
    scenario, random = battle(terrain=woods).match.game.scenario, Random(1)
    verdicts = set()
    for eye in [(200, 200), (500, 500), (900, 1100)]:
        seen = Polygon(*areas_in_view(scenario, eye, None))
        for _ in range(300):
            spot = random.randrange(1800), random.randrange(1200)
            if seen.boundary.distance(Point(spot)) > 15:
                verdict = Sight(scenario, [eye, spot]).sees(eye, spot)
                assert seen.contains(Point(spot)) == verdict
                verdicts.add(verdict)
    assert verdicts == {True, False}
