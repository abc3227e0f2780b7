"""`sangar scenarios`."""

import typer

from sangar import campaigns, catalog
from sangar.cli.options import AsJson, Lang
from sangar.cli.terminal import Terminal
from sangar.core import JsonObject
from sangar.interfaces.views import TextTable


def scenarios(ctx: typer.Context, as_json: AsJson = False, lang: Lang = None) -> None:
    terminal: Terminal = ctx.obj
    words = terminal.words
    found: list[JsonObject] = [
        {
            "id": scenario.id,
            "game": scenario.game,
            "title": words.text(scenario.title),
            "briefing": words.text(scenario.briefing),
            "minutes": scenario.minutes,
            "sides": list(catalog.find_scenario(scenario.id).data["sides"]),
        }
        for scenario in catalog.scenarios()
    ]
    if as_json:
        terminal.json(found)
        return
    columns = ("id", "name", "game", "sides", "minutes")
    header = [words(f"cli.scenarios.{column}") for column in columns]
    rows = [
        [row["id"], row["title"], row["game"], ", ".join(row["sides"]), str(row["minutes"] or "")]
        for row in found
    ]
    terminal.table(TextTable(words("cli.scenarios.title"), header, rows))
    rows = [
        [id, words.text(data["title"]), data["game"], ", ".join(data["sides"])]
        for id, document in campaigns.built_in().items()
        for data in [document.data]
    ]
    terminal.table(TextTable(words("campaign.heading.campaigns"), header[:-1], rows))
    terminal.say()
    terminal.say(words("cli.scenarios.hint", id=found[0]["id"], side=found[0]["sides"][-1]))
