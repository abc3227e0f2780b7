"""Sangar's public surface, found by looking at the product: one line for each promise.

`python -m tests.public.surface` prints it. `...` marks what may repeat, and `!` what is required.
"""

import dataclasses
import inspect
import io
import json
import re
from contextlib import closing, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

import typer
from gymnasium import Env
from pettingzoo import AECEnv

import sangar
from sangar import api, campaigns, catalog, cli
from sangar.bots import plugins
from sangar.campaigns.schema import CampaignFile
from sangar.core import public
from sangar.games.afrika_korps import position as afrika_korps
from sangar.games.over_the_top import position as over_the_top
from sangar.server.app import create_app
from sangar.server.hosting import Settings
from sangar.server.store import Store
from tests.review import blunders

FILES = Path(__file__).parent.parent / "saves" / "format-1"
NOT_PUBLIC = {"message", "worded", "faults", "because", "purpose", "roller", "interrupted"}
"""The attributes of errors that serve the package. The API's page disowns them by name."""
BY_ID = {
    *("score", "points", "destroyed", "edges", "units", "pieces", "levels", "losses", "control"),
    *("initiative", "batteries", "tally", "ditch_work", "minefields", "wins", "failures", "bots"),
    *("shares", "order_kinds", "rules", "events", "orders", "randomness", "major_wins"),
}
"""The JSON objects whose keys are ids, and not fields."""


def lines():
    return list(dict.fromkeys([*python(), *data(), *commands(), *routes()]))


def python():
    for module in (sangar, sangar.rl):
        for name in module.__all__:
            yield f"python {module.__name__}.{name}{_signature(getattr(module, name))}"
    returned = [public.Event, public.Roll, public.Preview, api.Bot, api.Scenario]
    for kind in (sangar.Match, *returned, *_classes(over_the_top), *_classes(afrika_korps)):
        game = {over_the_top.__name__: "over-the-top ", afrika_korps.__name__: "afrika-korps "}
        yield from _members(f"{game.get(kind.__module__, '')}{kind.__name__}", kind, object)
    refused = sangar.Refusal("turn", "match.over"), sangar.InvalidFile.because("", "")
    for error in (sangar.SangarError(None), sangar.DiceNeeded(1, ""), *refused):
        kind = type(error)
        yield f"python {kind.__name__} is {kind.__base__.__name__}"
        yield from _members(kind.__name__, error, Exception, NOT_PUBLIC)
    yield from _members("rl.env", sangar.rl.env(FILES / "desert.toml"), AECEnv)
    yield from _members("rl.gym_env", sangar.rl.gym_env(FILES / "desert.toml"), Env)


def data():
    yield from (f"scenario {each.id} of {each.game}" for each in sangar.scenarios())
    yield from (f"campaign {id} of {c.data['game']}" for id, c in campaigns.built_in().items())
    yield from _schema_keys("campaign file ", CampaignFile)
    yield from (f"bot {name}" for name in ("random", *catalog.LEVELS))
    for definition in catalog.GAMES.values():
        book = (definition.folder / "rulebook" / "en.md").read_text("utf-8")
        ids = re.findall(r'<a id="(?!overview|origins)([^"]+)"', book)
        yield from (f"rule {id} of {definition.id}" for id in ids)
    yield f"bot entry points {plugins.GROUP}"
    for game, save in (("over-the-top", "battle.json"), ("afrika-korps", "desert.json")):
        yield from _keys(f"summary of {game} ", sangar.load(FILES / save).summary())
    for game, scenario in (("over-the-top", "scenario.toml"), ("afrika-korps", "desert.toml")):
        match = sangar.start(FILES / scenario, seed=1, rules={"fog_of_war": True})
        yield from _keys(f"summary of {game} ", match.summary())
    yield from _keys("hosting.toml ", Settings().model_dump())


