"""File formats for saved games."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import BinaryIO, NamedTuple

from boardgames.core.errors import InputError
from boardgames.core.game import AnyGame
from boardgames.core.record import Record


class Mended(NamedTuple):
    """An invalid game after repair, with a `warning` if part of it was dropped.

    `faulty` means that the file has a real error, not just a quirk of the program that wrote it.
    """

    record: Record
    warning: str = ""
    faulty: bool = False


@dataclass(frozen=True)
class FileFormat:
    """A file format for games. `id` is its extension, and `games` limits it to those game ids.

    `read` yields each game, or an `InputError` in place of a bad one. It raises an `InputError` if
    the whole file is bad. It need not check the moves. If `text` is true, the file is converted to
    UTF-8 before `read` gets it.

    `mend` is called for a game with an illegal move or a wrong result. It returns the repaired
    game, or None to reject it.
    """

    id: str
    read: Callable[[BinaryIO], Iterator[Record | InputError]]
    write: Callable[[BinaryIO, Iterable[Record]], None]
    games: tuple[str, ...] = ()
    text: bool = False
    mend: Callable[[Record, AnyGame], Mended | None] = lambda record, game: None

    def holds(self, game_id: str) -> bool:
        return not self.games or game_id in self.games
