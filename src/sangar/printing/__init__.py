"""PDFs for a real table."""

from sangar.printing.binding import PARTS, TooMuch, print_army, print_scenario
from sangar.printing.counters import Backs
from sangar.printing.pages import PaperSize

__all__ = ["PARTS", "Backs", "PaperSize", "TooMuch", "print_army", "print_scenario"]
