"""The small neural networks that `regular` and `veteran` play by.

`benchmarks/tune_over_the_top.py` trains them. They read only a `Situation`.
"""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import tomli

from sangar.games.over_the_top.bots.ground import Array

PATH = Path(__file__).with_suffix(".toml")


class Network(NamedTuple):
    """A matrix for each of two layers, with a rectifier between them."""

    hidden: Array
    output: Array

    def __call__(self, inputs: Array) -> Array:
        return layer(self.output, np.maximum(layer(self.hidden, inputs), 0))


class Networks(NamedTuple):
    goals: Network
    """This and the next two give what is added to the plain weights of a `Decision`."""
    moves: Network
    charges: Network
    outlook: Network
    units: Array
    """The layer by which `outlook` reads each unit."""


def layer(matrix: Array, inputs: Array) -> Array:
    """Their product. With `@`, each worker process would start a thread for every core."""
    flat = np.einsum("oi,in->on", matrix, inputs.reshape(len(inputs), -1))
    return np.asarray(flat.reshape(-1, *inputs.shape[1:]))


@lru_cache(maxsize=4)
def trained(path: Path = PATH) -> Networks:
    file = tomli.loads(path.read_text("utf-8"))
    goals, moves, charges, outlook = (
        Network(*(np.array(file[name][part], np.float32) for part in Network._fields))
        for name in Networks._fields[:-1]
    )
    return Networks(goals, moves, charges, outlook, np.array(file["units"], np.float32))
