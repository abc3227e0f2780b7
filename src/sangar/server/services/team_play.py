"""How a team's commanders share its decisions: who must decide, and when the side moves on."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from sangar import catalog
from sangar.core import Game, JsonObject, Match, Order, Refusal, forced_answers
from sangar.core.teams import RULE, Command
from sangar.interfaces.teams import TeamRules, divided
from sangar.server.store.teams import Progress, Team, Teams, side_of


def rules_of(game: Game[Any]) -> TeamRules:
    return catalog.GAMES[game.id].teams


@lru_cache(maxsize=256)
def pieces_of(game: Game[Any], side: str) -> list[str]:
    formations = rules_of(game).formations(game, side)
    return [id for formation in formations for party in formation.parties for id in party]


def with_pieces_divided(teams: Teams, game: Game[Any]) -> Teams:
    for side, team in teams.sides.items():
        commands = divided(rules_of(game).formations(game, side), len(team.seats))
        commanders = {
            id: seat for seat, ids in zip(team.seats, commands, strict=True) for id in ids
        }
        teams = teams.with_team(side, commanders=commanders)
    return teams


def command_of(teams: Teams | None, game: Game[Any], seat: str) -> Command | None:
    """None for a seat that has its whole side."""
    side = side_of(seat)
    team = teams.sides.get(side) if teams else None
    return team.command(seat, pieces_of(game, side)) if team else None


def commanded(fork: Match[Any], command: Command | None) -> Match[Any]:
    """A fork of the side to act, in which only that command can be given orders."""
    if command is None:
        return fork
    return Match.begin_at(fork.game, rules_of(fork.game).commanded(fork.state, command), fork.dice)


def joint_standing_orders(
    game: Game[Any], team: Team, by_seat: Mapping[str, JsonObject]
) -> JsonObject:
    """The side's standing orders: for each piece, those of its commander."""
    standing, side = catalog.GAMES[game.id].standing_orders, team.seats[0]
    if standing is None:
        return {}
    given = {seat: standing.checked(game, side, by_seat.get(seat, {})) for seat in team.seats}
    usual, policies = given[side]["usual"], {}
    for id in pieces_of(game, side):
        own = given[team.commander_of(id)]
        policies[id] = own["exceptions"].get(id, own["usual"])
    return {"usual": usual, "exceptions": {id: p for id, p in policies.items() if p != usual}}


