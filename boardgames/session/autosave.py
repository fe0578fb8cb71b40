"""Saving a session's rounds after every change: to the library, and to a file if one was given."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path

from boardgames.core.errors import InputError, PluginError, blame
from boardgames.core.phrase import tr
from boardgames.core.record import Record
from boardgames.plugins import Registry
from boardgames.session.round import Round
from boardgames.session.setup import Setup
from boardgames.storage.atomic import Backup
from boardgames.storage.database import BusyError
from boardgames.storage.game_files import Loaded, format_to_save, load_games, save_games
from boardgames.storage.library import Library
from boardgames.storage.schema import BRIEF_TIMEOUT, TIMEOUT, Key
from boardgames.storage.studies import delete_keeping_notes

RETRY_INTERVAL = 0.5
SAVED_LATER = tr("{error}; the game goes on, and is saved as soon as it can be")
NOT_SAVED = tr("{error}; the game's last moves are not saved there")


class Autosave:
    """Saves a session's rounds. A failure never stops the game: it is reported once and retried."""

    def __init__(
        self,
        registry: Registry,
        setup: Setup,
        first: Round,
        library: Library,
        tell: Callable[[str], object],
    ) -> None:
        self._library = library
        self._tell = tell
        self._path = setup.save_path
        self._backup = None if setup.force else Backup(tell)
        self._earlier: list[Record] = []
        """The rounds that the file held before this session."""
        if self._path:
            self._format = format_to_save(self._path, registry, setup.game.id)
            if setup.resumption:
                self._keep_earlier_rounds(self._path, registry, first.record(0))
        self._stored: dict[Round, tuple[Key, Record]] = {}
        """Each round's key in the library, and the record that was last saved there."""
        if resumed := setup.resumption:
            self._stored[first] = resumed.key, resumed.record
        self._finished = 0
        """How many rounds are in the library in their final state, and need no more saving."""
        self._failures: dict[str, str] = {}
        """Why the last save failed, by place: "library" or "file"."""
        self._last_try = 0.0
        self._is_closing = False

    @property
    def safe(self) -> bool:
        """Whether at least one of the library and the file is up to date."""
        places = 2 if self._path else 1
        return len(self._failures) < places

    @property
    def unsaved(self) -> bool:
        """Whether the library or the file lacks the latest change."""
        return bool(self._failures)

    def id_of(self, played: Round) -> int | None:
        return self._stored[played][0].id if played in self._stored else None

    def save(self, rounds: Sequence[Round], now: float) -> None:
        self._last_try = now
        with self._reporting("library"):
            self._save_to_library(rounds, now)
        if self._path:
            played = [each for each in rounds if each.worth_keeping] or rounds[-1:]
            records = [*self._earlier, *(each.record(now) for each in played)]
            with self._reporting("file"):
                save_games(self._path, records, self._format, self._backup)

    def retry(self, rounds: Sequence[Round], now: float) -> None:
        if self.unsaved and now >= self._last_try + RETRY_INTERVAL:
            self.save(rounds, now)

    def close(self, rounds: Sequence[Round], now: float) -> None:
        self._library.set_timeout(TIMEOUT)  # Wait longer, since this is the last try.
        self._failures.clear()  # So that a failure is reported again.
        self._is_closing = True
        self.save(rounds, now)
        self._library.close()

    def _keep_earlier_rounds(self, path: Path, registry: Registry, current: Record) -> None:
        """When resuming onto this match's own file, keep the other rounds that it holds."""
        items: list[Loaded | InputError] = []
        with suppress(InputError, PluginError, OSError):
            items = list(load_games(path, registry)) if path.is_file() else []
        held = [item.record for item in items if isinstance(item, Loaded) and not item.warning]
        if held and all(_pairing(record) == _pairing(current) for record in held):
            older = next((r for r in reversed(held) if _is_earlier_save(r, current)), None)
            self._earlier = [record for record in held if record is not older]
            with suppress(OSError, PluginError), blame(self._format.id):
                self._format.write(copy := BytesIO(), held)
                if copy.getvalue() == path.read_bytes():  # Nobody edited it, so nothing is lost.
                    self._backup = None

    def _save_to_library(self, rounds: Sequence[Round], now: float) -> None:
        try:
            for played in rounds[self._finished :]:
                self._save_round(played, played.record(now))
        except BusyError:
            self._library.set_timeout(0)  # While it stays locked, do not delay every move.
            raise
        self._library.set_timeout(BRIEF_TIMEOUT)
        self._finished = len(rounds) - 1

    def _save_round(self, played: Round, record: Record) -> None:
        key, stored = self._stored.get(played, (None, None))
        if stored == record:
            return
        if played.worth_keeping:
            if key and stored and stored.names != record.names:
                self._library.rename(key, record.names)
            self._stored[played] = self._library.save(record, key), record
        elif key:  # Every move has been taken back.
            delete_keeping_notes(self._library, key)
            del self._stored[played]

    @contextmanager
    def _reporting(self, place: str) -> Iterator[None]:
        """Catch a failure to save, and report it unless it is the same as last time."""
        try:
            yield
            self._failures.pop(place, None)
        except (InputError, PluginError) as error:
            if str(error) != self._failures.get(place):
                self._tell((NOT_SAVED if self._is_closing else SAVED_LATER).format(error=error))
            self._failures[place] = str(error)


def _pairing(record: Record) -> object:
    return record.game, sorted(name or "?" for name in record.names)


def _is_earlier_save(stored: Record, current: Record) -> bool:
    """Whether `stored` is an earlier save of the `current` game."""
    if (stored.result, stored.names, stored.start) != ("*", current.names, current.start):
        return False
    if "Time" in current.tags:
        return all(stored.tags.get(name) == current.tags.get(name) for name in ("Date", "Time"))
    return stored.moves == current.moves[: len(stored.moves)]
