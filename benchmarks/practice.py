"""The explorer with 100,000 games, and a repertoire of 20,000 positions, beside python-chess."""

import argparse
import os
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")

import chess.pgn

import boardgames as bg
from benchmarks.report import header, row, timed
from boardgames.games.chess import StandardChess
from boardgames.jobs.transfer import import_file
from boardgames.jobs.worker import Worker
from boardgames.plugins import Registry
from boardgames.practice.chapter_import import import_chapters
from boardgames.practice.chapters import all_repertoires
from boardgames.practice.explorer import Explorer
from boardgames.practice.indexing import index_library, index_path
from boardgames.storage.library import Library
from boardgames.window.app import App
from boardgames.window.frame import DEFAULT_SIZE
from boardgames.window.screens.analysis import open_game
from boardgames.window.screens.practice import PracticeScreen
from boardgames.window.screens.repertoire import RepertoireScreen

GAME = StandardChess()
DISTINCT_GAMES, PLIES, POSITIONS = 2_000, 80, 20_000


def random_game(rng: Random) -> tuple[str, ...]:
    """It follows the opening book for as long as that lasts."""
    state = GAME.start()
    moves: list[str] = []
    while len(moves) < PLIES and not GAME.outcome(state):
        book = GAME.opening_choices(state, False) or dict.fromkeys(GAME.moves(state), 1.0)
        (move,) = rng.choices(list(book), list(book.values()))
        moves.append(GAME.notate(state, move))
        state = GAME.play(state, move)
    return tuple(moves[:-1])


def seconds_of(job: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    task = Worker(once=True).start(job, *arguments)
    while task.running:
        task.poll(0.1)
    assert not task.failure, task.failure
    return time.perf_counter() - started


def read_with_python_chess(path: Path, games: int) -> None:
    with path.open(encoding="utf-8") as stream:
        for _ in range(games):
            chess.pgn.read_game(stream)


def compare(measure: str, ours: float, peer: str, theirs: float) -> None:
    row(measure, f"{ours:.3g} s", f"{peer}: {theirs:.3g} s", f"{ours / theirs:.2g}")


def explorer(folder: Path, games: int) -> None:
    rng = Random(1)
    lines = [random_game(rng) for _ in range(DISTINCT_GAMES)]
    results = "1-0", "0-1", "1/2-1/2"
    records = (
        bg.Record(
            "chess", names=("Ann", f"P{n}"), result=results[n % 3], moves=lines[n % len(lines)]
        )
        for n in range(games)
    )
    bg.write_games(path := folder / "games.pgn", records)
    importing, indexing = seconds_of(import_file, path), seconds_of(index_library)
    compare(f"Indexing {games:,} games", indexing, "importing them", importing)
    scan = timed(partial(read_with_python_chess, path, 1_000), 1)
    match, slowest = bg.Match(GAME), 0.0
    with closing(Library()) as library, closing(Explorer(index_path(library))) as index:
        assert index.find(match.position).games == games
        for word in lines[0]:
            for name in ("", "Ann"):
                slowest = max(slowest, timed(partial(index.find, match.position, name), 1))
            match.replay([word])
        compare(
            "The slowest answer along a game", slowest, "python-chess reading 1,000 games", scan
        )
        sizes = (
            f"{each.stat().st_size / 2**20:.0f} MB" for each in (index_path(library), library.path)
        )
        row("The index", next(sizes), f"the library: {next(sizes)}", "")


def repertoire(folder: Path) -> None:
    rng, match = Random(1), bg.Match(GAME)
    nodes = [match.root]
    while len(nodes) <= POSITIONS:
        node = rng.choice(nodes)
        for _ in range(8):
            known = [child.ply.move for child in node.children if child.ply]
            if new := [move for move in node.position.moves if move not in known]:
                nodes.append(node := node.add(rng.choice(new)))
    match.go_to(list(match.root.onward())[-1])
    bg.write_games(path := folder / "repertoire.pgn", [bg.Record.of(match)])
    peer = timed(partial(read_with_python_chess, path, 1), 3)
    seconds_of(import_chapters, path, GAME.id, {}, 0)
    with App(Registry.installed(), DEFAULT_SIZE) as app:
        (entry,) = app.library.entries(count=1)

        def until_drawn(open_it: Callable[[], object]) -> float:
            return timed(lambda: (open_it(), app.step()), 1)

        opened = until_drawn(lambda: app.push(PracticeScreen(app)))
        compare(
            f"Practice, with a repertoire of {POSITIONS:,} positions", opened, "python-chess", peer
        )
        (own,) = all_repertoires(app.library, app.registry)
        opened = until_drawn(lambda: app.push(RepertoireScreen(app, own)))
        compare("Then its own screen", opened, "python-chess", peer)
        app.back()
        opened = until_drawn(partial(open_game, app, entry.id))
        compare("All of it as one chapter, on the analysis board", opened, "python-chess", peer)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000)
    options = parser.parse_args()
    header("Measure", "boardgames", "Beside", "Ratio")
    for part in (repertoire, partial(explorer, games=options.games)):
        with tempfile.TemporaryDirectory() as folder:
            os.environ["BOARDGAMES_HOME"] = folder
            part(Path(folder))


if __name__ == "__main__":
    main()
