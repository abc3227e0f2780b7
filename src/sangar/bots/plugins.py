"""Bots that users write: a class with `choose(match)`, found by its path or by an entry point."""

import inspect
import sys
from importlib import import_module, invalidate_caches, metadata
from pathlib import Path
from random import Random
from typing import Any

from sangar.bots import Advice, Bot
from sangar.core import Message, SangarError
from sangar.core.public import Match

GROUP = "sangar.bots"


def installed() -> dict[str, str]:
    """Each installed bot's `module:Class`, by its name. Nothing is imported."""
    points = sorted(metadata.entry_points(group=GROUP), key=lambda point: point.name)
    return {point.name: point.value.partition("[")[0] for point in points}


def find(name: str, seed: int | str) -> Bot | None:
    """The installed bot of that name, or the one at `module:Class`. Both run the user's code."""
    for known, path in installed().items():
        if known.casefold() == name.casefold():
            return _load(known, path, seed)
    if ":" not in name and "." not in name:
        return None
    # Appended, so that it shadows no module, and kept, since a bot may import as it plays.
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)
    invalidate_caches()
    return _load(name, name, seed)


def _load(name: str, path: str, seed: int | str) -> Bot:
    """The user's class as a `Bot`, which sees only forks and has its failures counted."""
    kind = _find_class(name, path)
    try:
        wants_seed = "seed" in inspect.signature(kind).parameters
        # Not the caller's own seed, which may be the seed of the dice as well.
        player = kind(seed=Random(f"visitor/{seed}").getrandbits(32)) if wants_seed else kind()
    except Exception as error:
        raise _error("plugin.cannot-make", name, why=_described(error)) from error
    return Bot(name, lambda fork, *_: Advice(fork.parse(player.choose(Match(fork)))), seed)


def _find_class(name: str, path: str) -> Any:
    module, _, attribute = (part.strip() for part in path.partition(":"))
    if module.endswith(".py") or not all(map(str.isidentifier, f"{module}.{attribute}".split("."))):
        raise _error("plugin.bad-path", name)
    found: Any = _import(name, module)
    for part in attribute.split("."):
        found = _member(found, part)
    if not inspect.isclass(found):
        raise _error("plugin.no-class", name, module=module, kind=attribute)
    if not callable(getattr(found, "choose", None)):
        raise _error("plugin.no-method", name, kind=attribute)
    return found


def _member(owner: object, name: str) -> object:
    """The class of that name in `owner`, ignoring letter case unless there is an exact match."""
    alike = (each for each in (name, *dir(owner)) if each.casefold() == name.casefold())
    return next(filter(inspect.isclass, (getattr(owner, each, None) for each in alike)), None)


def _import(name: str, module: str) -> object:
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        if f"{module}.".startswith(f"{error.name}."):
            raise _error("plugin.no-module", name, module=module) from error
        raise _error("plugin.cannot-import", name, why=_described(error)) from error
    except Exception as error:
        raise _error("plugin.cannot-import", name, why=_described(error)) from error


def _described(error: Exception) -> str:
    return f"{type(error).__name__}: {error}"


def _error(code: str, name: str, **params: object) -> SangarError:
    return SangarError(Message(code, {"name": name, **params}))
