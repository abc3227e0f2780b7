"""Why a mistake was one: what went differently in the trials of the two orders."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import fmean

from sangar import catalog
from sangar.core import Message
from sangar.review.decisions import Decision, Outcome
from sangar.review.mistakes import Estimate, Mistake

_LEAST_SHARE, _LEAST_STRENGTH = 0.2, 0.25
"""The smallest differences worth telling: in how often a place is held, and in mean losses."""
_MOST_FACTS = 2


def explanation(mistake: Mistake) -> list[Message]:
    """It names only places and the side's own pieces, since the enemy's may be guesses."""
    facts = [*_places(mistake), *_own_losses(mistake), *_enemy_losses(mistake)][:_MOST_FACTS]
    return facts or [Message("review.why.position")]


def _places(mistake: Mistake) -> Iterator[Message]:
    decision = mistake.decision
    holders = catalog.GAMES[decision.known.game.id].review.holders
    played, better = (
        [holders(outcome.state) for outcome in outcomes]
        for outcomes in (mistake.played_outcomes, mistake.better_outcomes)
    )
    found = []
    for n, (place, _) in enumerate(played[0]):
        for side in decision.known.game.sides:
            with_played, with_better = (
                [float(trial[n][1] == side) for trial in trials] for trials in (played, better)
            )
            is_ours = side == decision.side
            pair = (with_better, with_played) if is_ours else (with_played, with_better)
            if gap := _clear_excess(*pair, _LEAST_SHARE):
                shares = {"played": fmean(with_played), "better": fmean(with_better)}
                code = "review.why.place-not-held" if is_ours else "review.why.place-given-up"
                found.append((gap, Message(code, {"place": place, **shares})))
    if found:
        yield max(found, key=lambda each: each[0])[1]


def _own_losses(mistake: Mistake) -> Iterator[Message]:
    played, better = _losses(mistake, own=True)
    if gap := _clear_excess(_totals(played), _totals(better), _LEAST_STRENGTH):
        extra = sum(played, Counter[str]()) - sum(better, Counter[str]())
        [(unit, most)] = extra.most_common(1)
        code = "review.why.losses-of" if 2 * most >= gap * len(played) else "review.why.losses"
        yield Message(code, {"strength": _strength(mistake.decision, gap), "unit": unit})


def _enemy_losses(mistake: Mistake) -> Iterator[Message]:
    played, better = _losses(mistake, own=False)
    if gap := _clear_excess(_totals(better), _totals(played), _LEAST_STRENGTH):
        yield Message("review.why.harm", {"strength": _strength(mistake.decision, gap)})


def _losses(mistake: Mistake, *, own: bool) -> tuple[list[Counter[str]], list[Counter[str]]]:
    """By unit, in each trial of the played order and then of the better one."""
    decision = mistake.decision
    game = decision.known.game
    simulation = catalog.GAMES[game.id].simulation
    ours = {id for id, unit in simulation.units(game).items() if unit.side == decision.side}

    def lost(outcome: Outcome) -> Counter[str]:
        counts = Counter[str]()
        for loss in simulation.losses(decision.believed, outcome.state, ()):
            counts[loss.unit] += loss.amount * ((loss.unit in ours) == own)
        return counts

    return [*map(lost, mistake.played_outcomes)], [*map(lost, mistake.better_outcomes)]


def _totals(trials: Sequence[Counter[str]]) -> list[float]:
    return [trial.total() for trial in trials]


def _clear_excess(more: Sequence[float], less: Sequence[float], least: float) -> float:
    """The mean of the paired differences, or 0 if that is small or could well be chance."""
    gap = Estimate.of_gaps(more, less)
    return gap.mean if gap.exceeds(least, errors=1.65) else 0


def _strength(decision: Decision, amount: float) -> Message:
    unit = catalog.GAMES[decision.known.game.id].simulation.STRENGTH
    return Message(f"campaign.strength.{unit}", {"count": round(amount, 1)})
