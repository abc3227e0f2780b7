"""How a campaign's results choose its battles and its ending, and the faults in those links."""

from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from graphlib import CycleError, TopologicalSorter

from sangar.campaigns.schema import END, BattleEntry, CampaignFile, EndingEntry, UnitEntry
from sangar.core import Fault, Message
from sangar.core.victory import DRAW
from sangar.files.document import key_path
from sangar.files.faults import raise_any
from sangar.files.user_text import hint, quoted


class Route:
    """The links between a campaign's battles. Only `check` may be called on faulty ones."""

    def __init__(self, file: CampaignFile) -> None:
        self.file = file
        self.battles = {battle.id: battle for battle in file.battles}
        self.first = file.battles[0]
        self.results = (*file.sides, DRAW)

    def after(self, battle: BattleEntry, result: str, level: str | None = None) -> str:
        """The id of the next battle, or `END`."""
        if isinstance(battle.next, str):
            return battle.next
        return battle.next.get(f"{result}-{level}") or battle.next[result]

    def exits(self, battle: BattleEntry) -> list[str]:
        """The battles that can come straight after this one."""
        return [id for id in dict.fromkeys(_targets(battle).values()) if id != END]

    @cached_property
    def in_order(self) -> list[BattleEntry]:
        """Every battle, each after all that can lead to it."""
        earlier = {
            id: [other.id for other in self.file.battles if id in self.exits(other)]
            for id in self.battles
        }
        return [self.battles[id] for id in TopologicalSorter(earlier).static_order()]

    @cached_property
    def onward(self) -> Mapping[str, frozenset[str]]:
        """For each battle: itself, and all that can follow it."""
        found: dict[str, frozenset[str]] = {}
        for battle in reversed(self.in_order):
            found[battle.id] = frozenset([battle.id]).union(
                *map(found.__getitem__, self.exits(battle))
            )
        return found

    @cached_property
    def lengths(self) -> tuple[int, int]:
        """The fewest and the most battles that are fought."""
        left: dict[str, set[int]] = {END: {0}}
        for battle in reversed(self.in_order):
            left[battle.id] = {n + 1 for id in _targets(battle).values() for n in left[id]}
        return min(left[self.first.id]), max(left[self.first.id])

    def is_present(self, unit: UnitEntry, battle: str) -> bool:
        """Whether the unit has joined its force by that battle, and has not left."""
        joined = unit.joins is None or battle in self.onward[unit.joins]
        last = unit.leaves_after
        return joined and not (last and battle != last and battle in self.onward[last])

    def winner(self, lead: int) -> str:
        """`lead` is the first side's campaign points less the second's."""
        first, second = self.file.sides
        return first if lead > 0 else second if lead < 0 else DRAW

    def ending(self, lead: int, last: str) -> EndingEntry | None:
        """The first ending that fits."""
        return next(
            (
                ending
                for ending in self.file.endings
                if ending.winner == self.winner(lead)
                and abs(lead) >= ending.lead
                and ending.after in (None, last)
            ),
            None,
        )

    def finishes(self, battle: str, lead: int = 0) -> set[tuple[int, str]]:
        """Each lead and last battle with which the campaign can end, from before that battle."""
        first, second = self.file.sides
        leads: dict[str, set[int]] = {battle: {lead}}
        found = set()
        for each in self.in_order:
            for result, change in ((first, each.points), (second, -each.points), (DRAW, 0)):
                for level in ("minor", "major"):
                    now = {before + change for before in leads.get(each.id, ())}
                    if (target := self.after(each, result, level)) == END:
                        found |= {(final, each.id) for final in now}
                    else:
                        leads.setdefault(target, set()).update(now)
        return found

    def check(self, name: str) -> None:
        """Each stage needs the one before it to have found nothing."""
        for stage in (self._bad_references, self._loops, self._unreachable, self._bad_endings):
            raise_any(name, stage())

    def _bad_references(self) -> Iterator[Fault]:
        file = self.file
        for id in file.sides.keys() & {DRAW, END}:
            yield _fault(("sides", id), "campaign.file.reserved", word=id)
        yield from _repeated(("battles",), [battle.id for battle in file.battles])
        for n, battle in enumerate(file.battles):
            yield from self._bad_keys(n, battle)
        for side, entry in file.sides.items():
            yield from _repeated(("sides", side, "units"), [unit.id for unit in entry.units])
            for n, unit in enumerate(entry.units):
                for key, named in (("joins", unit.joins), ("leaves_after", unit.leaves_after)):
                    yield from _unknown(("sides", side, "units", n, key), named, self.battles)
        for n, ending in enumerate(file.endings):
            yield from _unknown(("endings", n, "winner"), ending.winner, self.results)
            yield from _unknown(("endings", n, "after"), ending.after, self.battles)

    def _bad_keys(self, n: int, battle: BattleEntry) -> Iterator[Fault]:
        sides = self.file.sides
        if battle.id == END:
            yield _fault(("battles", n, "id"), "campaign.file.reserved", word=END)
        outcomes = (*self.results, *(f"{side}-major" for side in sides))
        tables: list[tuple[str, Collection[str], Collection[str]]] = [
            ("sides", battle.sides, sides),
            ("places", battle.places, sides),
            ("after", battle.after, self.results),
            ("next", () if isinstance(battle.next, str) else battle.next, outcomes),
        ]
        for key, table, known in tables:
            for word in table:
                yield from _unknown(("battles", n, key, word), word, known)
        if not isinstance(battle.next, str) and battle.next.keys() <= set(outcomes):
            for result in (result for result in self.results if result not in battle.next):
                yield _fault(("battles", n, "next"), "campaign.file.no-outcome", result=result)
        for outcome, target in _targets(battle).items():
            keys = ("battles", n, "next", outcome) if outcome else ("battles", n, "next")
            yield from _unknown(keys, target, [*self.battles, END])

    def _loops(self) -> Iterator[Fault]:
        try:
            _ = self.in_order
        except CycleError as error:
            loop = error.args[1]
            n = max(map(list(self.battles).index, loop))
            yield _fault(("battles", n, "next"), "campaign.file.loop", loop=" → ".join(loop))

    def _unreachable(self) -> Iterator[Fault]:
        for n, id in enumerate(self.battles):
            if id not in self.onward[self.first.id]:
                yield _fault(
                    ("battles", n), "campaign.file.unreachable", id=id, first=self.first.id
                )
        for side, entry in self.file.sides.items():
            for n, unit in enumerate(entry.units):
                if not any(self.is_present(unit, id) for id in self.battles):
                    yield _fault(
                        ("sides", side, "units", n, "leaves_after"), "campaign.file.never-there"
                    )

    def _bad_endings(self) -> Iterator[Fault]:
        told, untold = set[int](), dict[str, tuple[int, str]]()
        for lead, last in sorted(self.finishes(self.first.id), key=lambda end: (abs(end[0]), end)):
            if ending := self.ending(lead, last):
                told.add(id(ending))
            else:
                untold.setdefault(self.winner(lead), (abs(lead), last))
        for winner, (lead, last) in untold.items():
            code = "campaign.file.no-draw" if winner == DRAW else "campaign.file.no-ending"
            yield _fault(("endings",), code, winner=winner, lead=lead, last=last)
        for n, ending in enumerate(self.file.endings):
            if id(ending) not in told:
                yield _fault(("endings", n), "campaign.file.unused-ending")


def _targets(battle: BattleEntry) -> Mapping[str, str]:
    return {"": battle.next} if isinstance(battle.next, str) else battle.next


def _fault(keys: tuple[str | int, ...], code: str, /, **params: object) -> Fault:
    return Fault(key_path(keys), Message(code, params))


def _unknown(
    keys: tuple[str | int, ...], word: str | None, known: Collection[str]
) -> Iterator[Fault]:
    if word is not None and word not in known:
        yield _fault(keys, "file.unknown-value", word=quoted(word), hint=hint(word, known))


def _repeated(keys: tuple[str, ...], ids: list[str]) -> Iterator[Fault]:
    folded = [id.casefold() for id in ids]
    for n, id in enumerate(ids):
        if folded[n] in folded[:n]:
            yield _fault((*keys, n, "id"), "campaign.file.twice", id=id)
