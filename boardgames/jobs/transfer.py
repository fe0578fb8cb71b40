"""Moving games between a file and the library."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from boardgames.core.errors import InputError, PluginError
from boardgames.core.record import Record
from boardgames.core.text import plural, printable
from boardgames.jobs.context import Context
from boardgames.storage.game_files import format_of, load_games, not_held, save_games
from boardgames.storage.library import Library
from boardgames.storage.saved import JSON
from boardgames.storage.studies import Notebook

SECONDS_A_BATCH = 0.25


@dataclass(frozen=True)
class Count:
    """`first` is the first good game's id in the library, and `fault` the first bad one's.

    Of the good games, some were `known` to the library already, and some were `cut` short.
    `news` is what the library had to say of itself.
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
        """All that a person should hear, besides how many went well."""
        remarks = [self.news] if self.news else []
        if self.known:
            verb = "was" if self.known == 1 else "were"
            remarks.append(f"{self.known:,} {verb} in the library already, or came twice")
        if self.bad:
            remarks.append(
                f"{plural(self.bad, 'game')} left out. {self.fault}" if self.good else self.fault
            )
        if self.cut:
            remarks.append(f"{plural(self.cut, 'game')} with a warning. {self.warning}")
        return remarks


def import_file(context: Context[Count], path: Path) -> None:
    count, due = Count(), time.monotonic() + SECONDS_A_BATCH
    batch: list[Record] = []
    with closing(Library()) as library, _telling(lambda: count):

        def store() -> None:
            nonlocal count
            records, batch[:] = batch[:], []
            ids, known = library.add_imported(records, printable(path.name)) if records else ([], 0)
            count = replace(
                count,
                good=count.good + len(ids),
                known=count.known + known,
                first=count.first or next(iter(ids), None),
                news=". ".join(library.notices),
            )
            context.report(count)

        try:
            for item in load_games(path, context.registry):
                if isinstance(item, InputError):
                    count = count.with_fault(_without_folder(str(item), path))
                else:
                    batch.append(item.record)
                    if warning := _without_folder(item.warning, path):
                        count = replace(count, cut=count.cut + 1, warning=count.warning or warning)
                if time.monotonic() > due:
                    store()
                    due = time.monotonic() + SECONDS_A_BATCH
        finally:
            store()


@contextmanager
def _telling(count: Callable[[], Count]) -> Iterator[None]:
    """An import that fails says how far it got."""
    try:
        yield
    except InputError as error:
        if not (stored := count().good):
            raise
        raise InputError(
            f"{error}. The import stopped with {plural(stored, 'game')} stored"
        ) from None


def _without_folder(message: str, path: Path) -> str:
    return message.replace(str(path), path.name, 1)


def export_games(context: Context[Count], path: Path, ids: list[int]) -> None:
    """A game that is damaged is named, and costs none of the others."""
    registry = context.registry
    kind = format_of(path, registry) or JSON

    def records(library: Library) -> Iterator[Record]:
        count, names = Count(), {entry.id: entry.players for entry in library.entries()}
        for game_id in ids:
            try:
                record = Notebook(library, game_id).exported()
                if not kind.holds(record.game):
                    count = count.with_fault(not_held(kind, record.game, registry))
                else:
                    if record.game in registry.games:  # One whose plugin is missing is still kept.
                        record.checked(registry.game(record.game, record.options))
                    count = replace(count, good=count.good + 1)
                    yield record
            except (InputError, PluginError) as error:
                count = count.with_fault(f"{names.get(game_id, '?')} (number {game_id}): {error}")
            if game_id == ids[-1] or (count.good + count.bad) % 100 == 0:
                context.report(replace(count, news=". ".join(library.notices)))
        if not count.good:
            raise InputError(f"cannot save {path}: {count.fault}")

    with closing(Library()) as library:
        save_games(path, records(library), kind)
