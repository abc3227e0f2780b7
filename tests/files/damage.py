"""Every way to spoil one value of a document."""

from copy import deepcopy

REMOVED = object()
ODD_VALUES = (REMOVED, None, True, -1, 0, 7.25, 10**9, "", "x", [], [[]], ["x"], {}, {"x": 1})


def places(value, path=()):
    """The path of every value, going only two items into each list."""
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value[:2]):
            yield (*path, key)
            yield from places(item, (*path, key))


def changed(data, path, value):
    data = holder = deepcopy(data)
    for key in path[:-1]:
        holder = holder[key]
    if value is REMOVED:
        del holder[path[-1]]
    else:
        holder[path[-1]] = value
    return data


def spoilt(data, every=1):
    changes = [(path, value) for path in places(data) for value in ODD_VALUES]
    return (changed(data, path, value) for path, value in changes[::every])
