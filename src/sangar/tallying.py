"""What each game provides so that many games of it can be counted."""

from typing import Protocol


class Tally(Protocol): ...
