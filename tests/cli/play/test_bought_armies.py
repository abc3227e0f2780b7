from collections import Counter
from pathlib import Path

BARGAIN = """
game = "over-the-top"
sides = { British = {}, german = {} }
types.mob = { points = 20, size = 10, weapon = "rifle" }
"""


def test_only_a_veteran_buys_its_own_army(sangar):
    Path("bargain.toml").write_text(BARGAIN)

    def bargains_bought(bot):
        summary = sangar(f"play bargain.toml --bot {bot} --seed 1 --json").json
        return Counter(unit["side"] for unit in summary["units"].values() if unit["type"] == "mob")

    ready_made, bought = bargains_bought("british=regular"), bargains_bought("british=veteran")
    assert ready_made["British"] == ready_made["german"] == bought["german"]
    assert bought["British"] > 2 * ready_made["British"]
