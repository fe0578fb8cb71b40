"""Opening a file: games are imported and shown, puzzles are started, and a backup is restored."""

from functools import partial
from pathlib import Path

from boardgames.core.phrase import tr
from boardgames.core.text import printable
from boardgames.jobs.transfer import Count, import_file
from boardgames.jobs.worker import Worker
from boardgames.practice.sources import FilePuzzles
from boardgames.storage.backup import is_backup
from boardgames.window.panels.puzzle_sources import FILE, SOURCE
from boardgames.window.screen import Host
from boardgames.window.screens.analysis import AnalysisScreen, open_game
from boardgames.window.screens.backups import restore
from boardgames.window.screens.games import GamesScreen
from boardgames.window.screens.puzzles import PuzzleScreen
from boardgames.window.screens.repertoire import RepertoireScreen
from boardgames.window.screens.transfer import TransferScreen

MANY_GAMES = 200
"""Fewer are indexed quickly enough when the explorer is opened."""


def open_file(host: Host, path: Path) -> None:
    if host.registry.puzzle_format_of(path):
        if isinstance(host.screen, PuzzleScreen):
            host.back()
        host.push(PuzzleScreen(host, FilePuzzles(host.library, path)))
        host.remember(SOURCE, FILE)
    elif is_backup(path):
        detail = tr(
            "Restoring adds its games, Records, repertoires and practice to yours."
            " Nothing of yours is removed."
        )
        answers = {
            tr("Restore everything"): partial(restore, host, path),
            tr("Only import its games"): partial(_import, host, path),
        }
        host.dialogs.choose(tr("This is a backup"), detail, dict(answers))
    elif isinstance(host.screen, RepertoireScreen):
        ways = {
            tr("Chapters of this repertoire"): partial(host.screen.import_file, path),
            tr("Games that were played"): partial(_import, host, path),
        }
        host.dialogs.choose(tr("What does this file hold?"), printable(path.name), dict(ways))
    else:
        _import(host, path)


def _import(host: Host, path: Path) -> None:
    """Show one game at once, and several as a list, in place of any screen of the same kind."""

    def show(count: Count) -> str:
        if count.good - count.known >= MANY_GAMES:
            host.index_games()
        single = count.good == 1 and count.first
        replaced = AnalysisScreen if single else AnalysisScreen | GamesScreen
        while isinstance(host.screen, replaced) and not host.screen.unsaved:
            host.back()
        if single:
            open_game(host, single)
        else:
            host.push(GamesScreen(host, printable(path.name), "imported"))
        opened = tr.plural("Opened {count:,} game", "Opened {count:,} games", count.good)
        return "" if single and not count.remarks else opened

    task = Worker(once=True).start(import_file, path)
    host.push(TransferScreen(host, tr("Opening {file}", file=path.name), task, show))
