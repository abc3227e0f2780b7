"""Ways to spoil bytes, documents, tables and orders. Each takes its choices from a `Random`."""

import json
from collections import defaultdict
from copy import deepcopy

from tests.files.damage import ODD_VALUES, REMOVED, changed

NUMBERS = (
    *(-1, 0, 1, 2, 3, 6, 12, 30, 40, 99, 100, 101, 200, 600, 1200, 5000, 9999, 10_000, -1200),
    *(2**31, 2**53, -(2**53), 2**64, 10**400, 0.1, -0.0, 1e-320, 1e15, 1e308),
    *map(float, ("nan", "inf", "-inf")),
)
WORDS = (
    *("", " ", "-", "+", "0", "-1", "1.0", "1e3", "1/0", "2/3", "0,5", "nan", "0000", "9999"),
    *("٣", "０５０５", "²", "½", "①", "1_0", "9" * 5000, "−1"),  # noqa: RUF001
    *("ß", "İ", "ſ", "ǆ", "ﬃ", "ﷺ", "e\u0301", "\u0301", "\u202eabc", "🎲", "\u2028"),  # noqa: RUF001
    *("\ud800", "\0", "\x1b[2J", "\ufffe", "a\nb", "a b", "a,b", "x" * 24, "x" * 101),
    *("=1+1", 'Muñoz "el Rojo"', "2ª Cía. <A&B>", "{0}", "%s", "[/b]", "\\", "."),
    *("nobody", "draw", "with", "without", "all", "at", "truck", "captain"),
)
SNIPPETS = (b'"', b"'", b"[", b"]", b"{", b"}", b",", b";", b"=", b".", b"\\", b"\r", b"\n", b"\0")
SNIPPETS += (b"\xff\xfe", b"\xef\xbb\xbf", b"\xed\xa0\x80", b"\\ud800", b"9" * 30, b"-", b"e999")
SNIPPETS += (b"1941-04-30", b"0x" + b"f" * 5000, b"<", b"&", b"#")


def spoilt_bytes(content, random):
    at = random.randrange(len(content) + 1)
    end = at + random.choice((1, 1, 2, 8, 80))
    middle = random.choice((b"", random.randbytes(1), random.choice(SNIPPETS), content[at:end] * 2))
    return content[:at] if random.random() < 0.15 else content[:at] + middle + content[end:]


def spoilt_data(data, random, within=()):
    """One change. Every kind of place is as likely, so a rare key is hit as often as a hex."""
    everything = list(_values(data))
    kinds = defaultdict(list)
    for path, value in everything:
        if path[: len(within)] == within:
            kinds[_kind(path)].append((path, value))
    if not kinds:
        return data
    alike = random.choice(list(kinds.values()))
    path, old = random.choice(alike)
    if random.random() < 0.2:
        return changed(data, path, random.choice((*ODD_VALUES, *NUMBERS, *WORDS)))
    if random.random() < 0.25:
        return changed(data, path, random.choice(alike)[1])
    return changed(data, path, _plausible(old, [value for _, value in alike], everything, random))


def _values(holder, path=()):
    for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
        yield (*path, key), value
        if isinstance(value, dict | list):
            yield from _values(value, (*path, key))


def _kind(path):
    """Without positions in lists, and without the ids that pieces are filed under."""
    pairs = zip(("", *path), path, strict=False)
    return tuple(
        0 if isinstance(key, int) or up in ("pieces", "units") else key for up, key in pairs
    )


def _plausible(old, alike, everything, random):
    """A value of the right type, which gets past the schema to the checks behind it."""
    words = [word for path, value in everything for word in (path[-1], value) if type(word) is str]
    word = random.choice(random.choice((words, words, WORDS)))
    if isinstance(old, bool):
        return not old
    if isinstance(old, int | float):
        return random.choice(
            (old + 1, old - 1, old + 100, -old, old * 2, *random.sample(NUMBERS, 4))
        )
    if isinstance(old, list):
        return _spoilt_list(old, word, random)
    if isinstance(old, dict):
        return _spoilt_table(old, alike, word, random)
    return random.choice((word, word, word, str(old).upper(), f"{old}{word}", REMOVED))


def _spoilt_list(old, word, random):
    if not old:
        return [
            random.choice((word, word, 505, [word, 505], [word, "direct"], [word, word, [0, 9]]))
        ]
    at = random.randrange(len(old))
    choices = old[:at] + old[at + 1 :], old[:at], [*old, old[at]], old[::-1], old * 3, [*old, word]
    return deepcopy(random.choice(choices))


def _spoilt_table(old, alike, word, random):
    items = list(old.items())
    others = [item for table in alike if isinstance(table, dict) for item in table.items()]
    if not items:
        return {word: random.choice((1, word))}
    key, value = items.pop(random.randrange(len(items)))
    grafted = [(key, value), random.choice(others)]
    return dict(items + random.choice(([], [(key, value)], [(word, value)], grafted, grafted)))


def reordered(data, random):
    """The same JSON, with the keys of every table in another order."""
    if isinstance(data, dict):
        return {key: reordered(data[key], random) for key in random.sample(list(data), len(data))}
    return [reordered(item, random) for item in data] if isinstance(data, list) else data


def spoilt_rows(rows, random):
    rows = [list(row) for row in rows] or [[]]
    row = random.choice(rows)
    at, way = random.randrange(len(row) or 1), random.random()
    if way < 0.35:
        row[at : at + 1] = [random.choice(random.choice((WORDS, NUMBERS)))]
    elif way < 0.7:
        row[at : at + 1] = random.choice(rows)[at : at + 1]
    elif way < 0.8:
        row[at : at + 1] = [f"{''.join(map(str, row[at : at + 1]))} {random.choice(WORDS)}"]
    elif way < 0.9:
        times = random.choice((0, 2))
        rows = [each[:at] + each[at : at + 1] * times + each[at + 1 :] for each in rows]
    else:
        rows = _spoilt_list(rows, [], random)
    return rows


def spoilt_order(order, vocabulary, random):
    words = order.split() or [""]
    at = random.randrange(len(words))
    number, other = (random.choice((*NUMBERS, *WORDS[:22])) for _ in range(2))
    known, odd = random.choice(vocabulary), random.choice(WORDS)
    choices = [], [words[at]] * random.choice((2, 300)), [odd], [words[at] + odd], [str(number)]
    choices += [f"{number},{other}"], [known], [known], [known], [words[at], known]
    return " ".join(words[:at] + random.choice(choices) + words[at + 1 :])


def as_toml(data):
    """It writes whatever it is given, which no TOML library will. A null is left out."""
    lines = (f"{_toml(key)} = {_toml(value)}\n" for key, value in data.items() if value is not None)
    return "".join(lines).encode(errors="backslashreplace")


def _toml(value):
    if isinstance(value, dict):
        pairs = (f"{_toml(key)}={_toml(item)}" for key, item in value.items() if item is not None)
        return "{" + ",".join(pairs) + "}"
    if isinstance(value, list):
        return "[" + ",".join(_toml(item) for item in value if item is not None) + "]"
    return repr(value) if isinstance(value, float) else json.dumps(value, ensure_ascii=False)
