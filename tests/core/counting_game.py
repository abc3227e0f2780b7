"""The least game that the core can referee, so that its tests depend on no real one.

A side may `add` one to the total twice, `roll` a die to add its face, and go on with `next`
through three phases, after which the other side plays. Reaching 30 wins.
"""

from dataclasses import asdict, dataclass, replace

from sangar.core import Dice, Match, Order, Plan, Refusal
from sangar.core.patches import difference

PHASES = 3


@dataclass
class State:
    side: str = "red"
    phase: int = 0
    left: int = 2
    total: int = 0


@dataclass
class Word(Order, Plan):
    word: str

    def plan(self, state):
        if self not in CountingGame().suggestions(state):
            raise Refusal("notation", "match.outcome", outcome=self.word)
        return self

    def execute(self, state, context):
        if self.word != "next":
            state.left -= 1
            state.total += 1 if self.word == "add" else context.roll(1, "die").total
        elif state.phase < PHASES - 1:
            state.phase, state.left = state.phase + 1, 0
        else:
            state.side, state.phase, state.left = "blue" if state.side == "red" else "red", 0, 2
        context.emit("tally", self.word, total=state.total)


class CountingGame:
    id, revision, sides, document = "tally", 1, ("red", "blue"), None
    fog = None
    draft = staticmethod(replace)
    summary = write_state = staticmethod(asdict)

    def changes(self, before, after):
        return difference(asdict(before), asdict(after))

    def begin(self, context):
        return State()

    def to_act(self, state):
        return state.side if state.total < 30 else None

    def suggestions(self, state):
        return [*map(Word, ["add", "roll", "next"] if state.left else ["next"])]

    def only_answer(self, state):
        return None if state.left else Word("next")

    def parse(self, state, text):
        return Word(text.strip())

    def write(self, order):
        return order.word

    def as_known(self, state):
        return state

    def read_state(self, saved):
        return State(**saved)


def after(*orders, dice=None):
    match = Match.begin(CountingGame(), Dice.seeded(1) if dice is None else Dice.scripted(dice))
    for order in orders:
        match.order(order)
    return match


def orders_of(match):
    return [entry.order for entry in match.log.since(1)]
