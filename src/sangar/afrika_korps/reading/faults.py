"""The editor's name for `sangar.files.faults`."""

from sangar.files.faults import Faults

__all__ = ["Faults"]
