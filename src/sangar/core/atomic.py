"""Writing a file so that a crash leaves the old one or the new one, never half of either."""

import errno
import os
import secrets
from pathlib import Path

from sangar.core.errors import InvalidFile
from sangar.wording import Message, catalogue


def write_atomically(path: Path, content: bytes) -> None:
    target = path.resolve()  # through a link, not over it
    draft = target.parent / f".{secrets.token_hex(8)}.sangar-draft"
    try:
        try:
            with draft.open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InvalidFile.because(str(path), "file.unwritable", why=os_reason(error)) from error


def os_reason(error: OSError) -> Message:
    """The common causes in the reader's language, and the rest as the system words them."""
    code = f"os.{errno.errorcode.get(error.errno or 0, '')}"
    if code in catalogue():
        return Message(code)
    return Message("os.other", {"why": error.strerror or str(error)})
