"""What each game provides for programs that learn to play it."""

from typing import Protocol


class Encoding(Protocol): ...