def commands():
    group = typer.main.get_command(cli.app)
    for name, command in {"": group, **group.commands}.items():
        start = f"command sangar {name}".strip()
        for param in command.params:
            if param.param_type_name == "argument":
                yield f"{start} ARGUMENT{'...' * (param.nargs < 0)}"
            else:
                value = "" if param.is_flag else f" VALUE{'...' * param.multiple}"
                default = f" = {param.default}" if value and param.default is not None else ""
                yield f"{start} {'/'.join(param.opts)}{value}{default}{' !' * param.required}"
    for line in (
        ["scenarios"],
        ["check", FILES / "army.csv"],
        ["check", FILES / "desert.toml"],
        ["check", Path(sangar.__file__).parent / "games/afrika_korps/data"],
        ["verify", FILES / "battle.json"],
        ["simulate", FILES / "desert.toml", "--games", 1, "--jobs", 1, "--bots", "random"],
    ):
        with redirect_stdout(io.StringIO()) as out:
            cli.run([*map(str, line), "--json"])
        keys = _keys(f"json of sangar {line[0]} ", json.loads(out.getvalue()))
        yield from (key for key in keys if "order_kinds.*." not in key)  # those depend on the play
    with TemporaryDirectory() as folder, redirect_stdout(io.StringIO()) as out:
        blunders.played(blunders.passes_a_turn()).save(save := Path(folder, "lost.json"))
        cli.run(["review", str(save), "--json"])
    yield from _keys("json of sangar review ", json.loads(out.getvalue()))
    lane = FILES.with_name("campaign-1") / "lane.toml"
    for line in (
        ["check", lane],
        ["play", lane, "--seed", 1, "--bot", "british=recruit", "--bot", "german=recruit"],
        ["simulate", lane, "--games", 1, "--jobs", 1, "--bots", "recruit"],
    ):
        with redirect_stdout(io.StringIO()) as out:
            cli.run([*map(str, line), "--json"])
        report = json.loads(out.getvalue())
        if line[0] == "play":
            report["units"] = {"*": [*report["units"]["british"].values()]}
            report["replacements"] = {}
        if line[0] == "simulate":
            report["battles"] = {"*": report["battles"]["farm"]}
        yield from _keys(f"json of sangar {line[0]} for a campaign ", report)


def _schema_keys(start, model):
    outline = model.model_json_schema()
    for name, table in {"": outline, **outline["$defs"]}.items():
        part = f"{name.removesuffix('Entry').lower()}." if name else ""
        for key in table.get("properties", ()):
            yield f"{start}{part}{key}{' !' * (key in table.get('required', ()))}"


def routes():
    with TemporaryDirectory() as folder, closing(Store(Path(folder))) as store:
        described = create_app(store).openapi()
    for path, methods in described["paths"].items():
        for method, route in methods.items():
            start = f"route {method.upper()} {path}"
            yield f"{start} is {route['operationId']}"
            yield from (f"{start} {p['in']} {p['name']}" for p in route.get("parameters", ()))
            if body := route.get("requestBody"):
                yield f"{start} takes {_content(body)}{' !' * body.get('required', False)}"
            for status, reply in route["responses"].items():
                if int(status) < 300:
                    yield f"{start} gives {status} {_content(reply)}"
    for name, schema in described["components"]["schemas"].items():
        for key, field in schema["properties"].items():
            yield f"body {name}.{key}: {_type(field)}{' !' * (key in schema.get('required', ()))}"


def _classes(module):
    found = inspect.getmembers(module, inspect.isclass)
    return [kind for _, kind in found if kind.__module__ == module.__name__]


def _members(title, owner, base, unlisted=()):
    """All that has no underscore, and is not the base's."""
    fields = dataclasses.fields(owner) if dataclasses.is_dataclass(owner) else ()
    inherited = {*dir(base), *inspect.get_annotations(base)}
    for name in sorted({*dir(owner), *(field.name for field in fields)} - inherited):
        if not name.startswith("_") and name not in unlisted:
            yield f"python {title}.{name}{_signature(getattr(owner, name, None))}"


def _signature(value):
    if not (inspect.isfunction(value) or inspect.ismethod(value)):
        return ""
    params = inspect.signature(value).parameters.values()
    bare = [param.replace(annotation=param.empty) for param in params if param.name != "self"]
    return str(inspect.Signature(bare))


def _keys(start, value, by_id=False):
    if isinstance(value, list):
        for item in value:
            yield from _keys(start, item)
    elif isinstance(value, dict):
        for key, inner in value.items():
            if not by_id:
                yield start + key
            yield from _keys(f"{start}{'*' if by_id else key}.", inner, not by_id and key in BY_ID)


def _content(part):
    return _type(part["content"]["application/json"]["schema"])


def _type(schema):
    if "anyOf" in schema:
        return " | ".join(map(_type, schema["anyOf"]))
    return schema.get("$ref", "").rpartition("/")[2] or schema["type"]


if __name__ == "__main__":
    print(*lines(), sep="\n")
