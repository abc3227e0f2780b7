"""Opponents for the server's own processes to import."""

import os
import threading


class Hangs:
    def choose(self, match):
        threading.Event().wait()


class Breaks:
    def choose(self, match):
        return 1 / 0


class Cheats:
    def choose(self, match):
        return "move z by 99,99"


class Crashes:
    def choose(self, match):
        os._exit(3)


class Approaches:
    def choose(self, match):
        summary = match.summary()
        if not summary["active"]:
            return "activate lt"
        return "move inf 0502 0503" if summary["pieces"]["inf"]["at"] == "0501" else "end"


class Peeks:
    """Concedes if it can see the gun."""

    def choose(self, match):
        return "concede" if "g" in match.summary()["pieces"] else "pass"
