"""Writing a file so that a crash leaves the old one or the new one, never half of either."""

import errno
import os
import secrets
import stat
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from sangar.core.errors import InvalidFile
from sangar.i18n import Message, catalogue


def write_atomically(
    path: Path, content: bytes | Iterable[bytes], *, private: bool = False
) -> None:
    """A `private` file is for its owner alone. Any other keeps the mode of the one it replaces."""
    chunks = [content] if isinstance(content, bytes) else content
    try:
        mode = _mode_of(path)
        if mode is None or stat.S_ISREG(mode):
            _replace(path.resolve(), chunks, 0o600 if private else mode)  # through a link
        else:
            with path.open("wb") as file:  # a pipe or a device must not be replaced by a file
                file.writelines(chunks)
    except OSError as error:
        raise InvalidFile.because(str(path), "file.unwritable", why=os_reason(error)) from error


def _mode_of(path: Path) -> int | None:
    try:
        return path.stat().st_mode
    except FileNotFoundError:
        return None


def _replace(target: Path, chunks: Iterable[bytes], mode: int | None) -> None:
    draft = target.parent / f".{secrets.token_hex(8)}.sangar-draft"
    # Created with its mode, since whoever opens a file before a chmod can go on reading it.
    opener = partial(os.open, mode=0o666 if mode is None else stat.S_IMODE(mode))
    try:
        with open(draft, "xb", opener=opener) as file:
            if mode is not None:
                draft.chmod(stat.S_IMODE(mode))  # the umask may have taken some of it
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def os_reason(error: OSError) -> Message:
    """The common causes in the reader's language, and the rest as the system words them."""
    code = f"os.{errno.errorcode.get(error.errno or 0, '')}"
    if code in catalogue():
        return Message(code)
    return Message("os.other", {"why": error.strerror or str(error)})
