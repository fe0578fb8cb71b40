"""Saving a session's rounds after every change: to the library, and to a file if one was given."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from io import BytesIO
from pathlib import Path

from boardgames.core.errors import InputError, PluginError, blame
from boardgames.core.record import Record
from boardgames.plugins import Registry
from boardgames.session.round import Round
from boardgames.session.setup import Setup
from boardgames.storage.atomic import Backup
from boardgames.storage.database import BusyError
from boardgames.storage.game_files import Loaded, format_to_save, load_games, save_games
from boardgames.storage.library import Library
from boardgames.storage.schema import BRIEF_PATIENCE, PATIENCE, Key
from boardgames.storage.studies import delete_but_for_notes

SECONDS_BETWEEN_TRIES = 0.5
SAVED_LATER = "the game goes on, and is saved as soon as it can be"
NOT_SAVED = "the game's last moves are not saved there"


class Autosave:
    """A failure never stops the game. It is told once, and the saving is tried again."""

    def __init__(
        self,
        registry: Registry,
        setup: Setup,
        rounds: Sequence[Round],
        library: Library,
        tell: Callable[[str], object],
    ) -> None:
        self._rounds, self._library, self._tell = rounds, library, tell
        self._path = setup.save_path
        self._backup = None if setup.force else Backup(tell)
        self._earlier: list[Record] = []
        """The rounds that the file held before this session."""
        if self._path:
            self._format = format_to_save(self._path, registry, setup.game.id)
            if setup.resumption:
                self._take_up(self._path, registry)
        self._stored: dict[Round, tuple[Key, Record]] = {}
        """Each round's place in the library, and how it stands there."""
        if resumed := setup.resumption:
            self._stored[rounds[0]] = resumed.key, resumed.record
        self._settled = 0
        """So many rounds are over, and in the library as they ended."""
        self._failures: dict[str, str] = {}
        """By "library" or "file": why the last save there failed."""
        self._last_try = 0.0
        self._is_closing = False

    @property
    def safe(self) -> bool:
        """Whether the library or the file has the game as it stands."""
        places = 2 if self._path else 1
        return len(self._failures) < places

    @property
    def behind(self) -> bool:
        """Whether the library or the file lacks it."""
        return bool(self._failures)

    def id_of(self, played: Round) -> int | None:
        return self._stored[played][0].id if played in self._stored else None

    def save(self, now: float) -> None:
        self._last_try = now
        self._attempt("library", lambda: self._store(now))
        if path := self._path:
            played = [each for each in self._rounds if each.worth_keeping] or self._rounds[-1:]
            records = [*self._earlier, *(each.record(now) for each in played)]
            self._attempt("file", lambda: save_games(path, records, self._format, self._backup))

    def retry(self, now: float) -> None:
        if self.behind and now >= self._last_try + SECONDS_BETWEEN_TRIES:
            self.save(now)

    def close(self, now: float) -> None:
        self._library.wait_at_most(PATIENCE)  # There will be no later try.
        self._failures.clear()
        self._is_closing = True
        self.save(now)
        self._library.close()

    def _take_up(self, path: Path, registry: Registry) -> None:
        """If the file is this match's own, its other rounds stay in it."""
        items: list[Loaded | InputError] = []
        with suppress(InputError, PluginError, OSError):
            items = list(load_games(path, registry)) if path.is_file() else []
        held = [item.record for item in items if isinstance(item, Loaded) and not item.warning]
        current = self._rounds[0].record(0)
        if held and all(_terms(record) == _terms(current) for record in held):
            older = next((r for r in reversed(held) if _is_state_of(r, current)), None)
            self._earlier = [record for record in held if record is not older]
            with suppress(OSError, PluginError), blame(self._format.id):
                self._format.write(copy := BytesIO(), held)
                if copy.getvalue() == path.read_bytes():  # Nobody has added anything to it.
                    self._backup = None

    def _store(self, now: float) -> None:
        try:
            for played in self._rounds[self._settled :]:
                self._store_round(played, played.record(now))
        except BusyError:
            self._library.wait_at_most(0)  # Until it is free, no move waits at all.
            raise
        self._library.wait_at_most(BRIEF_PATIENCE)
        self._settled = len(self._rounds) - 1

    def _store_round(self, played: Round, record: Record) -> None:
        key, stored = self._stored.get(played, (None, None))
        if stored == record:
            return
        if played.worth_keeping:
            if key and stored and stored.names != record.names:
                self._library.rename(key, record.names)
            self._stored[played] = self._library.save(record, key), record
        elif key:  # Every move has been taken back.
            delete_but_for_notes(self._library, key)
            del self._stored[played]

    def _attempt(self, place: str, save: Callable[[], None]) -> None:
        try:
            save()
            self._failures.pop(place, None)
        except (InputError, PluginError) as error:
            if str(error) != self._failures.get(place):
                self._tell(f"{error}; {NOT_SAVED if self._is_closing else SAVED_LATER}")
            self._failures[place] = str(error)


def _terms(record: Record) -> object:
    return record.game, sorted(name or "?" for name in record.names)


def _is_state_of(stored: Record, current: Record) -> bool:
    """Whether it is the same game, as it stood when the file was last written."""
    if (stored.result, stored.names, stored.start) != ("*", current.names, current.start):
        return False
    if "Time" in current.tags:
        return all(stored.tags.get(name) == current.tags.get(name) for name in ("Date", "Time"))
    return stored.moves == current.moves[: len(stored.moves)]
