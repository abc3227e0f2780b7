import copy
import json

from hypothesis import given, settings
from hypothesis import strategies as st

from sangar.core.patches import difference, patched

KEYS = st.sampled_from(["a", "b", "c", ""])
VALUES = st.recursive(
    st.sampled_from([None, 0, 2, "", "a"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner),
    max_leaves=6,
)
OBJECTS = st.dictionaries(KEYS, VALUES)


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(OBJECTS, OBJECTS)
def test_a_stored_patch_turns_one_object_into_the_other_and_changes_neither(before, after):
    originals = copy.deepcopy((before, after))
    patch = json.loads(json.dumps(difference(before, after)))
    assert patched(before, patch) == after
    assert (before, after) == originals
    assert bool(patch) == (before != after)


def test_a_patch_holds_only_what_changed_and_replaces_lists_whole():
    before = {"same": 1, "gone": 2, "unit": {"count": 3, "at": [1, 2]}}
    after = {"same": 1, "unit": {"count": 3, "at": [1, 5]}, "new": None}
    assert difference(before, after) == [[["gone"]], [["unit", "at"], [1, 5]], [["new"], None]]
