"""Backing up the library, and restoring a backup."""

from datetime import date
from pathlib import Path

from boardgames.core.errors import InputError
from boardgames.core.phrase import tr
from boardgames.jobs.transfer import Count, back_up_library, restore_library
from boardgames.jobs.worker import Worker
from boardgames.storage.game_files import format_of
from boardgames.storage.saved import JSON
from boardgames.window.screen import Host
from boardgames.window.screens.file_chooser import FileScreen
from boardgames.window.screens.transfer import TransferScreen


def back_up(host: Host) -> None:
    def save(path: Path) -> None:
        def summary(count: Count) -> str:
            return tr.plural(
                "Saved {count:,} game and your practice as {path}",
                "Saved {count:,} games and your practice as {path}",
                count.good,
                path=path,
            )

        if format_of(path, host.registry) is not JSON:
            raise InputError(tr("only a .json file can hold a whole backup"))
        task = Worker(once=True).start(back_up_library, path)
        host.push(TransferScreen(host, tr("Saving {file}", file=path.name), task, summary))

    name = tr.in_context("a file's name", "boardgames-backup-{date}", date=date.today())
    host.push(FileScreen(host, [JSON.id], save, name))


def restore(host: Host, path: Path) -> None:
    def summary(count: Count) -> str:
        return tr.plural(
            "Restored {count:,} game and your practice",
            "Restored {count:,} games and your practice",
            count.good,
        )

    task = Worker(once=True).start(restore_library, path)
    host.push(TransferScreen(host, tr("Restoring {file}", file=path.name), task, summary))
