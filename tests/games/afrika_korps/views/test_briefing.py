from sangar import catalog
from sangar.games.afrika_korps import views
from sangar.i18n import Wording
from tests.games.afrika_korps.views.queries import activated


def test_the_report_sets_attacks_against_what_was_to_be_expected():
    game = activated(axis=["z italian INF 0507"])
    misses = game.preview("fire 0507 with a").odds["-"]
    game.play("fire 0507 with a @ 11", "concede")
    words = catalog.wording_for(game.match.game, Wording("en"))
    rows = {label: cells for label, *cells in views.report(game.match, words).rows}
    assert rows["Attacks with a result (expected)"] == [f"0 ({float(1 - misses):.1f})", "0 (0)"]
