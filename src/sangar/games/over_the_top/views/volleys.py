"""The best volleys of several units, proposed together."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from sangar.core import Match, Message, odds
from sangar.games.over_the_top import notation
from sangar.games.over_the_top.legal_orders import harmful_volleys
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.fog_of_war import is_concealed
from sangar.games.over_the_top.rules.measuring import centre
from sangar.games.over_the_top.rules.orders import ShootOrder
from sangar.games.over_the_top.rules.shooting import Volley
from sangar.games.over_the_top.rules.state import Fired, State, require_fit
from sangar.games.over_the_top.views.attacks import pairing
from sangar.games.over_the_top.views.payloads import AboutVolleys, ProposedVolley, VolleysPreview
from sangar.i18n import Wording
from sangar.interfaces.payloads import note


def best_volleys(match: Match[State], about: AboutVolleys, words: Wording) -> VolleysPreview:
    state = match.state
    units = [notation.unit_named(state, id) for id in dict.fromkeys(about.units)]
    for unit in units:
        require_fit(state, unit)
    hidden = [u.id for u in units if state.scenario.rules.fog_of_war and is_concealed(state, u)]
    holding = hidden if about.holding is None else about.holding
    firing = list(_allotted(state, [unit for unit in units if unit.id not in holding]))
    unfired = [
        volley for unit in units if unit.id in holding for volley in _allotted(state, [unit])
    ]
    ids = [unit.id for unit in units]
    preview: VolleysPreview = {
        "title": words("ott.volleys.title"),
        "side": state.side,
        "notes": [note(message, words) for message in _notes(firing, hidden)],
        "volleys": [
            _proposed(volley, words, on=volley.unit.id not in holding)
            for volley in sorted([*firing, *unfired], key=lambda each: ids.index(each.unit.id))
        ],
    }
    if firing:
        preview["lead"] = {
            "figure": words.number(_kills(firing)),
            "text": words("ott.volleys.kills"),
        }
        preview["orders"] = [notation.write(ShootOrder(v.unit.id, v.target.id)) for v in firing]
        preview["confirm"] = words("ott.volleys.fire", count=len(firing))
    return preview


def _allotted(state: State, units: Sequence[Unit]) -> Iterator[Volley]:
    """Each unit fires where it expects to destroy most points, allowing for those before it.

    Figures that cannot reach that target then fire at another.
    """
    state, expected = state.draft(), defaultdict[str, Fraction](Fraction)
    for unit in units:
        while found := list(harmful_volleys(state, unit)):
            best = max(found, key=lambda volley: _worth(volley, expected))
            expected[best.target.id] += odds.mean(best.odds())
            state.fired += (Fired(unit.id, best.target.id, best.figures),)
            yield best


def _worth(volley: Volley, expected: Mapping[str, Fraction]) -> tuple[Fraction, Fraction]:
    target, kills = volley.target, odds.mean(volley.odds())
    left = max(target.strength - expected.get(target.id, 0), 0)
    return min(kills, Fraction(left)) * target.bought.points / target.bought.type.size, kills


def _kills(volleys: Sequence[Volley]) -> Fraction:
    """On average. A target cannot lose more figures than it has."""
    losses: dict[str, odds.Counts] = {}
    for volley in volleys:
        after = defaultdict[int, Fraction](Fraction)
        for before, chance in losses.get(volley.target.id, {0: Fraction(1)}).items():
            for kills, further in volley.odds().items():
                after[min(before + kills, volley.target.strength)] += chance * further
        losses[volley.target.id] = after
    return sum(map(odds.mean, losses.values()), Fraction())


def _notes(firing: Sequence[Volley], hidden: Sequence[str]) -> Iterator[Message]:
    if hidden:
        yield Message("ott.volleys.concealed", {"units": hidden}, "fog-of-war")
    if once := [
        shot.weapon.id for volley in firing for shot in volley.shots if shot.weapon.one_use
    ]:
        yield Message("ott.note.one-use", {"weapons": [*dict.fromkeys(once)]}, "traits")
    yield Message("ott.volleys.how", {}, "shooting")


def _proposed(volley: Volley, words: Wording, *, on: bool) -> ProposedVolley:
    unit, target = volley.unit, volley.target
    return {
        "unit": unit.id,
        "target": target.id,
        "label": f"{words.percent(volley.effect())} · {pairing(unit, target, words)}",
        "line": (centre(unit.figures), centre(target.figures)),
        "on": on,
    }
