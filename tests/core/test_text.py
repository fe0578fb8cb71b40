import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardgames.core.text import MAX_NAME_LENGTH, clean_name


@given(st.text(st.characters()))
def test_a_clean_name_is_short_and_free_of_control_codes(text):
    name = clean_name(text)
    assert len(name) <= MAX_NAME_LENGTH
    assert not any(unicodedata.category(character) in ("Cc", "Cs") for character in name)


SCOTLAND = "\U0001f3f4" + "".join(chr(0xE0000 + ord(letter)) for letter in "gbsct\x7f")


@pytest.mark.parametrize("name", [f"Isla {SCOTLAND}", "Ali \u0639\u0644\u064a", "a\u200db", "!"])
def test_a_name_stays_as_typed(name):
    assert clean_name(f"\x07{name}\n") == name


@pytest.mark.parametrize("blank", ["\u200d", "\u200c \u200d", "\ufe0f", "\u3164", SCOTLAND[1:]])
def test_what_shows_nothing_is_no_name(blank):
    assert clean_name(blank) == ""


def test_invisible_letters_are_kept_only_in_a_whole_flag():
    assert clean_name(f"Ann{SCOTLAND[1:]}") == "Ann"
    assert clean_name("x" * 37 + SCOTLAND) == "x" * 37 + SCOTLAND[0]
