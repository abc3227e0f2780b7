"""An umpire who acts at random, as the forms allow."""

import json
import pickle
from contextlib import suppress
from functools import reduce

from sangar import catalog
from sangar.core import Refusal, umpire
from sangar.core.branching import act_as_umpire
from sangar.core.fog import SPECTATOR
from sangar.core.patches import patched
from sangar.files.document import Document
from sangar.files.verification import verified_match
from sangar.i18n import LANGUAGES, Wording
from tests.scripted import RAW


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


def verified(save):
    return verified_match(Document("save", json.loads(json.dumps(save))), catalog.read_scenario)


def assert_on_record(match):
    """Its save verifies, and each log is whole and worded. Returns what verifying found."""
    opened, found = verified(match.as_json())
    assert opened.summary() == match.summary() == pickle.loads(pickle.dumps(match)).summary()
    for viewer in (None, *match.game.sides, SPECTATOR):
        log = (match.log if viewer is None else match.log.log_seen_by(viewer)).since()
        assert reduce(patched, (entry.patch for entry in log), {}) == match.summary(viewer)
    for words in (catalog.wording_for(match.game, Wording(code)) for code in LANGUAGES):
        said = [words.say(event) for entry in match.log.since() for event in entry.events]
        assert not [*filter(RAW.search, said)]
    return found
