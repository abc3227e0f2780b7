"""The list of victory conditions, and the card of one."""

from sangar.games.over_the_top.editor.picture import ParsedDraft
from sangar.games.over_the_top.files.schema import ConditionEntry
from sangar.games.over_the_top.rules.edges import OPPOSITE
from sangar.games.over_the_top.views.conditions import place_name, victory_text
from sangar.interfaces.editor import victory
from sangar.interfaces.editor import widgets as w
from sangar.interfaces.editor.edits import Keys


def conditions_and_levels(draft: ParsedDraft) -> list[w.Widget]:
    scenario, words, sides = draft.scenario, draft.words, draft.names["side"]
    asks = {"holds": [1]} if scenario.objectives else {"inflicts": 10}
    first = {"side": next(iter(sides)), **asks}
    return [
        *victory.condition_list(victory_text(scenario, words), sides, first),
        *victory.level_fields(draft.data, sides, words),
    ]


def condition_card(draft: ParsedDraft, keys: Keys) -> list[w.Widget]:
    scenario, words = draft.scenario, draft.words
    form = w.Form(draft.data, keys, ConditionEntry, words)
    places = {
        n + 1: w.capitalised(place_name(scenario, n, words))
        for n in range(len(scenario.objectives))
    }
    types = {id: words.text(type.name) for id, type in scenario.types.units.items()}

    def own(kind: w.FieldKind, key: str, options: w.Options | None = None) -> w.Field:
        return form(kind, key, label=words(f"workshop.ott.victory.{key}"), options=options)

    return victory.condition_card(
        form,
        draft.names["side"],
        holds=[own("choices", "holds", places)],
        clear=[own("choices", "clear", places), own("number", "within")],
        losses=[
            own("number", "exits"),
            own("choice", "edge", {None: "—"} | w.options_for(words, "ott.edge", OPPOSITE)),
            form("choices", "kinds", options=types),
            w.note(words("workshop.ott.victory.about-losses")),
        ],
    )
