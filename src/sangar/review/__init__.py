"""The review of a game: its chances, what the dice did, and each side's costliest decisions.

`analyse` works it out, `account_of` puts it into words and pictures, and `report` makes a page.
"""

from sangar.review.account import Account, account_of
from sangar.review.analysis import Review, analyse, finished
from sangar.review.html_report import article, report

__all__ = ["Account", "Review", "account_of", "analyse", "article", "finished", "report"]
