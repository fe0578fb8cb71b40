"""A kind of file that holds games."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import BinaryIO, NamedTuple

from boardgames.core.errors import InputError
from boardgames.core.game import AnyGame
from boardgames.core.record import Record


class Mended(NamedTuple):
    """What can be kept of a game that does not hold, and a `warning` if anything is left out.

    It is `faulty` if the file has an error, and not just a habit of the program that wrote it.
    """

    record: Record
    warning: str = ""
    faulty: bool = False


@dataclass(frozen=True)
class FileFormat:
    """`id` is the extension. It holds the `games` with these ids or, with none given, any.

    `read` yields each game as it comes to it, or in its place an `InputError` that says what is
    wrong with it. It need not check the moves. It raises one if the whole file is at fault.

    A `text` format is given UTF-8 in place of an older encoding. `mend` is asked about a game whose
    moves or result do not hold, and may answer None.
    """

    id: str
    read: Callable[[BinaryIO], Iterator[Record | InputError]]
    write: Callable[[BinaryIO, Iterable[Record]], None]
    games: tuple[str, ...] = ()
    text: bool = False
    mend: Callable[[Record, AnyGame], Mended | None] = lambda record, game: None

    def holds(self, game_id: str) -> bool:
        return not self.games or game_id in self.games
