"""The options that an engine declares, and the values that each of them takes."""

import re
from typing import NamedTuple, Self

from boardgames.core.errors import InputError
from boardgames.core.options import Option
from boardgames.core.phrase import tr
from boardgames.core.text import printable, quoted


class EngineOption(NamedTuple):
    """An `option` line. Values are checked here, since engines silently ignore bad ones."""

    name: str
    kind: str
    low: int | None = None
    high: int | None = None
    choices: tuple[str, ...] = ()

    @classmethod
    def read(cls, line: str) -> Self | None:
        if not (found := re.match(r"option\s+name\s+(.+?)\s+type\s+(\w+)(.*)", line)):
            return None
        limits = (re.search(rf"\s{word}\s+(-?\d{{1,18}})", found[3]) for word in ("min", "max"))
        low, high = (int(limit[1]) if limit else None for limit in limits)
        choices = tuple(choice.strip() for choice in re.split(r"\svar\s", found[3])[1:])
        return cls(found[1], found[2], low, high, choices)

    def command(self, value: str) -> str:
        """The `setoption` command that gives it this value."""
        if self.kind == "button":
            return f"setoption name {self.name}"
        return f"setoption name {self.name} value {self._checked(printable(value).strip())}"

    def _checked(self, value: str) -> str:
        if self.kind == "spin":
            return str(self._number(value))
        if self.kind == "check":
            try:
                return "true" if Option(False).read(value) else "false"
            except InputError:
                words = tr("the engine's {option} is true or false, not {value}")
                raise self._error(words, value) from None
        if self.kind == "combo" and self.choices:
            by_word = {choice.lower(): choice for choice in self.choices}
            if value.lower() not in by_word:
                words = tr("the engine's {option} is one of {choices}, not {value}")
                raise self._error(words, value, choices=", ".join(self.choices))
            return by_word[value.lower()]
        return value

    def _number(self, value: str) -> int:
        if not (whole := re.fullmatch(r"([-+]?[0-9]{1,18})(\.0*)?", value)):
            raise self._error(tr("the engine's {option} is a whole number, not {value}"), value)
        number = int(whole[1])
        if self.low is not None and self.high is not None and not self.low <= number <= self.high:
            words = tr("the engine's {option} is from {low} to {high}, not {value}")
            raise self._error(words, value, low=self.low, high=self.high)
        return number

    def _error(self, words: str, value: str, **more: object) -> InputError:
        return InputError(printable(words.format(option=self.name, value=quoted(value), **more)))
