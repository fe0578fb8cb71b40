"""The options that an engine declares, and the values that each of them takes."""

import re
from typing import NamedTuple, Self

from boardgames.core.errors import InputError
from boardgames.core.options import Option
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
                raise self._error("true or false", value) from None
        if self.kind == "combo" and self.choices:
            by_word = {choice.lower(): choice for choice in self.choices}
            if value.lower() not in by_word:
                raise self._error(f"one of {', '.join(self.choices)}", value)
            return by_word[value.lower()]
        return value

    def _number(self, value: str) -> int:
        if not (whole := re.fullmatch(r"([-+]?[0-9]{1,18})(\.0*)?", value)):
            raise self._error("a whole number", value)
        number = int(whole[1])
        if self.low is not None and self.high is not None and not self.low <= number <= self.high:
            raise self._error(f"from {self.low} to {self.high}", value)
        return number

    def _error(self, wanted: str, value: str) -> InputError:
        return InputError(printable(f"the engine's {self.name} is {wanted}, not {quoted(value)}"))
