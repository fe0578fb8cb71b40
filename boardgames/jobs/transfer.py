"""Moving games between a file and the library."""

import time
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from boardgames.core.errors import InputError, PluginError
from boardgames.core.record import Record
from boardgames.core.text import plural, printable
from boardgames.jobs.context import Context
from boardgames.storage import backup
from boardgames.storage.game_files import Loaded, format_of, load_games, not_held, save_games
from boardgames.storage.library import Library
from boardgames.storage.saved import JSON
from boardgames.storage.studies import Notebook

SECONDS_A_BATCH = 0.25
GAMES_A_REPORT = 100


@dataclass(frozen=True)
class Count:
    """The progress of an import or an export.

    `first` is the first good game's id. Of the good games, `known` were in the library already and
    `cut` had a warning. `fault` and `warning` are the first of each; `news` tells of repairs.
    """

    good: int = 0
    bad: int = 0
    first: int | None = None
    fault: str = ""
    known: int = 0
    cut: int = 0
    warning: str = ""
    news: str = ""

    def with_fault(self, fault: object) -> "Count":
        return replace(self, bad=self.bad + 1, fault=self.fault or str(fault))

    @property
    def remarks(self) -> list[str]:
        """The messages for the user, apart from the number of good games."""
        remarks = [self.news] if self.news else []
        if self.known:
            verb = "was" if self.known == 1 else "were"
            remarks.append(f"{self.known:,} {verb} in the library already, or came twice")
        if self.bad:
            left_out = f"{plural(self.bad, 'game')} left out. " if self.good else ""
            remarks.append(left_out + self.fault)
        if self.cut:
            remarks.append(f"{plural(self.cut, 'game')} with a warning. {self.warning}")
        return remarks


def import_file(context: Context[Count], path: Path) -> None:
    import_games(context, path, load_games(path, context.registry))


def import_games(context: Context[Count], path: Path, games: Iterable[Loaded | InputError]) -> None:
    """Add a file's games to the library in batches, and report the count after each."""
    count = Count()
    with closing(Library()) as library:
        try:
            for batch in _batches(games):
                for item in batch:
                    if isinstance(item, InputError):
                        count = count.with_fault(_without_folder(str(item), path))
                    elif warning := _without_folder(item.warning, path):
                        count = replace(count, cut=count.cut + 1, warning=count.warning or warning)
                if records := [item.record for item in batch if isinstance(item, Loaded)]:
                    ids, known = library.add_imported(records, printable(path.name))
                    count = replace(count, good=count.good + len(ids), known=count.known + known)
                    count = replace(count, first=count.first or ids[0])
                context.report(replace(count, news=". ".join(library.notices)))
        except InputError as error:
            context.report(replace(count, news=". ".join(library.notices)))
            if not count.good:
                raise
            stored = plural(count.good, "game")
            raise InputError(f"{error}. The import stopped with {stored} stored") from None


def _batches(items: Iterable[Loaded | InputError]) -> Iterator[list[Loaded | InputError]]:
    """Group items by time. If reading fails, what was read is yielded before the error."""
    batch = []
    due = time.monotonic() + SECONDS_A_BATCH
    try:
        for item in items:
            batch.append(item)
            if time.monotonic() > due:
                yield batch
                batch = []
                due = time.monotonic() + SECONDS_A_BATCH
    except Exception:
        yield batch
        raise
    yield batch


def _without_folder(message: str, path: Path) -> str:
    return message.replace(str(path), path.name, 1)


def export_games(context: Context[Count], path: Path, ids: list[int]) -> None:
    """Save games to a file. A damaged game is reported and skipped."""
    registry = context.registry
    kind = format_of(path, registry) or JSON

    def records(library: Library) -> Iterator[Record]:
        count = Count()
        names = {entry.id: entry.players for entry in library.entries()}
        for game_id in ids:
            try:
                record = Notebook(library, game_id).exported()
                if not kind.holds(record.game):
                    count = count.with_fault(not_held(kind, record.game, registry))
                else:
                    if record.game in registry.games:  # Without its plugin, it goes unchecked.
                        record.checked(registry.game(record.game, record.options))
                    count = replace(count, good=count.good + 1)
                    yield record
            except (InputError, PluginError) as error:
                count = count.with_fault(f"{names.get(game_id, '?')} (number {game_id}): {error}")
            if game_id == ids[-1] or (count.good + count.bad) % GAMES_A_REPORT == 0:
                context.report(replace(count, news=". ".join(library.notices)))
        if not count.good:
            raise InputError(f"cannot save {path}: {count.fault}")

    with closing(Library()) as library:
        save_games(path, records(library), kind)


def back_up_library(context: Context[Count], path: Path) -> None:
    if not (source := Library().path).exists():
        raise InputError("there is nothing to back up yet")
    backup.back_up(source, path, counter := _Counter(context, source))
    context.report(counter.count)


def restore_library(context: Context[Count], path: Path) -> None:
    with closing(Library()) as library:
        backup.restore(path, library, counter := _Counter(context, path))
        context.report(replace(counter.count, news=". ".join(library.notices)))


class _Counter:
    def __init__(self, context: Context[Count], path: Path) -> None:
        self._context, self._path = context, path
        self.count = Count()

    def __call__(self, news: int | InputError) -> None:
        if isinstance(news, InputError):
            self.count = self.count.with_fault(_without_folder(str(news), self._path))
            return
        self.count = replace(self.count, good=self.count.good + news)
        if news > 1 or self.count.good % GAMES_A_REPORT == 0:
            self._context.report(self.count)
