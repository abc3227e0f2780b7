"""What the product's own source files say, for checking against its words."""

import ast
import re
from functools import cache
from pathlib import Path

import sangar

PACKAGE = Path(sangar.__file__).parent
HOLE = "*"


@cache
def python_trees():
    return {path: ast.parse(path.read_text("utf-8")) for path in sorted(PACKAGE.rglob("*.py"))}


def page_texts():
    paths = (path for kind in ("js", "html", "jinja") for path in PACKAGE.rglob(f"*.{kind}"))
    return {path: path.read_text("utf-8") for path in sorted(paths)}


def python_strings(node):
    """Every string literal. In an f-string, each computed part becomes a HOLE."""
    if isinstance(node, ast.JoinedStr):
        yield "".join(p.value if isinstance(p, ast.Constant) else HOLE for p in node.values)
        children = [part for part in node.values if not isinstance(part, ast.Constant)]
    else:
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value
        children = ast.iter_child_nodes(node)
    for child in children:
        yield from python_strings(child)


def page_strings(text):
    """The dotted string literals of a script or a template, with a HOLE for each `${...}`."""
    for _, string in re.findall(r"""(["'`])([a-z][\w-]*\.(?:[\w.-]|\$\{[^}]*\})*)\1""", text):
        yield re.sub(r"\$\{[^}]*\}", HOLE, string)


def called_name(call):
    return getattr(call.func, "id", None) or getattr(call.func, "attr", None)


def rule_ids(trees):
    """The literals passed as `rule` to any function, or to a Refusal, Message or Event."""
    nodes = [node for tree in trees for node in ast.walk(tree)]
    places = {"Refusal": 0, "Message": 2, "Event": 2}
    for function in (node for node in nodes if isinstance(node, ast.FunctionDef)):
        names = [a.arg for a in function.args.posonlyargs + function.args.args if a.arg != "self"]
        if "rule" in names and function.name != "__init__":
            places[function.name] = names.index("rule")
    given = []
    for call in (node for node in nodes if isinstance(node, ast.Call)):
        given += [keyword.value for keyword in call.keywords if keyword.arg == "rule"]
        if (place := places.get(called_name(call))) is not None:
            given += call.args[place : place + 1]
    return {rule for node in given for rule in _literal_choices(node)}


def _literal_choices(node):
    if isinstance(node, ast.IfExp):
        return _literal_choices(node.body) + _literal_choices(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) and node.value else []
