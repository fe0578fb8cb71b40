"""Keeping a table's rounds in the library, and in a file if one was asked for."""

from collections.abc import Callable, Sequence

from boardgames.core.errors import InputError, PluginError
from boardgames.core.record import Record
from boardgames.plugins import Registry
from boardgames.records.files import format_to_save, save_games
from boardgames.records.library import Library
from boardgames.table.round import Round
from boardgames.table.setup import Setup


class Keeper:
    """A failure never stops the game. It is told once, in `notices`, until saving works again."""

    def __init__(self, registry: Registry, setup: Setup, notices: list[str]) -> None:
        self._path = setup.save_path
        if self._path:
            self._format = format_to_save(self._path, registry, setup.game.id)
        self._library = Library()
        self._library.notices = self._notices = notices
        self._failures: dict[str, str] = {}
        self._stored: tuple[Round, Record] | None = None

    @property
    def safe(self) -> bool:
        """Whether the library or the file has the game as it stands."""
        return "" in self._failures.values()

    def keep(self, rounds: Sequence[Round], now: float) -> None:
        self._attempt("library", lambda: self._store(rounds[-1], rounds[-1].record(now)))
        if path := self._path:
            played = [each for each in rounds if each.worth_keeping] or rounds[-1:]
            records = (each.record(now) for each in played)
            self._attempt("file", lambda: save_games(path, records, self._format))

    def close(self) -> None:
        self._library.close()

    def _store(self, current: Round, record: Record) -> None:
        if self._stored == (current, record):
            return
        if current.worth_keeping:
            current.key = self._library.save(record, current.key)
        elif current.key:  # Every move has been taken back.
            self._library.delete(current.key)
            current.key = None
        self._stored = current, record

    def _attempt(self, place: str, save: Callable[[], None]) -> None:
        try:
            save()
            self._failures[place] = ""
        except (InputError, PluginError) as error:
            if str(error) != self._failures.get(place):
                self._notices.append(f"{error}; the game goes on")
            self._failures[place] = str(error)
