import json

from hypothesis import given
from hypothesis import strategies as st

from verifier.runtime.compact import compact

TEXT = st.text(st.characters(max_codepoint=127)) | st.text(st.characters(exclude_categories=[]))
LEAVES = st.none() | st.booleans() | st.integers() | st.just(10**30) | st.just("\ud800") | TEXT
VALUES = st.recursive(LEAVES, lambda inner: st.lists(inner) | st.dictionaries(TEXT, inner))


@given(VALUES, st.booleans())
def test_it_writes_what_the_standard_library_does(value, sort):
    assert compact(value, sort) == json.dumps(value, sort_keys=sort, separators=(",", ":"))
