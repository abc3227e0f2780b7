"""The bombardments on offer, the preview of a call, and warnings of templates."""

from collections.abc import Sequence

from sangar.core import Match, Message
from sangar.games.over_the_top import notation
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.bombardment import (
    HITS_ON,
    Shelling,
    callable_kinds,
    described,
    plan_call,
    shelling_of,
    shellings,
    strikes,
)
from sangar.games.over_the_top.rules.markers import Template, bombardments_left, has_wire
from sangar.games.over_the_top.rules.measuring import Point
from sangar.games.over_the_top.rules.orders import CallOrder
from sangar.games.over_the_top.rules.state import State
from sangar.games.over_the_top.summary import template_summary
from sangar.games.over_the_top.views.attacks import losses_chart
from sangar.games.over_the_top.views.payloads import AboutCall, CallPreview, Decision
from sangar.i18n import Wording
from sangar.interfaces.payloads import note


def call(match: Match[State], about: AboutCall, words: Wording) -> CallPreview:
    state, kind = match.state, notation.bombardment_named(about.kind)
    plan = plan_call(state, kind, about.at)
    template, under = plan.template, shellings(state, plan.template)
    notes = [*plan.notes(), *map(shelling_note, under)]
    if kind.cuts_wire and has_wire(state.ground, template.box):
        notes.append(Message("ott.bombardment.cuts-wire", {}, "bombardments"))
    if kind.dice and not under:
        notes.append(Message("ott.bombardment.nobody-under", {}, "bombardments"))
    preview: CallPreview = {
        "title": words(f"ott.bombardment.name.{kind.id}").capitalize(),
        "side": state.side,
        "notes": [note(message, words) for message in notes],
        "charts": [
            losses_chart("ott.bombardment.losses", shelling.odds(), words, unit=shelling.unit.id)
            for shelling in under
        ],
        "orders": [notation.write(CallOrder(kind, about.at))],
        "confirm": words("ott.bombardment.confirm"),
        "templates": [
            template_summary(template.later(n)) for n in range(kind.lasts if kind.creeps else 1)
        ],
    }
    if own := [shelling.unit.id for shelling in under if shelling.unit.side == state.side]:
        warning = Message("ott.bombardment.own-units", {"units": own}, "bombardments")
        preview["why"] = note(warning, words)
    return preview


def shelling_note(shelling: Shelling) -> Message:
    params = {"unit": shelling.unit.id, "dice": shelling.dice, "need": HITS_ON}
    if not shelling.hits_lost:
        return Message("ott.note.attacks", params, "bombardments")
    params["lost"] = shelling.hits_lost
    return Message("ott.bombardment.protected", params, "bombardments")


def template_facts(state: State, at: Point) -> list[Message]:
    """What the templates over a point do."""
    over = (template for template in state.markers.templates if template.box.select([at]))
    return [fact for template in over for fact in (_how_long(template), described(template.kind))]


def _how_long(template: Template) -> Message:
    params = {"side": template.side, "kind": template.kind.id, "left": template.turns_left}
    return Message("ott.bombardment.on-the-table", params, "bombardments")


def move_warnings(state: State, units: Sequence[Unit]) -> list[Message]:
    """The templates that will strike these units if they stand there when their movement ends."""
    return [
        Message(
            "ott.bombardment.will-strike", {"unit": unit.id, "kind": laid.kind.id}, "bombardments"
        )
        for unit in units
        for laid in state.markers.templates
        if state.phase == "movement"
        and strikes(laid, unit.side, unit)
        and (shelling := shelling_of(state, laid, unit))
        and shelling.dice > shelling.hits_lost
    ]


def with_offers(asked: Decision, state: State, words: Wording) -> Decision:
    """The decision, with the bombardments that can be called now."""
    if not (kinds := list(callable_kinds(state))):
        return asked
    left = bombardments_left(state.scenario, state.markers, state.side)
    asked["bombardments"] = [
        {
            "id": kind.id,
            "label": words("ott.bombardment.offer", kind=kind.id, left=left[kind.id]).capitalize(),
            "detail": words.say(described(kind)),
        }
        for kind in kinds
    ]
    code = "ott.bombardment.prompt" if asked["ready"] else "ott.bombardment.only-prompt"
    asked["prompt"] = words(code, prompt=asked["prompt"])
    if any(kind.first_turn_only for kind in kinds):
        warnings = words("ott.bombardment.last-chance"), asked["end"]["warning"]
        asked["end"]["warning"] = " ".join(filter(None, warnings))
    return asked
