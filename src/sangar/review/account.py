"""All that a page shows of a review, in one language. It is plain data, so a worker can send it."""

from collections.abc import Sequence
from typing import NamedTuple

from sangar.drawing.svg import Markup
from sangar.i18n import Wording
from sangar.interfaces.views import TextTable
from sangar.review import graph, maps
from sangar.review.analysis import Review, Turn
from sangar.review.mistakes import Mistake
from sangar.review.telling import Narrator, in_words


class MistakeCard(NamedTuple):
    id: str
    moment: int
    """The number of the log's entry before it."""
    heading: str
    played: str
    better: str
    why: str
    evidence: str
    map: Markup


class SideAccount(NamedTuple):
    id: str
    name: str
    colour: str
    mistakes: Sequence[MistakeCard]


class TurningPoint(NamedTuple):
    heading: str
    story: str
    throw: str
    has_losses: bool
    map: Markup


class Account(NamedTuple):
    """Only a `Markup` is safe to put in a page as it is."""

    game: str
    title: str
    briefing: str
    result: str
    summary: str
    has_fog: bool
    ground: Markup
    chance_graph: Markup
    turn_bars: Markup
    by_turn: TextTable
    sides: Sequence[SideAccount]
    turning_points: Sequence[TurningPoint]
    last_map: Markup
    score: TextTable


def account_of(review: Review, words: Wording) -> Account:
    return _Illustrator(Narrator(review, words)).account()


class _Illustrator:
    def __init__(self, tell: Narrator) -> None:
        self._tell, self._definition = tell, tell.definition
        self._size = tell.definition.board.layout(tell.game, tell.words)["size"]
        self._colours = tell.definition.simulation.colours(tell.game)

    def account(self) -> Account:
        tell, board = self._tell, self._definition.board
        game, words, match = tell.game, tell.words, tell.review.match
        sides = [self._side(n, side) for n, side in enumerate(game.sides)]
        steps = {step.before.log.number: n for n, step in enumerate(tell.review.steps)}
        pins = [
            graph.Pin(
                steps[card.moment], str(n), side.colour, card.id, f"{side.name}. {card.heading}"
            )
            for side in sides
            for n, card in enumerate(side.mistakes, 1)
        ]
        names = [(side.name, side.colour) for side in sides]
        last = self._definition.review.draw_position(match.state)
        return Account(
            game=words(self._definition.title),
            title=tell.title(),
            briefing=words.text(game.document.get("briefing") or ""),
            result=tell.result(),
            summary=tell.summary(),
            has_fog=game.fog is not None,
            ground=maps.shared_ground(board.picture(game), self._size),
            chance_graph=graph.chance_graph(tell.review, names, pins, words("review.chances")),
            turn_bars=graph.turn_bars(tell.turns, words("review.parts")),
            by_turn=tell.table(),
            sides=sides,
            turning_points=[*map(self._turning_point, tell.turning_points())],
            last_map=maps.marked_map(last, self._size, words("review.end")),
            score=board.report(match, words),
        )

    def _side(self, place: int, side: str) -> SideAccount:
        cards = [
            self._card(f"mistake-{place + 1}-{n}", mistake)
            for n, mistake in enumerate(self._tell.mistakes(side), 1)
        ]
        return SideAccount(side, self._tell.side(side), self._colours[side], cards)

    def _card(self, id: str, mistake: Mistake) -> MistakeCard:
        tell, decision = self._tell, mistake.decision
        played, better = tell.played(mistake), tell.better(mistake)
        position = self._definition.review.draw_position(decision.known.state)
        title = tell.words("review.map", turn=decision.turn)
        return MistakeCard(
            id,
            decision.step.before.log.number,
            tell.heading(mistake),
            in_words(played),
            in_words(better),
            tell.why(mistake),
            tell.evidence(mistake),
            maps.marked_map(position, self._size, title, played=played, better=better),
        )

    def _turning_point(self, turn: Turn) -> TurningPoint:
        tell = self._tell
        position = self._definition.review.draw_position(
            tell.review.steps[turn.steps[-1]].after.state
        )
        losses = [loss.point for loss in tell.losses(turn)]
        title = tell.words("review.map", turn=turn.number)
        picture = maps.marked_map(position, self._size, title, losses=losses)
        return TurningPoint(
            tell.swing(turn), tell.story(turn), tell.luckiest_throw(turn), bool(losses), picture
        )
