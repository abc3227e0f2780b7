"""An umpire who acts at random, as the forms allow."""

from contextlib import suppress

from sangar import catalog
from sangar.core import Refusal, umpire
from sangar.core.branching import act_as_umpire
from sangar.i18n import Wording


def random_act(match, random):
    forms = umpire.forms(match)
    verb = random.choice([verb for verb in forms if verb != "declare"])
    return " ".join([verb, *(_word(field, match, random) for field in forms[verb])])


def _word(field, match, random):
    if field.options:
        return random.choice([*field.options])
    if field.kind == "moment":
        return str(max(match.log.number - random.randrange(6), 0))
    if field.kind == "place":
        layout = catalog.GAMES[match.game.id].board.layout(match.game, Wording("en"))
        if centres := layout.get("centres"):
            return random.choice([*centres])
        return ",".join(str(random.randrange(int(size) // 10 + 1)) for size in layout["size"])
    return str(random.randrange(1, 8))


def meddle(match, random):
    """Tries one act. Returns it if it was carried out; otherwise nothing may have changed."""
    act, before = random_act(match, random), (match.game, match.state, match.log)
    with suppress(Refusal):
        act_as_umpire(match, act)
        return act
    assert (match.game, match.state, match.log) == before
    return None
