import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardgames.core.text import MAX_NAME_LENGTH, clean_name, decode


@given(st.text(st.characters()))
def test_a_clean_name_is_short_and_free_of_control_codes(text):
    name = clean_name(text)
    assert len(name) <= MAX_NAME_LENGTH
    assert not any(unicodedata.category(character) in ("Cc", "Cs") for character in name)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_text_reads_the_same_however_it_was_saved(encoding):
    assert decode("Zoë paid €5".encode(encoding)) == "Zoë paid €5"
