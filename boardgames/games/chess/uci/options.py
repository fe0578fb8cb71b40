"""The options that an engine declares, and the values that each of them takes."""

import re
from typing import NamedTuple, Self

from boardgames.core.errors import InputError
from boardgames.core.text import printable, quoted

_SWITCH = dict.fromkeys(("true", "yes", "on", "1"), "true")
_SWITCH |= dict.fromkeys(("false", "no", "off", "0"), "false")


class EngineOption(NamedTuple):
    """An engine ignores a value that does not fit its option, and says nothing."""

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

    def order(self, value: str) -> str:
        """The command that sets it."""
        if self.kind == "button":
            return f"setoption name {self.name}"
        return f"setoption name {self.name} value {self._written(printable(value).strip())}"

    def _written(self, value: str) -> str:
        if self.kind == "spin":
            return str(self._number(value))
        if self.kind == "check":
            if value.lower() not in _SWITCH:
                raise self._refusal("true or false", value)
            return _SWITCH[value.lower()]
        if self.kind == "combo" and self.choices:
            by_word = {choice.lower(): choice for choice in self.choices}
            if value.lower() not in by_word:
                raise self._refusal(f"one of {', '.join(self.choices)}", value)
            return by_word[value.lower()]
        return value

    def _number(self, value: str) -> int:
        if not (whole := re.fullmatch(r"([-+]?[0-9]{1,18})(\.0*)?", value)):
            raise self._refusal("a whole number", value)
        number = int(whole[1])
        if self.low is not None and self.high is not None and not self.low <= number <= self.high:
            raise self._refusal(f"from {self.low} to {self.high}", value)
        return number

    def _refusal(self, wanted: str, value: str) -> InputError:
        return InputError(printable(f"the engine's {self.name} is {wanted}, not {quoted(value)}"))
