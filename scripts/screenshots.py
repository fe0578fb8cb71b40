"""Draws the pictures in docs/images with the real window. It needs the Reversi example."""

import os
import tempfile
import time
from pathlib import Path

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")

import pygame

from boardgames.plugins import Registry
from boardgames.table import Setup, take_seats
from boardgames.window.app import DEFAULT_SIZE, App

IMAGES = Path(__file__).parent.parent / "docs" / "images"
CHESS_MOVES = "e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6 d4 exd4 cxd4 Bb4+ Bd2 Bxd2+ Nbxd2 d5 exd5 Nxd5"


def let_run(app: App, seconds: float) -> None:
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        app.step()
        time.sleep(0.02)


def save(app: App, name: str, after_seconds: float = 0.5) -> None:
    let_run(app, after_seconds)
    pygame.image.save(app.ui.surface, IMAGES / f"{name}.png")


def sit(app: App, game_id: str, opponent: str, moves: str) -> None:
    game = app.registry.game(game_id)
    names = ("Ada", "Kofi" if opponent == "human" else "")
    app.open_table(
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


def main() -> None:
    registry = Registry.installed()
    everything = registry.games
    registry.games = dict(list(everything.items())[:3])
    with App(registry, DEFAULT_SIZE) as app:
        save(app, "launcher")
        app.ui.press_key("enter")
        save(app, "setup")
        registry.games = everything
        sit(app, "chess", "master", CHESS_MOVES)
        point_at(app, 3.5 / 8, 7.5 / 8, click=True)
        save(app, "chess")
        sit(app, "reversi", "human", "f5 d6 c3 d3 c4 f4 c5 b3 c2 e6 c6 b4 b5 d2 e3 a6")
        point_at(app, -1, -1)
        save(app, "reversi")
        sit(app, "connect4", "human", "4453443355")
        registry.player("perfect", registry.game("connect4")).prepare(registry.game("connect4"))
        app.ui.press_key("v")
        point_at(app, 0.5, 0.5)
        save(app, "connect4", after_seconds=4)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["BOARDGAMES_HOME"] = folder
        main()
