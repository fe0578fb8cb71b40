"""The languages that there are catalogues for, and the choice among them."""

import os
from collections.abc import Callable, Iterable
from functools import cache

from boardgames.core.language import ENGLISH, Language
from boardgames.core.phrase import CATALOGUES, tr, translate
from boardgames.core.text import quoted
from boardgames.languages.catalogues import Translated
from boardgames.languages.system import system_languages

VARIABLE = "BOARDGAMES_LANGUAGE"
SETTING = "language"
"""Its value is a language's code, or empty for the system's language."""

_OWN_NAME = tr.in_context("the name of the catalogue's own language", "English")
# Translators: never shown. Give the letters beyond a to z that a terminal needs for your language.
_LETTERS = tr.in_context("some letters of the catalogue's own language", "abc")


@cache
def available() -> dict[str, Language]:
    """By code. No catalogue is read until its language is used."""
    codes = sorted(path.parts[-3] for path in CATALOGUES.glob("*/LC_MESSAGES/messages.mo"))
    return {ENGLISH.code: ENGLISH} | {code: Translated(code) for code in codes}


def own_name(language: Language) -> str:
    """Such as "Deutsch"."""
    return str(translate(_OWN_NAME, language))


def english_name(language: Language) -> str:
    from babel import Locale

    return Locale.parse(language.locale).english_name or language.code


def fits_encoding(language: Language, encoding: str) -> bool:
    """Whether the encoding has the language's letters."""
    try:
        (own_name(language) + translate(_LETTERS, language)).encode(encoding)
    except UnicodeError:
        return False
    return True


def best_match(tags: Iterable[str]) -> Language | None:
    """The first that there is of some languages, written as in "pt-BR" or "de_AT.UTF-8"."""
    by_code = {code.lower(): language for code, language in available().items()}
    for tag in tags:
        code = tag.strip().lower().partition(".")[0].partition("@")[0].replace("-", "_")
        if language := by_code.get(code) or by_code.get(code.partition("_")[0]):
            return language
    return None


def is_overridden() -> bool:
    return best_match([os.environ.get(VARIABLE, "")]) is not None


def chosen(setting: str, complain: Callable[[str], object]) -> Language:
    """The language of the environment variable, or else of the setting, or else of the system."""
    wish = os.environ.get(VARIABLE, "")
    language = best_match([wish, setting]) or best_match(system_languages()) or ENGLISH
    if wish and not is_overridden():
        complain(
            tr(
                "{variable} is {value}, but it must be one of {codes}",
                variable=VARIABLE,
                value=quoted(wish),
                codes=", ".join(available()),
            )
        )
    return language
