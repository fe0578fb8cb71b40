"""A language other than English: its words from gettext catalogues, and the rest from Babel.

Babel takes long to import, so that waits until a number or a list needs it.
"""

import gettext
import struct
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from string import Formatter
from typing import Any

from boardgames.core.language import ENGLISH, Language, ListStyle, Message


class Translated(Language, Formatter):
    def __init__(self, code: str) -> None:
        self.code = self.locale = code
        self._catalogues: dict[str, gettext.NullTranslations] = {}

    def sentence(self, message: Message, count: int, arguments: Mapping[str, object]) -> str:
        """In English, if the translation is missing or names an argument that there is not."""
        text = self.look_up(message, count)
        with suppress(LookupError, ValueError, AttributeError, TypeError):
            return self.vformat(text, (), arguments) if arguments else text
        return ENGLISH.sentence(message, count, arguments)

    def look_up(self, message: Message, count: int) -> str:
        catalogue = self._catalogue(message.folder)
        if message.plural:
            return catalogue.ngettext(message.text, message.plural, abs(count))
        if message.context:
            return catalogue.pgettext(message.context, message.text)
        return catalogue.gettext(message.text) if message.text else ""

    def format_field(self, value: Any, format_spec: str) -> Any:
        is_number = isinstance(value, int | float)
        return self.number(value, format_spec) if is_number else format(value, format_spec)

    def number(self, value: float, spec: str) -> str:
        text = format(value, spec)
        return text if text.lstrip("+-").isdigit() else text.translate(self._signs)

    def enumeration(self, items: Sequence[str], style: ListStyle) -> str:
        from babel.lists import format_list

        return format_list(items, style, self.locale)

    @cached_property
    def _signs(self) -> dict[int, str]:
        from babel import Locale, numbers

        return {
            ord("."): numbers.get_decimal_symbol(self.locale),
            ord(","): numbers.get_group_symbol(self.locale),
            ord("%"): Locale.parse(self.locale).percent_formats[None].suffix[0] or "%",
        }

    def _catalogue(self, folder: str) -> gettext.NullTranslations:
        """An empty one, if the folder has none that can be read."""
        if folder not in self._catalogues:
            try:
                # Not `gettext.translation`, which would take pt_PT for pt.
                with Path(folder, self.code, "LC_MESSAGES", "messages.mo").open("rb") as file:
                    self._catalogues[folder] = gettext.GNUTranslations(file)
            except (OSError, ValueError, LookupError, struct.error):
                self._catalogues[folder] = gettext.NullTranslations()
        return self._catalogues[folder]
