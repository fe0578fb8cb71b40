"""A worker that moves games between a file and the library."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from boardgames.core.errors import InputError
from boardgames.core.record import Record
from boardgames.core.text import printable
from boardgames.records.files import format_of, load_games, save_games
from boardgames.records.library import Library
from boardgames.records.saved import JSON
from boardgames.thinking.worker import Context, Job, Worker

SECONDS_A_BATCH = 0.25


@dataclass(frozen=True)
class Count:
    """`first` is the first good game's id in the library, and `fault` the first bad one's."""

    good: int = 0
    bad: int = 0
    first: int | None = None
    fault: str = ""

    def with_fault(self, fault: object) -> "Count":
        return replace(self, bad=self.bad + 1, fault=self.fault or str(fault))


class Transfer:
    """Runs `import_file` or `export_games`."""

    def __init__(self, job: Job, *arguments: object) -> None:
        self.count = Count()
        self.running = True
        self.failure = ""
        self._worker = Worker()
        self._worker.submit(job, *arguments)

    def poll(self) -> bool:
        """Returns whether there is news."""
        events = self._worker.poll()
        for event in events:
            if event.kind == "progress":
                self.count = event.value
            else:
                self.running, self.failure = False, event.value or ""
        return bool(events)

    def close(self) -> None:
        self._worker.close()


@contextmanager
def _library() -> Iterator[Library]:
    """If the library turns out to be damaged, that is the news to give."""
    with closing(Library()) as library:
        try:
            yield library
        finally:
            if library.notices:
                raise InputError(library.notices[0])


def import_file(context: Context, path: Path) -> None:
    count, due = Count(), time.monotonic() + SECONDS_A_BATCH
    batch: list[Record] = []
    with _library() as library:

        def store() -> Count:
            records, batch[:] = batch[:], []
            ids = library.add_imported(records, printable(path.name)) if records else []
            first = count.first or next(iter(ids), None)
            context.progress(stored := replace(count, good=count.good + len(ids), first=first))
            return stored

        try:
            for item in load_games(path, context.registry):
                if isinstance(item, InputError):
                    count = count.with_fault(item)
                else:
                    batch.append(item.record)
                if time.monotonic() > due:
                    count, due = store(), time.monotonic() + SECONDS_A_BATCH
        finally:
            store()


def export_games(context: Context, path: Path, ids: list[int]) -> None:
    kind = format_of(path, context.registry) or JSON

    def records(library: Library) -> Iterator[Record]:
        count = Count()
        for game_id in ids:
            record = library.record(game_id)
            if kind.holds(record.game):
                count = replace(count, good=count.good + 1)
                yield record
            else:
                count = count.with_fault(f"{kind.id.upper()} cannot hold {record.game}")
            if game_id == ids[-1] or (count.good + count.bad) % 500 == 0:
                context.progress(count)
        if not count.good:
            raise InputError(f"cannot save {path}: {count.fault}")

    with _library() as library:
        save_games(path, records(library), kind)
