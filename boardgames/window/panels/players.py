"""What stands beside the board: the two players, whose turn it is, and the result."""

import math
import re

import pygame
from pygame import FRect

from boardgames.core.clock import clock_text
from boardgames.core.match import Position
from boardgames.core.wording import spoken
from boardgames.session import Table
from boardgames.window.board import art
from boardgames.window.ui.controls import Ui
from boardgames.window.ui.layout import cut_left, cut_right, cut_top, inset
from boardgames.window.ui.theme import mix

CARD_HEIGHT = 62
TRAY_PIECE = 21
SHORT_OF_TIME = 10
CLOCK_SIZE = 27
QUIT_WIDTH = 76


def draw_player(
    ui: Ui,
    box: FRect,
    position: Position,
    side: int,
    name: str,
    tally: tuple[str, str] | None,
    lit: bool,
    color: str = "",
    spare: float = 0,
) -> None:
    """`tally` is a figure and its caption, to show at the right, before a `spare` width."""
    theme, sides, view = ui.theme, position.game.sides, position.view
    glow = ui.ease(f"turn {side}", float(lit))
    ui.rounded(box, mix(theme.panel, theme.raised, glow), 14)
    ui.outline(box, mix(theme.panel, color or theme.accent, glow), 14, 1.5)
    room = inset(box, 12, 8)
    room.width -= spare
    ui.picture(art.badge(sides, side, ui.px(40)), cut_left(room, 40, 10).center)
    if tally:
        figure, caption = tally
        width = max(ui.text_width(figure, 19, True), ui.text_width(caption, 11), 26) + 6
        place = cut_right(room, width, 6)
        ui.text(figure, cut_top(place, 30), 19, bold=True, align="center")
        ui.text(caption, place, 11, theme.muted, align="center")

    ui.text(name, cut_top(room, 24, 1), 16, bold=True)
    counter = view.counters[side]
    if view.trays[side]:
        counter_width = ui.text_width(counter, 13, True) + 8 if counter else 0
        cut_left(room, _draw_tray(ui, room, position, side, room.width - counter_width), 6)
    else:
        cut_left(room, ui.text(sides[side].name, room, 13, theme.muted), 8)
    ui.text(counter, room, 13, bold=True)


def draw_seat(ui: Ui, box: FRect, table: Table, position: Position, side: int) -> None:
    """A player at a table, with the score and the clock."""
    outcome, left = table.match.outcome, table.time_left(side)
    won = outcome is not None and outcome.winner == side
    to_move = not table.over and table.match.turn == side
    score = f"{table.score(side):g}".replace("0.5", "½", table.score(side) < 1).replace(".5", "½")
    has_score = left is None or table.score(0) or table.score(1)
    digits = re.sub("[0-9]", "0", clock_text(left or 0))  # So that its box does not jitter.
    clock_width = 0 if left is None else ui.text_width(digits, CLOCK_SIZE, True) + 20
    tally, color = (score, "score") if has_score else None, verdict_color(ui, table) if won else ""
    draw_player(
        ui, box, position, side, table.seat(side).name, tally, won or to_move, color, clock_width
    )
    if left is not None:
        running = to_move and table.clocks_begun and not table.paused
        _draw_clock(ui, cut_right(inset(box, 8), clock_width), left, running)


def _draw_clock(ui: Ui, box: FRect, left: float, running: bool) -> None:
    theme, short = ui.theme, left < SHORT_OF_TIME
    if running:
        ui.redraw(0.1 if left < SHORT_OF_TIME + 1 else left % 1 + 0.01)
        fill, ink = theme.bad if short else theme.accent, theme.on_accent
    else:
        fill, ink = theme.sunken, theme.bad if short else theme.text
    ui.rounded(box, fill, 9)
    ui.text(clock_text(left), box, CLOCK_SIZE, ink, bold=True, align="center")


def _draw_tray(ui: Ui, row: FRect, position: Position, side: int, room: float) -> float:
    """Returns the width that it took. Pieces that would be lost on the card get a strip."""
    pieces, sides = position.view.trays[side], position.game.sides
    pitch = min(TRAY_PIECE * 0.72, (room - TRAY_PIECE - 4) / max(1, len(pieces) - 1))
    width = TRAY_PIECE + pitch * (len(pieces) - 1) + 4
    tone, ground = (max(pygame.Color(c)[:3]) for c in (sides[pieces[0].side].color, ui.theme.panel))
    if abs(tone - ground) < 60:
        ui.rounded(FRect(row.left, row.top, width, row.height + 1), "#8496bd", 6)
    for index, piece in enumerate(pieces):
        centre = row.left + 2 + TRAY_PIECE / 2 + index * pitch, row.centery
        ui.picture(art.piece_picture(piece, sides[piece.side], ui.px(TRAY_PIECE)), centre)
    return width


