"""A review as HTML: inside the server's page, or as one file with no script and no link out."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from sangar.i18n import Wording
from sangar.review.account import Account

_HERE = Path(__file__).parent
_STYLES = _HERE.parent / "web" / "styles" / "review.css"


def article(
    account: Account, words: Wording, name: str, players: Mapping[str, str], first: Sequence[str]
) -> str:
    """With a button to try each decision again. The sides in `first` have their mistakes first."""
    sides = sorted(account.sides, key=lambda side: side.id not in first)
    values = {"account": account._replace(sides=sides), "name": name, "players": players}
    return _jinja().get_template("article.html").render(words=words, is_file=False, **values)


def report(account: Account, words: Wording, name: str, players: Mapping[str, str]) -> str:
    """`name` is the game's own, if it has one. `players` is by side."""
    values = {"account": account, "name": name, "players": players, "is_file": True}
    styles = _STYLES.read_text("utf-8")
    return _jinja().get_template("report.html").render(words=words, styles=styles, **values)


@cache
def _jinja() -> Environment:
    return Environment(
        loader=FileSystemLoader(_HERE / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
