"""Draws the pictures in docs/images with the real window. It needs the examples, and Chromium."""

import os
import shutil
import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from pathlib import Path
from typing import Literal

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")

from random import Random

import pygame
from playwright.sync_api import sync_playwright

from boardgames import Puzzle, Record
from boardgames.ai.players.levels import NumberedLevel
from boardgames.analysis.study import Study
from boardgames.core.clock import TimeControl
from boardgames.core.game import Notation
from boardgames.core.match import Match
from boardgames.languages import SETTING
from boardgames.plugins import Registry
from boardgames.practice.chapters import load, new_chapter
from boardgames.practice.missed import MissedPuzzles
from boardgames.practice.rating import PuzzleRating
from boardgames.practice.schedule import DAY
from boardgames.practice.shipped import shipped_puzzles
from boardgames.practice.sources import OwnPuzzles
from boardgames.session import Setup, take_seats
from boardgames.session.matching import Result, levels_after
from boardgames.storage.studies import Notebook, rename_study
from boardgames.window.app import App
from boardgames.window.frame import DEFAULT_SIZE
from boardgames.window.panels.common_dialogs import FIGURINES
from boardgames.window.panels.puzzle_sources import SOURCE
from boardgames.window.screens.analysis import AnalysisScreen
from boardgames.window.screens.games import GamesScreen
from boardgames.window.screens.play import PlayScreen
from boardgames.window.screens.practice import PracticeScreen
from boardgames.window.screens.puzzles import PuzzleScreen
from boardgames.window.screens.repertoire import RepertoireScreen
from boardgames.window.screens.training import TrainingScreen

IMAGES = Path(__file__).parent.parent / "docs" / "images"
CHESS_MOVES = "e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6 d4 exd4 cxd4 Bb4+ Bd2 Bxd2+ Nbxd2 d5 exd5 Nxd5"
BACKGAMMON_MOVES = "31 8/5 6/5 64 24/18 13/9 62 13/7* 13/11 43 bar/21 24/21 53"
BOARDS = {
    "gomoku": "h8 i9 i8 g8 h9 h7 j7 g10 g9 f9 i6 e10 d11 f10 h10 h11",
    "hex": "c3 f6 g6 g5 e6 f4 e4 e5 c6 d6 c7 d7 c9 d8 i4 h4 i3",
    "kalah": "c f h g a",
    "morris": "d2 f4 b2 f2 f6 d6 b4 b6 c4 a4 e3",
}
PHONES: Sequence[tuple[str, str, Literal["dark", "light"], str]] = (
    ("chess", CHESS_MOVES, "dark", "d1,"),
    ("connect4", "4453443355", "light", "Column 6"),
    ("morris", "d2 f4 b2 f2 f6 d6 b4 b6", "dark", "c4,"),
)
BROWSER_FLAGS = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]
OPENINGS = ("e4 e5 Nf3 Nc6 Bc4", "e4 c5 Nf3", "e4 e5 Nf3 Nc6 Bc4", "e4 e6 d4", "e4 c5 c3", "e4 c6")
REPERTOIRE = {
    "Italian Game": ["e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6 d3 d6 O-O", "e4 e5 Nf3 Nc6 Bc4 Nf6 d3 Be7 O-O"],
    "Sicilian, Alapin": ["e4 c5 c3 d5 exd5 Qxd5 d4", "e4 c5 c3 Nf6 e5 Nd5 d4"],
    "French, Advance": ["e4 e6 d4 d5 e5 c5 c3 Nc6 Nf3"],
}
TRAINED_GAMES = 60_000
OPERA = (
    "e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 Qb3 Qe7 Nc3 c6 Bg5 b5 Nxb5 cxb5 Bxb5+ Nbd7 "
    "O-O-O Rd8 Rxd7 Rxd7 Rd1 Qe6 Bxd7+ Nxd7 Qb8+ Nxb8 Rd8#"
)


