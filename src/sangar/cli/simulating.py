"""`sangar simulate`."""

from sangar.cli.options import Lang


def simulate(lang: Lang = None) -> None:
    raise NotImplementedError
