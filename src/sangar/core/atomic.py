"""Writing a file so that a crash leaves the old one or the new one, never half of either."""

import errno
import os
import secrets
import stat
from pathlib import Path

from sangar.core.errors import InvalidFile
from sangar.wording import Message, catalogue


def write_atomically(path: Path, content: bytes) -> None:
    try:
        mode = _mode_of(path)
        if mode is None or stat.S_ISREG(mode):
            _replace(path.resolve(), content, mode)  # through a link, not over it
        else:
            path.write_bytes(content)  # a pipe or a device must not be replaced by a file
    except OSError as error:
        raise InvalidFile.because(str(path), "file.unwritable", why=os_reason(error)) from error


def _mode_of(path: Path) -> int | None:
    try:
        return path.stat().st_mode
    except FileNotFoundError:
        return None


def _replace(target: Path, content: bytes, mode: int | None) -> None:
    draft = target.parent / f".{secrets.token_hex(8)}.sangar-draft"
    try:
        with draft.open("xb") as file:
            if mode is not None:
                draft.chmod(stat.S_IMODE(mode))  # a private save stays private
            file.write(content)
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
