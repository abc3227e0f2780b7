"""The play aid, from the scenario's own charts and values."""

from fractions import Fraction

from sangar.games.afrika_korps.game import AfrikaKorps
from sangar.games.afrika_korps.rules import air_strikes, salt_marsh, stacking
from sangar.games.afrika_korps.rules.charts import POINT, Chart, Charts
from sangar.games.afrika_korps.rules.pieces import MOBILITIES
from sangar.games.afrika_korps.rules.scenario import Scenario
from sangar.games.afrika_korps.rules.terrain import SURCHARGES
from sangar.i18n import Wording, catalogue
from sangar.interfaces.printing import Block, Columns, DataTable, Handout, Paragraphs, turn_track


def play_aid(game: AfrikaKorps, words: Wording) -> list[Handout]:
    scenario = game.scenario
    charts = _in_play(scenario)
    values = {key.replace("-", "_"): value for key, value in scenario.charts.values.items()} | {
        "stacking": stacking.MOST,
        "wrecks_on": salt_marsh.WRECKS_ON,
        "partial": salt_marsh.PARTIAL,
        "smoke_rounds": scenario.rules.smoke_rounds,
        "anti_aircraft_range": air_strikes.ANTI_AIRCRAFT_RANGE,
        "spoils_aim_on": air_strikes.SPOILS_AIM_ON,
        "drives_off_on": air_strikes.DRIVES_OFF_ON,
    }

    def text(topic: str, *more: str) -> list[str]:
        return [words(f"print.ak.aid.{topic}", **values), *more]

    def title(topic: str) -> str:
        return words(f"print.ak.topic.{topic}")

    def prose(topic: str, *more: str) -> Paragraphs:
        return Paragraphs(title(topic), text(topic, *more))

    def combat(topic: str, chart: Chart, kind: str) -> list[Block]:
        shifts = words("print.ak.shifts", shifts=_modifiers(charts, kind, words))
        return [_chart(title(topic), chart, words), Paragraphs("", text(topic, shifts))]

    left = [
        prose("turn"),
        prose("command"),
        _costs(title("movement"), charts, words),
        Paragraphs("", text("movement")),
        *combat("direct-fire", charts.direct_fire, "direct"),
        prose("anti-tank", _modifiers(charts, "anti-tank", words) + "."),
        prose("opportunity-fire"),
        *([prose("smoke")] if scenario.rules.smoke else []),
        *([prose("air-strikes")] if any(side.air for side in scenario.sides.values()) else []),
    ]
    right = [
        *combat("bombardment", charts.bombardment, "bombardment"),
        *combat("assault", charts.assault, "assault"),
        prose("sight"),
        *([prose("towns")] if scenario.ground.towns else []),
        *([prose("fog")] if scenario.rules.fog_of_war else []),
        prose("results"),
        prose("morale"),
        *([prose("surrender")] if scenario.rules.surrender else []),
    ]
    turns = turn_track(scenario.turns, words)
    blocks: list[Block] = [Columns(left, right), turns]
    return [Handout(words("print.part.aid"), words("ak.title"), blocks, one_page=True)]


def _in_play(scenario: Scenario) -> Charts:
    """The charts, without the rows for ground and weather that the scenario does not have."""
    present = {"town": bool(scenario.ground.towns), "sandstorm": scenario.has_sandstorms}
    charts, absent = scenario.charts, tuple(kind for kind, found in present.items() if not found)
    return charts._replace(
        costs={row: costs for row, costs in charts.costs.items() if row not in absent},
        values={key: value for key, value in charts.values.items() if not key.endswith(absent)},
    )


def _chart(title: str, chart: Chart, words: Wording) -> DataTable:
    rows = [
        [str(roll), *("–" if result == "-" else result for result in results)]
        for roll, results in sorted(chart.rows.items())
    ]
    header = [words("print.dice", dice=chart.dice), *map(str, chart.columns)]
    return DataTable(title, header, rows, centred=True)


def _modifiers(charts: Charts, kind: str, words: Wording) -> str:
    reasons = [key.removeprefix(f"{kind}-") for key in charts.values if key.startswith(f"{kind}-")]
    named = {reason: f"ak.modifier.{reason}" in catalogue() for reason in reasons}
    modifiers = charts.modifiers(kind, named)
    return "; ".join(words.say(modifier.message()) for modifier in modifiers)


def _costs(title: str, charts: Charts, words: Wording) -> DataTable:
    rows = [
        [
            words("print.ak.clear" if terrain == "clear" else f"ak.terrain.{terrain}"),
            *(
                "+" * (terrain in SURCHARGES) + str(Fraction(costs[mobility], POINT))
                for mobility in MOBILITIES
            ),
        ]
        for terrain, costs in charts.costs.items()
    ]
    header = [words("ak.column.terrain"), *(words(f"ak.mobility.{id}") for id in MOBILITIES)]
    return DataTable(title, header, rows, centred=True)
