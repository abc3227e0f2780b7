"""Reading what a refused file says."""

import re

import pytest

from sangar import InvalidFile
from sangar.i18n import LANGUAGES, Wording


def refusal(read, *args, language="en", **options):
    """The refusal's lines, once it is sure that both languages word them whole."""
    with pytest.raises(InvalidFile) as caught:
        read(*args, **options)
    for each in LANGUAGES:
        causes = " ".join(Wording(each).say(cause) for _, cause in caught.value.faults)
        assert not re.search(r"\b(file|ott)\.[a-z]|\{\w+[:}]", causes)
        causes.encode()
    return caught.value.worded(Wording(language)).splitlines()
