from pathlib import Path

BARGAIN = """
game = "over-the-top"
sides = { British = {}, german = {} }
types.mob = { points = 20, size = 10, weapon = "rifle" }
"""


def test_only_a_veteran_buys_its_own_army(sangar):
    Path("bargain.toml").write_text(BARGAIN)

    def buyers_of_the_bargain(bot):
        summary = sangar(f"play bargain.toml --bot {bot} --seed 1 --json").json
        return {unit["side"] for unit in summary["units"].values() if unit["type"] == "mob"}

    assert buyers_of_the_bargain("british=veteran") == {"British"}
    assert buyers_of_the_bargain("british=regular") == set()
