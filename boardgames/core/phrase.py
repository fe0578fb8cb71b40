"""Text for people, which each reader gets in their own language.

A `Phrase` is an English string that remembers how it was made. So files, JSON and scripts get
English, and no code but a shell needs to know the language: it calls `translate` as it shows the
text. The methods of `str`, and f-strings, give plain English. To put phrases together, pass them as
arguments of another, or use the functions here.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, Self

from boardgames.core.language import ENGLISH, Language, ListStyle, Message

P = ParamSpec("P")

_FINAL_MARKS = (".", "!", "?", "…", "\u3002", "\uff01", "\uff1f")


class Phrase(str):
    """`wording(language, *parts)` gives its text in any language."""

    wording: Callable[..., str]
    parts: tuple[Any, ...]

    def __new__(cls, english: str, wording: Callable[..., str], parts: tuple[Any, ...]) -> Self:
        phrase = super().__new__(cls, english)
        phrase.wording, phrase.parts = wording, parts
        return phrase

    def __getnewargs__(self) -> tuple[Any, ...]:
        return str(self), self.wording, self.parts

    def format(self, *args: object, **arguments: object) -> str:
        """Fill in a message that was declared without its arguments."""
        if self.wording is not _sentence or args:
            return super().format(*args, **arguments)
        message, count, earlier = self.parts
        if not (earlier or arguments):
            super().format()  # It raises a `KeyError` if some are needed.
        return _filled(message, count, earlier | arguments)


def translate(text: str, language: Language) -> str:
    """A phrase in the language. Any other text, such as a person's name, stays as it is."""
    if language is ENGLISH or not isinstance(text, Phrase):
        return text
    return text.wording(language, *text.parts)


def worded(
    wording: Callable[Concatenate[Language, P], str], *parts: P.args, **_: P.kwargs
) -> Phrase:
    """The phrase that a function words. Use a module's own function, so that it can be pickled."""
    return Phrase(wording(ENGLISH, *parts, **_), wording, parts)


def with_english(english: str, phrase: str) -> Phrase:
    """A phrase that has other words in English, such as those that were stored for it."""
    return Phrase(english, as_phrased, (phrase,))


def as_phrased(language: Language, phrase: str) -> str:
    """The `wording` of a phrase that leaves that to another."""
    return translate(phrase, language)


class Messages:
    """Marks text for translation by the gettext catalogues in `folder`, which is beside `file`.

    Name it `tr`, since that is what the extractor looks for. Arguments are named, as in
    `tr("{name} wins", name=name)`, and a phrase among them is translated too.
    """

    def __init__(self, file: str | Path, folder: str = "locale") -> None:
        self._folder = str(Path(file).with_name(folder))

    def __call__(self, text: str, /, **arguments: object) -> str:
        if arguments:
            return _filled(Message(self._folder, text), 1, arguments)
        return _without_arguments(self._folder, text)

    def plural(self, one: str, many: str, count: int, /, **arguments: object) -> str:
        """A message whose form depends on a whole number, which is its argument `count`."""
        return _filled(Message(self._folder, one, many), int(count), {"count": count, **arguments})

    def in_context(self, context: str, text: str, /, **arguments: object) -> str:
        """For English words with several meanings. Only translators see the `context`."""
        return _filled(Message(self._folder, text, context=context), 1, arguments)


CATALOGUES = Path(__file__).parents[1] / "locale"
tr = Messages(CATALOGUES)


@cache
def _without_arguments(folder: str, text: str) -> Phrase:
    return _filled(Message(folder, text), 1, {})


def _filled(message: Message, count: int, arguments: Mapping[str, object]) -> Phrase:
    plain = {name: _as_argument(value) for name, value in arguments.items()}
    return worded(_sentence, message, count, plain)


def _as_argument(value: Any) -> str | float:
    """Text or a number, so that the phrase can be pickled. An error gives its message."""
    value = value.item() if hasattr(value, "item") else value  # numpy's numbers
    return value if isinstance(value, str | int | float) else str(value)


def _sentence(
    language: Language, message: Message, count: int, arguments: Mapping[str, str | float]
) -> str:
    translated = {
        name: translate(value, language) if isinstance(value, str) else value
        for name, value in arguments.items()
    }
    return language.sentence(message, count, translated)


def number(value: float, spec: str = ",") -> str:
    """A number by a format such as ".1%", with the reader's decimal sign and digit groups."""
    return worded(_number, value, spec)


def _number(language: Language, value: float, spec: str) -> str:
    return language.number(value, spec)


def joined(separator: str, parts: Iterable[str]) -> str:
    """Separate facts side by side, without those that are empty. Not for building a sentence."""
    return worded(_joined, separator, tuple(filter(None, parts)))


def _joined(language: Language, separator: str, parts: Sequence[str]) -> str:
    return translate(separator, language).join(translate(part, language) for part in parts)


def with_commas(parts: Iterable[str]) -> str:
    return joined(tr.in_context("between the items of a list", ", "), parts)


def with_detail(subject: str, detail: str) -> str:
    """Such as "White wins: checkmate". If either is empty, there is no colon."""
    return joined(tr.in_context("between a subject and its detail", ": "), [subject, detail])


def all_of(items: Iterable[str]) -> str:
    """Such as "Ann, Bo and Cy"."""
    return worded(_enumeration, tuple(items), "standard")


def one_of(items: Iterable[str]) -> str:
    """Such as "roll or hold"."""
    return worded(_enumeration, tuple(items), "or")


def _enumeration(language: Language, items: Sequence[str], style: ListStyle) -> str:
    texts = [translate(item, language) for item in items]
    return language.enumeration(texts, style) if texts else ""


def sentences(*parts: str, stop: bool = False) -> str:
    """Whole sentences, one after another, each with a capital. Empty ones are left out.

    A full stop is put between them where it is missing and, with `stop`, after the last.
    """
    return worded(_sentences, tuple(map(capitalised, filter(None, parts))), stop)


def _sentences(language: Language, parts: Sequence[str], stop: bool) -> str:
    between = translate(tr.in_context("between two sentences", ". "), language)
    texts = [translate(part, language) for part in parts]
    ended = [text + (between[1:] if text.endswith(_FINAL_MARKS) else between) for text in texts]
    return "".join(ended).rstrip() if stop else "".join(ended[:-1] + texts[-1:])


def changed(change: Callable[[str], str], text: str) -> str:
    """`change(text)`, in whichever language it is shown."""
    return worded(_changed, change, text) if isinstance(text, Phrase) else change(text)


def _changed(language: Language, change: Callable[[str], str], text: str) -> str:
    return change(translate(text, language))


def capitalised(text: str) -> str:
    return changed(_with_a_capital, text)


def _with_a_capital(text: str) -> str:
    marks = len(text) - len(text.lstrip("¿¡"))
    return text[:marks] + text[marks : marks + 1].upper() + text[marks + 1 :]
