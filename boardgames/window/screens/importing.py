"""Opening a file: its games go into the library, and are shown."""

from pathlib import Path

from boardgames.core.text import plural, printable
from boardgames.jobs.transfer import Count, import_file
from boardgames.jobs.worker import Worker
from boardgames.window.screen import Host
from boardgames.window.screens.games import GamesScreen
from boardgames.window.screens.replay import ReplayScreen
from boardgames.window.screens.transfer import TransferScreen


def open_file(host: Host, path: Path) -> None:
    """One game is shown at once, and several as a list. Either takes the place of its like."""

    def show(count: Count) -> str:
        single = count.good == 1 and count.first
        while isinstance(host.screen, ReplayScreen if single else ReplayScreen | GamesScreen):
            host.back()
        if single:
            host.push(ReplayScreen(host, host.library.record(single)))
        else:
            host.push(GamesScreen(host, printable(path.name), "imported"))
        return "" if single and not count.remarks else f"Opened {plural(count.good, 'game')}"

    task = Worker(once=True).start(import_file, path)
    host.push(TransferScreen(host, f"Opening {path.name}", task, show))
