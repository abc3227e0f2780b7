"""PDFs for a real table. fpdf2 is slow to load, so import this only when there is one to make."""

from sangar.printing.campaigns import print_campaign
from sangar.printing.documents import PARTS, TooMuch, print_army, print_scenario
from sangar.printing.writer import CREATOR, Printed

__all__ = [
    "CREATOR",
    "PARTS",
    "Printed",
    "TooMuch",
    "print_army",
    "print_campaign",
    "print_scenario",
]
