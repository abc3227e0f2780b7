"""`sangar print`."""

from sangar.cli.options import Lang


def print_out(lang: Lang = None) -> None:
    raise NotImplementedError
