"""Teams play any battle to its end, and no commander ever gives orders to a partner's piece."""

from random import Random

import pytest

from sangar import catalog
from sangar.core import Refusal
from sangar.interfaces.teams import Formation, divided
from sangar.server.services import team_play
from sangar.server.services.bot_worker import advise_commander
from sangar.server.services.team_play import commanded
from tests.conformance.club_play import Table
from tests.conformance.playing import SOAK

QUICK = ["girba", "halfaya", "raid", "cambrai"]
SCENARIOS = [each.id for each in catalog.scenarios()] if SOAK else QUICK


@pytest.mark.parametrize("fog", [False, True])
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_commanders_who_play_at_random_move_only_their_own_pieces(scenario, fog):
    random = Random(f"{scenario}{fog}")
    match = catalog.start(scenario, seed=1, rules={"fog_of_war": fog})
    table, refused, seats = Table(match, random.choice([2, 3, 4]), {"usual": "ask"}), 0, set()
    for _ in range(10**4 if SOAK else 70):
        if match.to_act is None:
            break
        seats.add(seat := random.choice(table.teams.progress.due))
        command, fork = table.command(seat), match.fork(0)
        own = commanded(fork, command).legal_orders()
        assert not any(command.partners.intersection(order.named()) for order in own)
        theirs = [o for o in fork.legal_orders() if command.partners.intersection(o.named())]
        for order in theirs[:1]:
            with pytest.raises(Refusal):
                table.give(seat, match.game.write(order))
            refused += 1
        table.give(seat, match.game.write(own[-1] if random.random() < 0.2 else random.choice(own)))
        assert command.partners.isdisjoint(
            match.summary().get("active", ()) if match.log.order.startswith("activate") else ()
        )
    assert refused > 5
    assert len(seats) >= 3
    assert match.to_act is None or not SOAK


@pytest.mark.parametrize("level", ["recruit", "regular", "veteran"] if SOAK > 1 else ["recruit"])
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_the_computer_plays_each_command_of_a_team(scenario, level):
    match = catalog.start(scenario, seed=1, rules={"fog_of_war": scenario in QUICK[1::2]})
    table, bots, acted = Table(match, 2), {}, set()
    while match.to_act and (SOAK or match.summary()["turn"] < 3):
        seat = table.teams.progress.due[-1]
        bot = bots.setdefault(seat, catalog.bot(level, seat))
        order = advise_commander(bot, match.fork(0), table.command(seat)).order
        table.give(seat, match.game.write(order))
        acted |= {seat} if order.named() else set()
        assert match.log.number < 20_000
    assert not any(bot.failures for bot in bots.values())
    assert len(acted) >= 3


@pytest.mark.parametrize("scenario", [each.id for each in catalog.scenarios()])
def test_every_commander_is_given_pieces_and_each_piece_one_commander(scenario):
    match = catalog.start(scenario, seed=1)
    pieces = match.summary().get("pieces") or match.summary()["units"]
    for side in match.game.sides:
        own = sorted(id for id, piece in pieces.items() if piece["side"] == side)
        for size in (2, 3, 4):
            commands = divided(team_play.rules_of(match.game).formations(match.game, side), size)
            assert sorted(id for command in commands for id in command) == own
            assert sum(map(bool, commands)) == min(size, len(own))


def test_formations_stay_whole_while_there_are_enough():
    big, small = Formation("big", [["a", "b"], ["c"], ["d"]]), Formation(None, [["x"]])
    assert divided([small, big], 2) == [["a", "b", "c", "d"], ["x"]]
    assert divided([small, big], 3) == [["a", "b"], ["c", "d"], ["x"]]
    assert divided([Formation(None, [["a", "b"]])], 3) == [["a"], ["b"], []]
