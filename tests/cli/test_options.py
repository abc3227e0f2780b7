from importlib.metadata import version

import pytest


@pytest.mark.parametrize("command", ["", "serve", "scenarios", "check", "play"])
def test_every_line_of_help_is_in_both_languages(sangar, command):
    english, spanish = (sangar(f"{command} --help --lang {lang}") for lang in ("en", "es"))
    assert english.status == spanish.status == 0
    assert "--lang" in english.out
    assert "cli." not in english.out + spanish.out
    assert set(english.out.split("\n")) & set(spanish.out.split("\n")) == {""}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("fight", "There is no command “fight”"),
        ("play", "SCENARIO_OR_SAVE is missing"),
        ("check --lang es", "Falta ARCHIVO"),
        ("play a b", "more arguments"),
        ("play a --fast", "There is no option “--fast”"),
        ("play a --seed", "--seed is missing or wrong"),
        ("play a --seed x", "--seed is missing or wrong"),
        ("play a --dice 3,7", "--dice is missing or wrong"),
        ("play a --bot recruit", "--bot is missing or wrong"),
        ("play a --bot a=random --bot A=recruit", "--bot is missing or wrong"),
        ("serve --port 65536", "--port is missing or wrong"),
        ("check a --points 0", "--points is missing or wrong"),
        ("scenarios --lang fr", "--lang is missing or wrong"),
        ("scenarios --json=yes", "--json takes no value"),
    ],
)
def test_bad_usage_exits_2_with_its_cause(sangar, line, cause):
    run = sangar(line)
    assert (run.status, run.out) == (2, "")
    assert cause in run.err


def test_the_version_is_the_package_s(sangar):
    assert sangar("--version") == (0, f"Sangar {version('sangar')}\n", "")


@pytest.mark.parametrize(
    ("variables", "line", "spanish"),
    [
        ({}, "--lang es scenarios", True),
        ({}, "scenarios --lang=es", True),
        ({"LANG": "es_AR.UTF-8"}, "scenarios", True),
        ({"LANG": "es_ES"}, "scenarios --lang en", False),
        ({"LANG": "es_ES", "LC_ALL": "C"}, "scenarios", False),
        ({"LANG": "ca_ES", "LANGUAGE": "ca:es:en"}, "scenarios", True),
        ({"LANG": "fr_FR"}, "scenarios", False),
    ],
)
def test_the_language_is_the_one_asked_for_or_the_locale_s(
    sangar, monkeypatch, variables, line, spanish
):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert ("Escenarios incluidos" if spanish else "Built-in scenarios") in sangar(line).out
