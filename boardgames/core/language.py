"""What a phrase needs from a language, and how English answers.

The other languages are in `boardgames.languages`, which reads their catalogues.
"""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

ListStyle = Literal["standard", "or"]


class Message(NamedTuple):
    """An entry of the gettext catalogues in `folder`."""

    folder: str
    text: str
    plural: str = ""
    context: str = ""


class Language:
    """English, in which the code and all files are written."""

    code = "en"
    locale = "en_GB"
    """Babel's name for its way of writing dates and numbers."""

    def sentence(self, message: Message, count: int, arguments: Mapping[str, object]) -> str:
        """The message in its form for `count`, filled with arguments that are in this language."""
        text = message.plural if message.plural and count != 1 else message.text
        return text.format_map(arguments) if arguments else text

    def number(self, value: float, spec: str) -> str:
        return format(value, spec)

    def enumeration(self, items: Sequence[str], style: ListStyle) -> str:
        *first, last = items
        word = "or" if style == "or" else "and"
        return f"{', '.join(first)} {word} {last}" if first else last


ENGLISH = Language()
