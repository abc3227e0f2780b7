"""What each game provides for a real table."""

from typing import Protocol


class Paper(Protocol): ...
