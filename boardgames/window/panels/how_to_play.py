"""The dialog that tells a game's rules."""

from boardgames.core.game import AnyGame, how_to_play
from boardgames.window.screen import Host
from boardgames.window.ui import lists
from boardgames.window.ui.layout import cut_bottom, cut_right, inset

WIDTH, TALLEST = 600, 620
TEXT_SIZE, LEADING = 15, 23


def open_how_to_play(host: Host, game: AnyGame) -> None:
    ui, paragraphs = host.ui, how_to_play(game) or ["This game does not tell its rules."]

    def draw() -> None:
        lines = [
            line for text in paragraphs for line in ("", *ui.lines(text, WIDTH - 56, TEXT_SIZE, 50))
        ][1:]
        height = min(142 + LEADING * len(lines), TALLEST)
        room = host.dialogs.box(f"How to play {game.title}", WIDTH, height)
        host.dialogs.done(cut_right(cut_bottom(room, 42, 12), 140), "OK")
        with ui.clipped(window := inset(room, -12, 0)):
            for index, row in lists.rows(ui, "rules", window, len(lines), LEADING):
                ui.text(lines[index], inset(row, 12, 0), TEXT_SIZE)

    ui.scrolls.pop("rules", None)
    host.dialogs.open(draw)
