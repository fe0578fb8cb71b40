"""The dialog that lists the keys."""

from functools import partial

from boardgames.window.screen import Host
from boardgames.window.ui import widgets
from boardgames.window.ui.layout import columns, cut_bottom, cut_left, cut_top, inset

ROW_HEIGHT = 28
KEYS = {
    "In a game": {
        "1 to 9": "Drop a disc in that column",
        "Up, Down": "Put a cursor on the board",
        "PgUp, PgDn": "Take it to the next legal place",
        "Left, Right": "Step through the moves",
        "Home, End": "Go to the start or the end",
        "Q, R, B, N": "Choose what to promote to",
        "U, R": "Undo, redo",
        "T": "Type a move",
        "H": "Hint",
        "G": "Make the computer move now",
        "V": "Move values",
        "F": "Flip the board",
        "P": "Pause",
        "N, L": "New game, links for guests",
        "Space, S, X": "Watching: pause, step, speed",
        "Ctrl+C, V": "Copy or paste a position",
        "Ctrl+S": "Export the game",
    },
    "In analysis": {
        "E, V, R": "Engine, review, retry mistakes",
        "Shift+Right": "The next mistake; Left for the last",
        "Shift+Down": "Another move in this one's place",
        "C, P, Delete": "Comment, promote, delete",
        "Right button": "Draw an arrow or a circle",
    },
    "Everywhere": {
        "Tab, arrows": "Move between controls",
        "Enter, Space": "Press, or pick a place",
        "Esc": "Cancel, or go back",
        "PgUp, PgDn": "Scroll a list",
        "M": "Mute",
        "C, P": "Launcher: continue, puzzles",
        "Ctrl+O": "Open a file",
        "Ctrl+Q": "Quit",
        "F11": "Fill the screen",
        "F1": "Show these keys",
    },
}


def toggle_keys(host: Host) -> None:
    if not host.dialogs.current:
        host.dialogs.open(partial(_draw, host))
    elif getattr(host.dialogs.current, "func", None) is _draw:
        host.dialogs.close()


def _draw(host: Host) -> None:
    """The first group has a column to itself."""
    ui, room = (
        host.ui,
        host.dialogs.box("Keys", 780, 184 + ROW_HEIGHT * max(map(len, KEYS.values()))),
    )
    host.dialogs.done(columns(cut_bottom(room, 42), 2, 20)[-1])
    left, right = columns(room, 2, 20)
    for index, (title, keys) in enumerate(KEYS.items()):
        column = right if index else left
        widgets.caption(ui, title, cut_top(column, 26, 4))
        for key, meaning in keys.items():
            row = cut_top(column, ROW_HEIGHT)
            cap = inset(cut_left(row, 104, 12), 0, 2.5)
            ui.rounded(cap, ui.theme.raised, 6)
            ui.text(key, cap, 12.5, bold=True, align="center")
            ui.text(meaning, row, 14)
