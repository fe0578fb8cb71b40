"""A made-up language: English with accents on its letters, and 40% longer."""

import re

from boardgames.core.phrase import translate
from boardgames.languages.catalogues import Translated

ACCENTED = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "áþçđéƒğĥíĵķĺмñóρφŕšţúνŵχýžÁÞÇĐÉΓĞĤÍĴĶĹМÑÓΡΦŔŠŢÚΛŴΧÝŽ",
)
GROWTH = 0.4


class MadeUp(Translated):
    def __init__(self):
        super().__init__("de")  # For its numbers, dates and lists.
        self.code = "xx"

    def look_up(self, message, count):
        owed = 0.0

        def longer(found):
            nonlocal owed
            if not (word := found["word"]):
                return found[0]
            owed += GROWTH * (len(word) + len(found["space"]))
            more, owed = round(owed), owed - round(owed)
            return (word + (word * 2)[:more]).translate(ACCENTED) + found["space"]

        text = message.plural if message.plural and count != 1 else message.text
        return re.sub(r"\{.*?\}|(?P<word>[A-Za-z]+)(?P<space> ?)", longer, text)

    def enumeration(self, items, style):
        return super().enumeration(items, style).replace(" und ", " úñđ ").replace(" oder ", " óŕ ")


MADE_UP = MadeUp()


def english_in(text):
    """The words of a text that no catalogue could translate. A move is not a word."""
    return re.findall(r"\b[A-Za-z][a-z]{2,}\b", translate(text, MADE_UP))
