"""A number for a position, which is the same by any order of moves and in any process."""

from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from dataclasses import fields, is_dataclass
from enum import Enum
from hashlib import blake2b
from typing import Any

from boardgames.core.game import AnyGame
from boardgames.core.phrase import Phrase
from boardgames.core.record import move_reader
from boardgames.core.starts import starting_state

_SCALARS = frozenset({str, Phrase, int, bool, bytes, float, type(None)})


class PositionIds:
    """Call it with a state. The library stores these numbers, so the method must not change."""

    def __init__(self, game: AnyGame) -> None:
        self.game = game
        self.read_and_play: Callable[[Any, str], tuple[str, Any]] = move_reader(game)
        # Options at their defaults are left out, so the numbers stay if a game gains an option.
        options = game.options()
        unusual = {k: value for k, value in game.settings.items() if value != options[k].default}
        self._rules = f"{game.id} {_as_text(unusual)}"

    def __call__(self, state: Any) -> bytes:
        text = f"{self._rules} {self.game.turn(state)} {_as_text(self.game.key(state))}"
        return blake2b(text.encode(errors="replace"), digest_size=8).digest()

    def along(self, start: str | None, moves: Sequence[str]) -> Iterator[tuple[bytes, str]]:
        """Each position of a game, and the move that was played there; at the end, ""."""
        state, _ = starting_state(self.game, start)
        for word in moves:
            standard, after = self.read_and_play(state, word)
            yield self(state), standard
            state = after
        yield self(state), ""


def _as_text(value: Any) -> str:
    """Like `repr`, but with no class names, no addresses, and sets in order."""
    if type(value) in _SCALARS:
        return repr(value)
    if isinstance(value, tuple | list):
        is_flat = _SCALARS.issuperset(map(type, value))
        return repr(tuple(value) if is_flat else tuple(map(_as_text, value)))
    if isinstance(value, Enum):
        return value.name
    if isinstance(value, Set | Mapping):
        return repr(sorted(map(_as_text, value.items() if isinstance(value, Mapping) else value)))
    if is_dataclass(value):
        return _as_text([getattr(value, field.name) for field in fields(value) if field.compare])
    return _as_text(value.__getstate__()) if " at 0x" in repr(value) else repr(value)
