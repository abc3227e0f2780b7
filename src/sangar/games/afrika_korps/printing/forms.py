"""What the calculator asks about each kind of attack."""

from collections.abc import Callable, Iterator
from typing import TypeAlias

from sangar.games.afrika_korps.files import unit_list
from sangar.games.afrika_korps.printing.skirmish import ATTACKER, DEFENDER, FURTHEST, SLOTS
from sangar.games.afrika_korps.rules.bombardment import MOST_BATTERIES
from sangar.games.afrika_korps.rules.pieces import MORALE_STATES, NATIONS, UnitType
from sangar.games.afrika_korps.views.text import type_name
from sangar.i18n import Wording
from sangar.interfaces.printing import Field, Option, numbers

Form: TypeAlias = dict[str, list[Field]]
STRONGEST_BATTERY = 30
BEST_BONUS = 6


def direct_fire(words: Wording) -> Form:
    firers = _units(words, ATTACKER, "british/HMG", lambda type: bool(type.direct.full))
    ticks = _ticks(words, "direct-fire", "wadi", "higher", "night", "opportunity")
    return {
        words("odds.firers"): [*firers, *_leader(words, ATTACKER, "fire")],
        words("odds.target"): _target(words),
        words("odds.ground"): [_range(words, "direct-fire"), _position(words), *ticks],
    }


def bombardment(words: Wording) -> Form:
    guns = _units(words, ATTACKER, "british/25-pdr", lambda type: bool(type.bombard.full))
    spotted = _ticks(words, "bombardment", "spotted")
    return {
        words("odds.firers"): [*guns, *spotted],
        words("odds.target"): [*_target(words), _position(words)],
    }


def barrage(words: Wording) -> Form:
    strengths = numbers(1, STRONGEST_BATTERY)
    batteries = [
        Field(
            f"battery{n}",
            words("odds.ak.battery", number=n),
            strengths if n == 1 else [Option("", words("odds.none")), *strengths],
            "16" if n == 1 else "",
            "bombardment",
        )
        for n in range(1, MOST_BATTERIES + 1)
    ]
    return {
        words("odds.firers"): batteries,
        words("odds.target"): [*_target(words), _position(words)],
    }


def anti_tank(words: Wording) -> Form:
    gun = _units(words, ATTACKER, "british/2-pdr", lambda type: bool(type.anti_tank.full), 1)
    target = _units(words, DEFENDER, "italian/M13/40", lambda type: type.armour is not None, 1)
    ticks = _ticks(words, "anti-tank", "wadi", "higher", "night", "opportunity", "crossfire")
    return {
        words("odds.firers"): gun,
        words("odds.target"): target[:1],
        words("odds.ground"): [_range(words, "anti-tank"), *ticks],
    }


def assault(words: Wording) -> Form:
    attackers = _units(words, ATTACKER, "australian/INF", lambda type: type.kind != "gun")
    leader = _leader(words, ATTACKER, "fire", "rally", morale="9")
    inside = Field("inside", words("odds.ak.inside"), rule="assault")
    return {
        words("odds.attackers"): [*attackers, _morale(words, ATTACKER), *leader],
        words("odds.defenders"): _target(words, "fire"),
        words("odds.ground"): [
            _position(words),
            *_ticks(words, "assault", "wadi", "higher"),
            inside,
        ],
    }


def surrender(words: Wording) -> Form:
    captors = [Option(id, words(f"odds.ak.captor.{id}")) for id in ("tank", "foot")]
    units = _units(words, DEFENDER, "italian/INF", side="axis")
    return {
        words("odds.attackers"): [
            Field("captor", words("odds.ak.asked-by"), captors, "tank", "surrender")
        ],
        words("odds.defenders"): [
            *units,
            _morale(words, DEFENDER),
            *_leader(words, DEFENDER, "rally"),
        ],
    }


def morale(words: Wording) -> Form:
    checks = [Option(str(n), words(f"ak.result.{id}")) for n, id in enumerate(("M", "M1", "M2"))]
    states = [Option(state, words(f"ak.state.{state}")) for state in MORALE_STATES]
    rally = words("ak.modifier.rally")
    return {
        words("odds.unit"): [
            Field("check", words("odds.ak.check"), checks, "0", "results"),
            _morale(words, DEFENDER),
            Field(f"{DEFENDER}1-state", words("ak.column.state"), states, "good", "morale"),
            Field(f"{DEFENDER}-rally", rally, numbers(0, BEST_BONUS), "0", "morale"),
        ]
    }


def _target(words: Wording, *bonuses: str) -> list[Field]:
    return [
        *_units(words, DEFENDER, "italian/INF"),
        _morale(words, DEFENDER),
        *_leader(words, DEFENDER, *bonuses, "rally"),
    ]


def _units(
    words: Wording,
    prefix: str,
    first: str,
    able: Callable[[UnitType], bool] = lambda type: True,
    most: int = len(SLOTS),
    side: str | None = None,
) -> list[Field]:
    types = [
        Option(
            f"{nation}/{entry.type.id}",
            words("odds.ak.type", type=type_name(entry.type, words), nation=nation),
            words(f"ak.nation.{nation}"),
        )
        for (nation, _), entry in unit_list.built_in().items()
        if able(entry.type) and side in (None, NATIONS[nation].side)
    ]
    states, fields = list(_states(words)), []
    for slot in SLOTS[:most]:
        key, label = f"{prefix}{slot}", words("odds.ak.unit", number=slot)
        if slot == 1:
            fields.append(Field(key, label, types, first))
        else:
            fields.append(Field(key, label, [Option("", words("odds.none")), *types]))
        fields.append(Field(f"{key}-state", words("ak.column.state"), states, "good", needs=key))
    return fields


def _states(words: Wording) -> Iterator[Option]:
    for state in MORALE_STATES:
        name = words(f"ak.state.{state}")
        yield Option(state, name)
        yield Option(f"{state}-reduced", f"½ {name}")


def _morale(words: Wording, prefix: str) -> Field:
    return Field(f"{prefix}-morale", words("print.ak.column.morale"), numbers(2, 12), "8", "morale")


def _leader(words: Wording, prefix: str, *bonuses: str, morale: str = "") -> list[Field]:
    key = f"{prefix}-leader"
    leaders = [Option(str(n), words("ak.card.morale", morale=n)) for n in range(2, 13)]
    options = [Option("", words("odds.none")), *leaders]
    return [
        Field(key, words("ak.modifier.leader"), options, morale, "command"),
        *(
            Field(
                f"{prefix}-{id}",
                words(f"print.ak.column.{id}"),
                numbers(0, BEST_BONUS),
                "0",
                needs=key,
            )
            for id in bonuses
        ),
    ]


def _range(words: Wording, rule: str) -> Field:
    return Field("range", words("odds.ak.range"), numbers(1, FURTHEST), "2", rule)


def _position(words: Wording) -> Field:
    held = [Option(id, words(f"ak.modifier.{id}")) for id in ("dug-in", "entrenched")]
    options = [Option("", words("odds.in-the-open")), *held]
    return Field("position", words("odds.ak.position"), options, "", "positions")


def _ticks(words: Wording, rule: str, *reasons: str) -> list[Field]:
    return [Field(reason, words(f"ak.modifier.{reason}"), rule=rule) for reason in reasons]
