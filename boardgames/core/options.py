"""Typed options. One declaration feeds the set-up form, the command line and saved games."""

from collections.abc import Iterable
from typing import Any, ClassVar, Generic, Self, TypeVar, cast, overload

from boardgames.core.errors import InputError
from boardgames.core.phrase import Phrase, joined, tr, with_english
from boardgames.core.text import quoted

T = TypeVar("T")

_BOOLEAN_WORDS = {"true": True, "yes": True, "on": True, "1": True}
_BOOLEAN_WORDS |= {"false": False, "no": False, "off": False, "0": False}
_NUMBER_REFUSALS = {
    (int, False, False): tr("{name} must be a whole number, not {value}"),
    (int, True, False): tr("{name} must be a whole number from {low:,}, not {value}"),
    (int, False, True): tr("{name} must be a whole number up to {high:,}, not {value}"),
    (int, True, True): tr("{name} must be a whole number from {low:,} to {high:,}, not {value}"),
    (float, False, False): tr("{name} must be a number, not {value}"),
    (float, True, False): tr("{name} must be a number from {low:,}, not {value}"),
    (float, False, True): tr("{name} must be a number up to {high:,}, not {value}"),
    (float, True, True): tr("{name} must be a number from {low:,} to {high:,}, not {value}"),
}
"""By an option's kind, and whether it has a lower limit and an upper one."""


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
        self.kind = kind or (str if isinstance(default, str) else type(default))
        self.hidden = hidden
        self.name = ""
        if self.kind not in (int, float, bool, str):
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
            raise InputError(self._refusal(value)) from None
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

    def _refusal(self, value: object) -> str:
        name = self.name
        if isinstance(self.label, Phrase):  # Its name is an English word.
            name = with_english(name, joined(" ", [self.label, f"({name})"]))
        facts = {"name": name, "value": quoted(value)}
        if self.choices:
            choices = ", ".join(map(str, self.choices))
            return tr("{name} must be one of {choices}, not {value}", choices=choices, **facts)
        if self.kind is bool:
            # Translators: "true" and "false" are typed, so they stay in English.
            return tr("{name} must be true or false, not {value}", **facts)
        message = _NUMBER_REFUSALS[self.kind, self.low is not None, self.high is not None]
        return message.format(low=self.low, high=self.high, **facts)


class Configurable:
    """The base of `Game` and `Player`: an id, a title, and options given as keyword arguments."""

    id: ClassVar[str]
    title: ClassVar[str]

    def __init__(self, /, **values: object) -> None:
        options = self.options()
        for name in values:
            if name not in options:
                raise InputError(self._no_such_option(name))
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

    def _no_such_option(self, name: str) -> str:
        facts = {"id": self.id, "name": quoted(name)}
        if options := ", ".join(self.options()):
            return tr(
                "{id} has no option {name}; its options are {options}", options=options, **facts
            )
        return tr("{id} has no option {name}; it takes none", **facts)


def read_pairs(pairs: Iterable[str]) -> dict[str, str]:
    """Parse options written as KEY=VALUE."""
    values = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not equals or not key.strip():
            raise InputError(tr("an option is written KEY=VALUE, not {text}", text=quoted(pair)))
        values[key.strip()] = value.strip()
    return values
