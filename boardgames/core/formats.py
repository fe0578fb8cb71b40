"""A kind of file that holds games."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import BinaryIO

from boardgames.core.errors import InputError
from boardgames.core.record import Record


@dataclass(frozen=True)
class FileFormat:
    """`id` is the extension. It holds the `games` with these ids or, with none given, any.

    `read` yields each game as it comes to it, or in its place an `InputError` that says what is
    wrong with it. It need not check the moves. It raises one if the whole file is at fault.
    """

    id: str
    read: Callable[[BinaryIO], Iterator[Record | InputError]]
    write: Callable[[BinaryIO, Iterable[Record]], None]
    games: tuple[str, ...] = ()

    def holds(self, game_id: str) -> bool:
        return not self.games or game_id in self.games
