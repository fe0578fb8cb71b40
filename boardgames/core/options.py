"""Typed options. One declaration feeds the set-up form, the command line and saved games."""

from collections.abc import Iterable
from typing import Any, ClassVar, Generic, Self, TypeVar, cast, overload

from boardgames.core.errors import InputError
from boardgames.core.text import quoted

T = TypeVar("T")

_BOOLEAN_WORDS = {"true": True, "yes": True, "on": True, "1": True}
_BOOLEAN_WORDS |= {"false": False, "no": False, "off": False, "0": False}
_KIND_NAMES = {int: "a whole number", float: "a number", bool: "true or false", str: "text"}


class Option(Generic[T]):
    """A setting that users may change, declared as a class attribute of a game or a player.

    Given `width = Option(7, low=4, high=20)`, `self.width` is the chosen value. The type is that of
    `default` (int, float, bool or str); give `kind` if the default is None. A `hidden` option does
    not appear in the window's forms.
    """

    def __init__(
        self,
        default: T,
        label: str = "",
        *,
        low: float | None = None,
        high: float | None = None,
        choices: Iterable[object] = (),
        kind: type | None = None,
        hidden: bool = False,
    ) -> None:
        self.default = default
        self.label = label
        self.low = low
        self.high = high
        self.choices = tuple(choices)
        self.kind = kind or type(default)
        self.hidden = hidden
        self.name = ""
        if self.kind not in _KIND_NAMES:
            raise TypeError("an option is an int, a float, a bool or a str")

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name
        self.label = self.label or name.replace("_", " ").capitalize()

    @overload
    def __get__(self, instance: None, owner: type) -> Self: ...
    @overload
    def __get__(self, instance: object, owner: type) -> T: ...
    def __get__(self, instance: object, owner: type) -> Self | T:
        return self if instance is None else self.default

    def read(self, value: object) -> T:
        """Convert `value`, which may be text, to the option's type. Raises an `InputError`."""
        if value is None and self.default is None:
            return self.default
        try:
            converted = self._convert(str(value).strip())
            allowed = (self._convert(str(choice)) for choice in self.choices)
            if self.choices and converted != self.default and converted not in allowed:
                raise ValueError(value)
        except (KeyError, ValueError):
            raise InputError(
                f"{self.name} must be {self._describe_allowed()}, not {quoted(value)}"
            ) from None
        return cast(T, converted)

    def choices_in(self, game: Any) -> tuple[object, ...]:
        """The choices that a form lists. Override it if they depend on the game being played."""
        return self.choices

    def _convert(self, text: str) -> object:
        if self.kind is bool:
            return _BOOLEAN_WORDS[text.lower()]
        if self.kind is str:
            return text
        number = self.kind(text)
        low = -1e300 if self.low is None else self.low
        high = 1e300 if self.high is None else self.high
        if not low <= number <= high:  # Also refuses NaN and infinity.
            raise ValueError(text)
        return number

    def _describe_allowed(self) -> str:
        if self.choices:
            return "one of " + ", ".join(map(str, self.choices))
        text = _KIND_NAMES[self.kind]
        if self.low is not None:
            text += f" from {self.low:,}"
        if self.high is not None:
            text += f" {'up ' if self.low is None else ''}to {self.high:,}"
        return text


class Configurable:
    """The base of `Game` and `Player`: an id, a title, and options given as keyword arguments."""

    id: ClassVar[str]
    title: ClassVar[str]

    def __init__(self, /, **values: object) -> None:
        options = self.options()
        for name in values:
            if name not in options:
                known = f"its options are {', '.join(options)}" if options else "it takes none"
                raise InputError(f"{self.id} has no option {quoted(name)}; {known}")
        for name, option in options.items():
            setattr(self, name, option.read(values[name]) if name in values else option.default)

    @classmethod
    def options(cls) -> dict[str, Option[Any]]:
        """The declared options by name, in the order of their declaration."""
        members = {name: value for base in cls.__mro__[::-1] for name, value in vars(base).items()}
        return {name: value for name, value in members.items() if isinstance(value, Option)}

    @property
    def settings(self) -> dict[str, Any]:
        """The value of each option."""
        return {name: getattr(self, name) for name in self.options()}


def read_pairs(pairs: Iterable[str]) -> dict[str, str]:
    """Parse options written as KEY=VALUE."""
    values = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not equals or not key.strip():
            raise InputError(f"an option is written KEY=VALUE, not {quoted(pair)}")
        values[key.strip()] = value.strip()
    return values
