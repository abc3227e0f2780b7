"""Games between teams, with an umpire who acts at random."""

from functools import partial

from sangar.core.forced_answers import give_forced_answers
from sangar.server.services import team_play
from sangar.server.services.games import act_and_answer, by_side
from sangar.server.services.team_play import TeamPlay, command_of, commanded
from sangar.server.store.teams import Teams, side_of
from tests.conformance.playing import LONGEST_GAME
from tests.conformance.umpiring import meddle

ACTS_FOR_EACH_ORDER = 0.15
MOST_TRIES = 40
"""Rolling back for ever would never let the game end."""


class Table:
    """A match between teams, as the server plays it."""

    def __init__(self, match, size, standing=None):
        self.match, game = match, match.game
        teams = Teams.of_sizes(dict.fromkeys(game.sides, size))
        self.teams = team_play.with_pieces_divided(teams, game)
        seats = [seat for team in teams.sides.values() for seat in team.seats]
        self.standing = by_side(game, dict.fromkeys(seats, standing or {}), self.teams)
        self.change(lambda _: give_forced_answers(match))

    def change(self, act):
        play = TeamPlay(self.teams, self.match)
        act_and_answer(self.match, lambda _: act(play), self.standing, play)
        self.teams = play.teams

    def give(self, seat, order):
        self.change(partial(TeamPlay.give, seat=seat, orders=[order]))

    def command(self, seat):
        return command_of(self.teams, self.match.game, seat)


def play_at_a_club(match, random):
    """Plays it to its end. Returns the umpire's acts that were carried out."""
    table, acts = Table(match, random.choice([2, 3, 4]), {"usual": "ask"}), []

    def umpire(_):
        acts.append(meddle(match, random))
        give_forced_answers(match)

    while match.to_act:
        assert match.log.number < LONGEST_GAME, "random play does not end"
        if len(acts) < MOST_TRIES and random.random() < ACTS_FOR_EACH_ORDER:
            table.change(umpire)
            continue
        due = table.teams.progress.due
        assert {*map(side_of, due)} == {match.to_act}, f"{due} are due for {match.to_act}"
        seat = random.choice(due)
        own = commanded(match.fork(0), table.command(seat)).suggestions()
        assert own, f"a dead end for {seat} after entry {match.log.number}"
        table.give(seat, random.choice(own))
    return [*filter(None, acts)]
