"""The dialogs that several screens offer: settings, how to play, and keys."""

from functools import partial

from boardgames.core.game import AnyGame, how_to_play
from boardgames.window.screen import Host
from boardgames.window.ui import lists, widgets

TURN_THE_BOARD = "turn the board"
SETTINGS = {
    "light theme": "Light theme",
    "reduced motion": "Reduce motion",
    "muted": "Mute sounds",
    "show thinking": "Show what my opponent is thinking",
    TURN_THE_BOARD: "Turn the board between two people",
}
RULES_WIDTH, RULES_MAX_HEIGHT = 600, 620
RULES_TEXT_SIZE, RULES_LINE_HEIGHT = 15, 23
KEY_HEIGHT = 28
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
        "Ctrl+O": "Launcher, games: open a file",
        "Ctrl+Q": "Quit",
        "F11": "Fill the screen",
        "F1": "Show these keys",
    },
}


def open_settings(host: Host) -> None:
    def draw() -> None:
        room = host.dialogs.box("Settings", 380, 150 + 44 * len(SETTINGS))
        for key, label in SETTINGS.items():
            on = host.settings.get(key, False)
            widgets.switch(host.ui, key, room.cut_top(44), label, on, partial(host.remember, key))
        host.dialogs.done(room.cut_bottom(42))

    host.dialogs.open(draw)


def open_how_to_play(host: Host, game: AnyGame) -> None:
    ui = host.ui
    paragraphs = how_to_play(game) or ["This game does not tell its rules."]

    def draw() -> None:
        wrapped = (ui.wrap(text, RULES_WIDTH - 56, RULES_TEXT_SIZE, 50) for text in paragraphs)
        lines = [line for paragraph in wrapped for line in ("", *paragraph)][1:]
        height = min(142 + RULES_LINE_HEIGHT * len(lines), RULES_MAX_HEIGHT)
        room = host.dialogs.box(f"How to play {game.title}", RULES_WIDTH, height)
        host.dialogs.done(room.cut_bottom(42, 12).cut_right(140), "OK")
        with lists.rows(ui, "rules", room.inset(-12, 0), len(lines), RULES_LINE_HEIGHT) as rows:
            for index, row in rows:
                ui.text(lines[index], row.inset(12, 0), RULES_TEXT_SIZE)

    ui.scrolls.pop("rules", None)
    host.dialogs.open(draw)


def toggle_keys(host: Host) -> None:
    if not host.dialogs.current:
        host.dialogs.open(partial(_draw_keys, host))
    elif getattr(host.dialogs.current, "func", None) is _draw_keys:
        host.dialogs.close()


def _draw_keys(host: Host) -> None:
    """The first group fills the left column, and the others share the right one."""
    ui = host.ui
    room = host.dialogs.box("Keys", 780, 184 + KEY_HEIGHT * max(map(len, KEYS.values())))
    host.dialogs.done(room.cut_bottom(42).columns(2, 20)[-1])
    left, right = room.columns(2, 20)
    for index, (title, keys) in enumerate(KEYS.items()):
        column = right if index else left
        widgets.caption(ui, title, column.cut_top(26, 4))
        for key, meaning in keys.items():
            row = column.cut_top(KEY_HEIGHT)
            cap = row.cut_left(104, 12).inset(0, 2.5)
            ui.rounded(cap, ui.theme.raised, 6)
            ui.text(key, cap, 12.5, bold=True, align="center")
            ui.text(meaning, row, 14)
