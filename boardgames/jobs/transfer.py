"""Moving games between a file and the library."""

import time
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from boardgames.core.errors import InputError, PluginError
from boardgames.core.phrase import changed, sentences, tr, with_detail
from boardgames.core.record import Record
from boardgames.core.text import printable
from boardgames.jobs.context import Context
from boardgames.storage import backup
from boardgames.storage.atomic import file_error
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

    def with_fault(self, fault: str) -> "Count":
        return replace(self, bad=self.bad + 1, fault=self.fault or fault)

    @property
    def remarks(self) -> list[str]:
        """The messages for the user, apart from the number of good games."""
        remarks = [self.news] if self.news else []
        if self.known:
            # Translators: it counts games.
            known = tr.plural(
                "{count:,} was in the library already, or came twice",
                "{count:,} were in the library already, or came twice",
                self.known,
            )
            remarks.append(known)
        if self.bad:
            left_out = tr.plural(
                "{count:,} game left out. {fault}",
                "{count:,} games left out. {fault}",
                self.bad,
                fault=self.fault,
            )
            remarks.append(left_out if self.good else self.fault)
        if self.cut:
            warned = tr.plural(
                "{count:,} game with a warning. {warning}",
                "{count:,} games with a warning. {warning}",
                self.cut,
                warning=self.warning,
            )
            remarks.append(warned)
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
                context.report(replace(count, news=sentences(*library.notices)))
        except InputError as error:
            context.report(replace(count, news=sentences(*library.notices)))
            if not count.good:
                raise
            message = tr.plural(
                "{error}. The import stopped with {count:,} game stored",
                "{error}. The import stopped with {count:,} games stored",
                count.good,
                error=error,
            )
            raise InputError(message) from None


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
    return changed(partial(_with_name_only, path), message)


def _with_name_only(path: Path, text: str) -> str:
    return text.replace(str(path), path.name, 1)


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
                players = names.get(game_id, "?")
                game = tr("{players} (number {number})", players=players, number=game_id)
                count = count.with_fault(with_detail(game, str(error)))
            if game_id == ids[-1] or (count.good + count.bad) % GAMES_A_REPORT == 0:
                context.report(replace(count, news=sentences(*library.notices)))
        if not count.good:
            raise file_error("save", path, count.fault)

    with closing(Library()) as library:
        save_games(path, records(library), kind)


def back_up_library(context: Context[Count], path: Path) -> None:
    if not (source := Library().path).exists():
        raise InputError(tr("there is nothing to back up yet"))
    backup.back_up(source, path, counter := _Counter(context, source))
    context.report(counter.count)


def restore_library(context: Context[Count], path: Path) -> None:
    with closing(Library()) as library:
        backup.restore(path, library, counter := _Counter(context, path))
        context.report(replace(counter.count, news=sentences(*library.notices)))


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
