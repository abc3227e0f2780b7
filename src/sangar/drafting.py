"""What each game provides for the scenario editor."""

from typing import Protocol


class Drafting(Protocol): ...
