"""Writes TypeScript declarations for the Python types that the scripts name.

A script writes `import("sangar/server/views").GameView`, and gets the class `GameView` of the
module `sangar.server.views`. The declarations go in `build/types/`, where `tsc` finds them.
"""

import json
import re
import shutil
import sys
from collections import abc, defaultdict
from importlib import import_module
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NotRequired, Union, get_args, get_origin, get_type_hints

from pydantic import BaseModel
from typing_extensions import is_typeddict

ROOT = Path(__file__).parent.parent
OUTPUT = ROOT / "build" / "types"
NAMED = re.compile(r'import\("(sangar[\w/]*)"\)\.(\w+)')
SCALARS = {
    str: "string",
    bytes: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    NoneType: "null",
}


class Declarations:
    def __init__(self) -> None:
        self.by_module: dict[str, dict[str, str]] = defaultdict(dict)

    def declare(self, module: str, name: str) -> str:
        """Declares a module's class, alias or table of queries, and returns a reference to it."""
        path = module.replace(".", "/")
        if name not in self.by_module[path]:
            self.by_module[path][name] = ""  # a type may refer to itself
            self.by_module[path][name] = self._definition(getattr(import_module(module), name))
        return f'import("{path}").{name}'

    def _definition(self, value: Any) -> str:
        if isinstance(value, abc.Mapping):
            return self._object({key: self._query(function) for key, function in value.items()})
        if is_typeddict(value):
            hints = get_type_hints(value)
            optional = value.__optional_keys__
            return self._object({k: self._type(hint) for k, hint in hints.items()}, optional)
        if isinstance(value, type) and issubclass(value, BaseModel):
            fields = {field.alias or key: field for key, field in value.model_fields.items()}
            optional = {key for key, field in fields.items() if not field.is_required()}
            return self._object({k: self._type(f.annotation) for k, f in fields.items()}, optional)
        return self._type(value)

    def _query(self, function: abc.Callable[..., Any]) -> str:
        hints = get_type_hints(function)
        return f"{{about: {self._type(hints['about'])}, reply: {self._type(hints['return'])}}}"

    def _object(self, fields: dict[str, str], optional: abc.Container[str] = ()) -> str:
        lines = (f'  "{key}"{"?" * (key in optional)}: {kind};\n' for key, kind in fields.items())
        return f"{{\n{''.join(lines)}}}"

    def _type(self, hint: Any) -> str:
        if origin := get_origin(hint):
            return self._generic(origin, get_args(hint))
        if hint in (Any, object):
            return "any" if hint is Any else "unknown"
        if hint in SCALARS:
            return SCALARS[hint]
        if is_typeddict(hint) or issubclass(hint, BaseModel):
            return self.declare(hint.__module__, hint.__name__)
        if issubclass(hint, tuple):  # a named tuple is sent as a list
            return self._generic(tuple, tuple(get_type_hints(hint).values()))
        raise TypeError(f"{hint!r} has no form in JSON")

    def _generic(self, origin: Any, args: tuple[Any, ...]) -> str:
        if origin in (Annotated, NotRequired):
            return self._type(args[0])
        if origin is Literal:
            return " | ".join(map(json.dumps, args))
        if origin in (Union, UnionType):
            return " | ".join(map(self._type, args))
        if issubclass(origin, abc.Mapping):
            record = f"Record<{self._type(args[0])}, {self._type(args[1])}>"
            return f"Partial<{record}>" if get_origin(args[0]) is Literal else record
        if origin is tuple and args[-1] is not ...:
            return f"[{', '.join(map(self._type, args))}]"
        return f"Array<{self._type(args[0])}>"


def main() -> None:
    declarations = Declarations()
    for script in sorted((ROOT / "src").rglob("*.js")):
        for path, name in NAMED.findall(script.read_text("utf-8")):
            try:
                declarations.declare(path.replace("/", "."), name)
            except (ImportError, AttributeError, TypeError) as error:
                sys.exit(f"{script.relative_to(ROOT)}: {name}: {error}")
    shutil.rmtree(OUTPUT, ignore_errors=True)
    for path, types in declarations.by_module.items():
        file = OUTPUT / f"{path}.d.ts"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("".join(f"export type {n} = {t};\n" for n, t in types.items()), "utf-8")


if __name__ == "__main__":
    main()