class TeamPlay:
    """One change to a game that has teams. It is given the match, and keeps the teams in step."""

    def __init__(self, teams: Teams, match: Match[Any]) -> None:
        self.teams = teams
        self._match = match
        self._rules = rules_of(match.game)
        self._earlier = teams.progress
        self._step, self._last = teams.progress.step, teams.progress.last
        self._done = [*teams.progress.done]
        self._looked_at = match.log.number
        self._actor = ""
        """The seat that makes this change, until the side moves on to another decision."""

    def give(self, seat: str, orders: Sequence[str]) -> None:
        """A batch of one commander's orders. The order that ends the decision says "I am done"."""
        match, self._actor = self._match, seat
        forced_answers.give_orders(match, orders, lambda text: self._for_the_side(seat, text))

    def undo(self, seat: str) -> None:
        if seat != self._last:
            raise Refusal("undo", "match.cannot-undo")
        forced_answers.take_back(self._match)
        self._actor, self._looked_at = seat, self._match.log.number
        if self._rules.sharing(self._match.state) == "in-turn":
            self._offer_to(seat, places_on=0)

    def resume(self, seat: str) -> None:
        """Takes back "I am done"."""
        if not may_resume(self.teams, self._match, seat):
            raise Refusal(RULE, "team.refusal.moved-on")
        self._done.remove(seat)
        self._actor = seat

    def settle(self, standing: Mapping[str, JsonObject], answer: Callable[[], None]) -> None:
        """Ends each decision in which no commander has anything left to do.

        `answer` gives the orders that then follow by themselves.
        """
        match, due = self._match, list[str]()
        while True:
            self._notice_new_step()
            if not (team := self.teams.sides.get(match.to_act or "")):
                break
            ending = self._rules.ending(match.state)
            if (due := self._due(team, standing)) or not ending:
                due = due or [team.seats[0]]
                break
            match.order(ending, follows=True)
            match.undoable, self._step = (), ""
            answer()
        progress = Progress(
            step=self._step, due=tuple(due), done=tuple(self._done), last=self._last
        )
        self.teams = self.teams.model_copy(update={"progress": progress})

    def at_revision(self, revision_of: Callable[[str], int]) -> Teams:
        """The teams once settled, given each side's revision before this change.

        Partners who were deciding already may go on as if they had seen it.
        """
        if not self._actor:
            return self.teams
        earlier, before = self._earlier, revision_of(side_of(self._actor))
        since = earlier.accepted_since if earlier.revision == before else {}
        partners = {seat: since.get(seat, before) for seat in earlier.due if seat != self._actor}
        progress = self.teams.progress.model_copy(
            update={"revision": before + 1, "accepted_since": partners}
        )
        return self.teams.model_copy(update={"progress": progress})

    def _for_the_side(self, seat: str, text: str) -> Order[Any] | str | None:
        match = self._match
        own = commanded(match.fork(0), command_of(self.teams, match.game, seat))
        order = own.parse(text)
        own.plan(order)
        if order.verb == "concede" or not (joint := self._rules.for_the_side(own.state, order)):
            raise Refusal(RULE, "team.refusal.not-alone")
        if joint == self._rules.ending(own.state):
            self._notice_new_step()
            self._done.append(seat)
            return None
        if self._rules.sharing(own.state) == "in-turn":
            self._done.clear()
            self._offer_to(seat, places_on=1)
        if seat != self._last:
            match.undoable, self._last = (), seat
        return text if joint == order else joint

    def _offer_to(self, seat: str, *, places_on: int) -> None:
        seats = self.teams.sides[side_of(seat)].seats
        following = (seats.index(seat) + places_on) % len(seats)
        self.teams = self.teams.with_team(side_of(seat), next_in_turn=following)

    def _notice_new_step(self) -> None:
        match = self._match
        summary = match.snapshot().summary
        step = f"{summary['turn']} {summary['phase']} {summary['to_act']}"
        new = match.log.since(self._looked_at + 1)
        interrupted = any(entry.side not in (match.to_act, None) for entry in new)
        if step != self._step or interrupted:
            self._step, self._done, self._actor = step, [], ""
        self._looked_at = match.log.number

    def _due(self, team: Team, standing: Mapping[str, JsonObject]) -> list[str]:
        match, rules, first = self._match, self._rules, team.next_in_turn
        sharing, fork = rules.sharing(match.state), match.fork(0)
        if sharing == "senior":
            return [team.seats[0]]

        def must_decide(seat: str) -> bool:
            own = commanded(fork, command_of(self.teams, match.game, seat))
            if sharing == "question" and (orders := catalog.GAMES[fork.game.id].standing_orders):
                return orders.answer(own, standing[team.seats[0]]) is None
            can_undo = seat == self._last and forced_answers.can_take_back(match)
            may_end = sharing == "together" and rules.ending(own.state) is not None
            return (can_undo and may_end) or rules.can_act(own.state)

        waiting = [s for s in team.seats[first:] + team.seats[:first] if s not in self._done]
        able = [seat for seat in waiting if must_decide(seat)]
        if (piece := rules.under_way(fork.state)) and team.commander_of(piece) in able:
            return [team.commander_of(piece)]
        return able[:1] if sharing == "in-turn" else able


def may_resume(teams: Teams | None, match: Match[Any], seat: str) -> bool:
    is_done = teams is not None and seat in teams.progress.done
    return is_done and rules_of(match.game).sharing(match.state) == "together"
