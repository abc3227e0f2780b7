"""Plays a seat over HTTP, with only the standard library. Start `sangar serve`, and then:

python remote_seat.py http://127.0.0.1:PORT               a new game against the recruit
python remote_seat.py http://127.0.0.1:PORT GAME TOKEN    a seat that you hold already
"""

import json
import random
import sys
import time
from urllib.error import HTTPError
from urllib.request import Request, urlopen


def call(url: str, token: str = "", body: dict | None = None) -> dict:
    headers = {"Content-Type": "application/json"}
    if token:
        headers["Authorization"] = f"Bearer {token}"
    data = None if body is None else json.dumps(body).encode()
    with urlopen(Request(url, data, headers), timeout=60) as reply:
        return json.load(reply)


def choose(summary: dict, suggestions: list[str]) -> str:
    """Your bot goes here. This one attacks when it can."""
    attacks = [order for order in suggestions if order.startswith(("shoot", "fire", "antitank"))]
    return random.choice(attacks or suggestions)


def play(game: str, token: str) -> str:
    while True:
        seen = call(f"{game}?suggestions=1", token)
        if result := seen["summary"]["result"]:
            return result
        if not seen.get("suggestions"):  # the other side is to act
            time.sleep(0.1)
            continue
        order = choose(seen["summary"], seen["suggestions"])
        try:
            call(f"{game}/orders", token, {"order": order, "revision": seen["revision"]})
        except HTTPError as error:
            if error.code != 409:  # the game has moved on since we looked
                raise


def main(server: str, id: str = "", token: str = "") -> None:
    games = f"{server.rstrip('/')}/api/games"
    if not id:
        made = call(games, body={"scenario": "raid", "bots": {"german": "recruit"}})
        id, token = made["id"], made["tokens"]["canadian"]
    print("Result:", play(f"{games}/{id}", token))


if __name__ == "__main__":
    if len(sys.argv) not in (2, 4):
        sys.exit(__doc__)
    main(*sys.argv[1:])
