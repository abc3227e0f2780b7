"""What is read back from a release's files, as `expected.json` has it written down."""

import json
from pathlib import Path

from sangar.core.fog import SPECTATOR
from sangar.core.patches import patched
from sangar.server.services.broadcast import Broadcast
from sangar.server.services.games import GameService

FOLDER = Path(__file__).parent / "format-1"
EXPECTED = json.loads((FOLDER / "expected.json").read_text("utf-8"))

FOLDER_2 = FOLDER.with_name("format-2")
CLUB = json.loads((FOLDER_2 / "expected-club.json").read_text("utf-8"))


def facts_of_match(match):
    entries, seen = match.log.since(), {}
    for entry in entries:
        seen = patched(seen, entry.patch)
    assert seen["dice_rolled"] == match.dice.rolled
    return _plain(
        {
            "title": match.game.document["title"],
            "summary": match.summary(),
            "orders": [[entry.side, entry.order] for entry in entries[1:]],
            "events": " ".join(event.code for entry in entries for event in entry.events),
            "dice": [face for entry in entries for face in entry.dice],
            "dice_to_come": match.dice.secret and match.dice.faces(match.dice.rolled, 6, ""),
            "undoable": len(match.undoable),
        }
    )


def facts_of_game(store, id):
    listing = store.games.listing(id)
    pledge, wanted = listing.pledge, listing.wanted
    return _plain(
        {
            "name": listing.name,
            "bots": listing.bots,
            "revision": listing.revision,
            "headline": listing.headline,
            "wanted": wanted and wanted._asdict(),
            "take_back": listing.take_back,
            "rematch": listing.rematch,
            "pledge": pledge and {"seal": pledge.commitment, "randomness": pledge.randomness},
            "seats": {side: seat._asdict() for side, seat in store.seats.of(id).items()},
            "keys": sorted([key.kind, key.seat] for key in store.tokens.of(id)),
            "chat": [[line.seat, line.code or line.text] for line in store.chat.after(id, 0)],
            "match": listing.started
            and facts_of_match(GameService(store, Broadcast()).open_whole(id).match),
        }
    )


def facts_under_fog(match):
    """With what each viewer knows, and has been told."""
    seen = {}
    for viewer in (*match.game.sides, SPECTATOR):
        log = match.log.log_seen_by(viewer).since()
        told = " ".join(event.code for entry in log for event in entry.events)
        seen[viewer] = {"summary": match.summary(viewer), "events": told}
    return facts_of_match(match) | {"seen": _plain(seen)}


def facts_of_club_game(store, id):
    listing, facts = store.games.listing(id), facts_of_game(store, id)
    if listing.started and listing.has_fog:
        facts["match"] = facts_under_fog(GameService(store, Broadcast()).open_whole(id).match)
    return facts | _plain(
        {
            "teams": listing.teams and listing.teams.model_dump(),
            "clocks": listing.clocks and listing.clocks.model_dump(),
            "listed": [listing.is_challenge, listing.allows_spectators],
            "audiences": [line.audience for line in store.chat.after(id, 0)],
        }
    )


def _plain(value):
    return json.loads(json.dumps(value))


def differences(written, found, place=""):
    """A later release may add keys, and nothing else."""
    if isinstance(written, dict) and isinstance(found, dict) and written:
        return [
            difference
            for key, value in written.items()
            for difference in differences(value, found.get(key, "missing"), f"{place}/{key}")
        ]
    if isinstance(written, list) and isinstance(found, list) and len(written) == len(found):
        return differences(dict(enumerate(written)), dict(enumerate(found)), place)
    return [] if written == found else [f"{place}: {written!r} is now {found!r}"]
