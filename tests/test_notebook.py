"""A match shows itself in a notebook."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

import sangar

SCENARIOS = Path(__file__).parent / "conformance" / "scenarios"


def played(game, orders):
    match, bot = sangar.start(SCENARIOS / f"{game}.toml", seed=3), sangar.bot("random")
    for _ in range(orders):
        if match.to_act is None:
            break
        match.order(bot.choose(match))
    return match


def symbols_used(match):
    elements = list(ElementTree.fromstring(match._repr_svg_()).iter())
    used = [element.get("href")[1:] for element in elements if element.get("href")]
    assert set(used) <= {element.get("id") for element in elements}
    return used


@pytest.mark.parametrize("orders", [0, 40, 10_000])
def test_the_desert_shows_each_counter_and_each_hex_of_wire(orders):
    match = played("afrika-korps", orders)
    summary, used = match.summary(), symbols_used(match)
    standing = [p for p in summary["pieces"].values() if p["at"] and not p["aboard"]]
    assert sum(symbol.startswith("face-") for symbol in used) == len(standing)
    assert used.count("mark-disrupted") == sum(p["state"] == "disrupted" for p in standing)
    assert used.count("wire-hub") == len(summary["wire"])


@pytest.mark.parametrize("orders", [0, 40, 10_000])
def test_the_table_shows_each_figure_where_it_stands(orders):
    match = played("over-the-top", orders)
    assert "figure-0-rifleman" in symbols_used(match) or orders
    drawn = re.findall(r'translate\((\d+) (\d+)\)[^<]*<use href="#figure', match._repr_svg_())
    figures = [figure for unit in match.summary()["units"].values() for figure in unit["figures"]]
    assert sorted([int(x) / 10, int(y) / 10] for x, y in drawn) == sorted(figures)