def draw_status(ui: Ui, box: FRect, table: Table, dots: bool = True) -> None:
    theme, name, row = ui.theme, table.label(table.match.turn), inset(box, 6, 0)
    if table.person_to_move or table.paused:
        _name_then(ui, row, name, " to move (paused)" if table.paused else " to move", theme.accent)
        return
    if dots:
        _draw_dots(ui, cut_right(row, 38, 6))
    _name_then(ui, row, name, " is thinking", theme.text)


def _draw_dots(ui: Ui, box: FRect) -> None:
    for index in range(3):
        swell = 1.0 if ui.reduced_motion else max(0.0, math.sin(ui.now * 6 - index * 0.9))
        color = mix(ui.theme.faint, ui.theme.accent, round(swell * 8) / 8)
        ui.dot((box.left + 6 + 13 * index, box.centery + 1), 7, color)
    if not ui.reduced_motion:
        ui.redraw(1 / 30)


def draw_thought(ui: Ui, box: FRect, table: Table, openly: bool) -> None:
    """A hint, or the AI's note; and if it thinks `openly`, what it sees."""
    thought, room = table.thought, inset(box, 6, 0)
    first, second = cut_top(room, 18), cut_top(room, 18)
    note = thought.note if thought else table.last_note
    if hint := table.adviser.hint:
        ui.text(f"Hint: {spoken(table.match.position, hint.move)}", first, 13, ui.theme.good, True)
        ui.text(hint.note[:1].upper() + hint.note[1:], second, 12.5, ui.theme.warning)
    elif table.adviser.thinking or table.draw_offered:
        waiting = "Thinking about your offer…" if table.draw_offered else "Looking for a hint…"
        ui.text(waiting, first, 12.5, ui.theme.muted)
    elif openly and thought and thought.score:
        facts = (
            thought.depth and f"depth {thought.depth}",
            thought.score,
            _count(thought.nodes or 0),
        )
        ui.text("  ·  ".join(str(fact) for fact in facts if fact), first, 12.5, ui.theme.muted)
        ui.text(
            note or " ".join(thought.line),
            second,
            12.5,
            ui.theme.warning if note else ui.theme.muted,
        )
    elif note:
        ui.paragraph(note[:1].upper() + note[1:], inset(box, 6, -1), 12.5, ui.theme.warning)
    elif table.setup.clock and table.person_to_move and not table.clocks_begun:
        ui.text("The clocks start when you move", first, 12.5, ui.theme.muted)


def _count(nodes: int) -> str:
    if nodes >= 1_000_000:
        return f"{nodes / 1e6:.1f} M nodes"
    return f"{nodes:,} nodes" if nodes else ""


def verdict_color(ui: Ui, table: Table) -> str:
    """Green is for a win, but not for the computer's over a person."""
    outcome = table.match.outcome
    if outcome and outcome.winner is None:
        return ui.theme.muted
    return ui.theme.bad if outcome is None or table.person_lost else ui.theme.good


def draw_verdict(ui: Ui, box: FRect, table: Table) -> FRect:
    """Returns a place for a button, where the panel has none while a game goes on."""
    theme, outcome, color = ui.theme, table.match.outcome, verdict_color(ui, table)
    headline, reason = table.verdict
    ui.rounded(box, mix(theme.panel, color, 0.14), 14, mix(theme.panel, color, 0.5))
    room = inset(box, 16, 8)
    row = cut_top(room, 30, 2)
    if outcome and outcome.winner is not None:
        _name_then(ui, row, table.label(outcome.winner), " wins", theme.text, 21)
    else:
        ui.text(headline, row, 21, bold=True)
    cut_right(room, QUIT_WIDTH)
    ui.paragraph(reason[:1].upper() + reason[1:], room)
    return FRect(box.right - QUIT_WIDTH - 8, box.top + 35, QUIT_WIDTH, 30.5)


def verdict_height(ui: Ui, width: float, table: Table) -> float:
    return 52 + 20.5 * max(1, len(ui.lines(table.verdict[1], width - 32 - QUIT_WIDTH, 14, 6)))


def _name_then(ui: Ui, row: FRect, name: str, words: str, color: str, size: float = 16) -> None:
    """A long name is cut short, and the words after it never are."""
    room = row.copy()
    room.width -= ui.text_width(words, size, True)
    cut_left(row, ui.text(name, room, size, color, bold=True))
    ui.text(words, row.inflate(4, 0).move(2, 0), size, color, bold=True)