def let_run(app: App, seconds: float) -> None:
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        app.step()
        time.sleep(0.02)


def save(app: App, name: str, after_seconds: float = 0.5) -> None:
    app.ui.redraw()
    let_run(app, after_seconds)
    pygame.image.save(app.ui.surface, IMAGES / f"{name}.png")


def sit(app: App, game_id: str, opponent: str, moves: str) -> None:
    game = app.registry.game(game_id)
    names = ("Ada", "Kofi" if opponent == "human" else "")
    app.open_session(
        Setup(game, take_seats(app.registry, game, ("human", opponent), names), moves=moves)
    )
    let_run(app, 0.5)


def point_at(app: App, across: float, down: float, click: bool = False) -> None:
    """Put the mouse on the board, at these shares of its width and height."""
    board = app.ui.find("board")
    assert board is not None
    app.ui.move_mouse(
        (board.box.left + across * board.box.width, board.box.top + down * board.box.height)
    )
    if click:
        app.ui.press()
        app.ui.release()
    app.ui.redraw()


def boards(app: App) -> None:
    width, height = DEFAULT_SIZE
    sheet = pygame.Surface((2 * width, 2 * height))
    for index, (game_id, moves) in enumerate(BOARDS.items()):
        sit(app, game_id, "human", moves)
        sheet.blit(app.ui.surface, (index % 2 * width, index // 2 * height))
    pygame.image.save(pygame.transform.smoothscale(sheet, DEFAULT_SIZE), IMAGES / "boards.png")


def review(app: App) -> None:
    record = Record("chess", names=("Morphy", "Brunswick and Isouard"), moves=tuple(OPERA.split()))
    app.show(screen := AnalysisScreen(app, Notebook(app.library, None, record)))
    screen.start_review()
    while screen.reviews.running:
        let_run(app, 0.1)
    done = screen.reviews.review
    assert done is not None
    screen.view.go_to(1 + max(done.marked(), key=lambda ply: done.loss(ply) or 0))
    screen.engine.on = True
    let_run(app, 4)
    save(app, "review")


def languages(app: App) -> None:
    """It begins on the screen of the review."""
    width, height = DEFAULT_SIZE
    sheet = pygame.Surface((2 * width, height))
    app.remember(FIGURINES, True)
    for index, code in enumerate(("de", "zh")):
        app.remember(SETTING, code)
        app.ui.redraw()
        let_run(app, 0.5)
        sheet.blit(app.ui.surface, (index * width, 0))
        app.open_launcher()
        app.step()
        app.ui.press_key("enter")
    app.remember(FIGURINES, False)
    app.remember(SETTING, "en")
    pygame.image.save(pygame.transform.smoothscale_by(sheet, 0.75), IMAGES / "languages.png")


def puzzle(app: App) -> None:
    mate = Puzzle(
        game="chess",
        moves=tuple(OPERA.split()[:-3]),
        solution=tuple(OPERA.split()[-3:]),
        source="Morphy \N{EN DASH} Brunswick and Isouard, 1858",
    )
    MissedPuzzles(app.library).add([mate], 0)
    app.show(PuzzleScreen(app, OwnPuzzles(app.registry, app.library, "chess", "Ada")))
    save(app, "puzzle", 1)


def practice(app: App) -> None:
    """Level 9 plays the games, in the place of a person."""
    game, rng = app.registry.game("chess"), Random(1)
    results: list[Result] = []
    for number in range(14):
        *_, level = levels_after(results)
        specs = [NumberedLevel.spec(9), NumberedLevel.spec(level)]
        match, players = Match(game), [app.registry.player(spec, game) for spec in specs]
        match.replay(OPENINGS[number % len(OPENINGS)])
        while not match.outcome:
            match.play(match.ask(players[match.turn], number).move)
        results.append(Result(level, {"1-0": 1, "0-1": 0}.get(match.result, 0.5)))
        key = app.library.save(Record.of(match, ("Ada", f"Level {level}"), ("human", specs[1])))
        if number % 3 == 1:
            app.show(screen := AnalysisScreen(app, Notebook(app.library, key.id)))
            screen.start_review()
            while screen.reviews.running:
                let_run(app, 0.1)
    rating = PuzzleRating(app.library, "Ada", game.id)
    for day, each in enumerate(rng.sample(shipped_puzzles(game), 30)):
        is_solved = (each.rating or 0) < rng.gauss(1400, 200)
        rating.record(each, is_solved, time.time() - (30 - day) * DAY)
    for title, lines in REPERTOIRE.items():
        study = Study(new_chapter(Match(game), 0), game)
        for line in lines:
            study.play([Notation(word) for word in line.split()], study.root)
        rename_study(app.library, app.library.add_imported([study.record()], "")[0][0], title)
    app.remember(SOURCE, game.id)
    app.show(PracticeScreen(app))
    save(app, "practice")
    app.show(RepertoireScreen(app, load(app.library, game, 0)))
    save(app, "repertoire", 5)
    app.show(GamesScreen(app, tab="records"))
    save(app, "records", 2)
    (start := Match(game)).replay("e4")
    app.open_board(start)
    app.step()
    app.ui.press_key("x")
    save(app, "explorer", 3)


def guest(app: App) -> None:
    """Three phones, in a thread, since the window must go on answering them."""

    def photograph(link: str, scheme: Literal["dark", "light"], tap: str) -> bytes:
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(
                executable_path=shutil.which("chromium"), args=BROWSER_FLAGS
            )
            page = browser.new_page(viewport={"width": 375, "height": 780}, color_scheme=scheme)
            page.goto(link)
            page.get_by_role("button", name=tap).first.click()
            time.sleep(0.5)
            return page.screenshot()

    sheet = pygame.Surface(DEFAULT_SIZE)
    sheet.fill(app.ui.theme.border)
    for index, (game_id, moves, scheme, tap) in enumerate(PHONES):
        game = app.registry.game(game_id)
        seats = take_seats(app.registry, game, ("guest", "human"), ("Ada", "Kofi"))
        app.open_session(
            Setup(game, seats, moves=moves, clock=TimeControl(10), listen="127.0.0.1:0")
        )
        assert isinstance(app.screen, PlayScreen)
        assert app.screen.guests is not None
        with ThreadPoolExecutor() as pool:
            picture = pool.submit(photograph, app.screen.guests.party.link(0), scheme, tap)
            while not picture.done():
                let_run(app, 0.1)
        sheet.blit(pygame.image.load(BytesIO(picture.result())), (index * 402.5, 0))
    pygame.image.save(sheet, IMAGES / "guest.png")


def train(app: App) -> None:
    app.show(screen := TrainingScreen(app))
    let_run(app, 0.5)
    app.ui.press_key("enter")
    while screen.task and screen.task.running and screen.done < TRAINED_GAMES:
        let_run(app, 0.1)
    save(app, "training", 0)


def main() -> None:
    registry = Registry.installed()
    with App(registry, DEFAULT_SIZE) as app:
        save(app, "launcher")
        app.ui.press_key("enter")
        save(app, "setup")
        sit(app, "chess", "master", CHESS_MOVES)
        point_at(app, 3.5 / 8, 7.5 / 8, click=True)
        save(app, "chess")
        point_at(app, -1, -1)
        boards(app)
        sit(app, "backgammon", "human", BACKGAMMON_MOVES)
        save(app, "backgammon")
        sit(app, "connect4", "human", "4453443355")
        registry.player("perfect", registry.game("connect4")).prepare(registry.game("connect4"))
        app.ui.press_key("v")
        point_at(app, 0.5, 0.5)
        save(app, "connect4", after_seconds=12)
        app.ui.move_mouse((-1, -1))
        review(app)
        languages(app)
        puzzle(app)
        practice(app)
        guest(app)
        train(app)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(BOARDGAMES_HOME=folder, LANGUAGE="en")
        main()
