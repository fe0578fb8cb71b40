"""Opening a file: games are imported and shown, and puzzles are started."""

from pathlib import Path

from boardgames.core.text import plural, printable
from boardgames.jobs.transfer import Count, import_file
from boardgames.jobs.worker import Worker
from boardgames.practice.sources import FilePuzzles
from boardgames.window.panels.puzzle_sources import FILE, SOURCE
from boardgames.window.screen import Host
from boardgames.window.screens.analysis import AnalysisScreen, open_game
from boardgames.window.screens.games import GamesScreen
from boardgames.window.screens.puzzles import PuzzleScreen
from boardgames.window.screens.transfer import TransferScreen


def open_file(host: Host, path: Path) -> None:
    """Show one game at once, and several as a list, in place of any screen of the same kind."""
    if host.registry.puzzle_format_of(path):
        if isinstance(host.screen, PuzzleScreen):
            host.back()
        host.push(PuzzleScreen(host, FilePuzzles(host.library, path)))
        host.remember(SOURCE, FILE)
        return

    def show(count: Count) -> str:
        single = count.good == 1 and count.first
        replaced = AnalysisScreen if single else AnalysisScreen | GamesScreen
        while isinstance(host.screen, replaced) and not host.screen.unsaved:
            host.back()
        if single:
            open_game(host, single)
        else:
            host.push(GamesScreen(host, printable(path.name), "imported"))
        return "" if single and not count.remarks else f"Opened {plural(count.good, 'game')}"

    task = Worker(once=True).start(import_file, path)
    host.push(TransferScreen(host, f"Opening {path.name}", task, show))
