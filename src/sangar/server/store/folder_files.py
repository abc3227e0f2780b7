"""The files of a data folder, and making them private, since they hold the games' secrets."""

import stat
from contextlib import suppress
from pathlib import Path

DATABASE_FILE = "games.sqlite"
SETTINGS_FILE = "hosting.toml"
OWNER_FILE = "owner.secret"
LOCK_FILE = "running.lock"
ADDRESS_FILE = "running.json"
OPENING_PAGE = "open-sangar.html"
DAMAGE_FOUND_FILE = "damaged-database"
"""An empty file that makes the next start recover the database."""

NOT_COPIED = (
    f"{DATABASE_FILE}*",
    "damaged-*",
    ".sangar-*",
    ".*.sangar-draft",
    OWNER_FILE,
    LOCK_FILE,
    ADDRESS_FILE,
    OPENING_PAGE,
)
"""What a backup leaves out. It copies the database through SQLite; a server remakes the rest."""
_OURS = (*NOT_COPIED, SETTINGS_FILE, "scenarios", "campaigns", "visitors", "drafts")


def make_folder_private(folder: Path) -> None:
    """A folder that holds other things too, such as a home, keeps its own permissions."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    entries = list(folder.iterdir())
    ours = [entry for entry in entries if any(map(entry.match, _OURS))]
    for path in (*ours, folder) if len(ours) == len(entries) else ours:
        make_private(path)


def make_private(path: Path) -> None:
    # It may be another account's, on a disk without permissions, or a journal just removed.
    with suppress(OSError):
        path.chmod(stat.S_IMODE(path.stat().st_mode) & stat.S_IRWXU)
