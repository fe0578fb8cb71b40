"""Backing up the library, and restoring a backup."""

from datetime import date
from pathlib import Path

from boardgames.core.errors import InputError
from boardgames.core.text import plural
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
            return f"Saved {plural(count.good, 'game')} and your practice as {path}"

        if format_of(path, host.registry) is not JSON:
            raise InputError("only a .json file can hold a whole backup")
        task = Worker(once=True).start(back_up_library, path)
        host.push(TransferScreen(host, f"Saving {path.name}", task, summary))

    host.push(FileScreen(host, [JSON.id], save, f"boardgames-backup-{date.today()}"))


def restore(host: Host, path: Path) -> None:
    def summary(count: Count) -> str:
        return f"Restored {plural(count.good, 'game')} and your practice"

    task = Worker(once=True).start(restore_library, path)
    host.push(TransferScreen(host, f"Restoring {path.name}", task, summary))
