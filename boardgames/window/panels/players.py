"""The cards of the two players, beside the board."""

import re
from collections.abc import Sequence

from pygame import FRect

from boardgames.core.clock import clock_text
from boardgames.core.colors import channels, mix
from boardgames.core.position import Position
from boardgames.drawing.pieces import color_of
from boardgames.session import Snapshot
from boardgames.session.snapshot import Presence
from boardgames.window.board import art
from boardgames.window.panels.status import PRESENCES, ending_color, presence_color
from boardgames.window.ui.controls import Ui
from boardgames.window.ui.layout import cut_left, cut_right, cut_top, inset

CARD_HEIGHT = 62
TRAY_PIECE = 21
TENTHS_FROM = 11
CLOCK_SIZE = 27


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
    presence: Presence | None = None,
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

    row = cut_top(room, 24, 1)
    words = PRESENCES[presence] if presence else ""
    extra = ui.text_width(words, 12) + 24 if presence else 0
    cut_left(
        row, ui.text(name, FRect(row.topleft, (max(row.width - extra, 48), 24)), 16, bold=True), 8
    )
    if presence:
        ui.dot(cut_left(row, 9, 5).move(0, 1).center, 8, presence_color(ui, presence))
        ui.text(words, row.move(0, 1), 12, theme.muted)
    counter = view.counters[side]
    if view.trays[side]:
        counter_width = ui.text_width(counter, 13, True) + 8 if counter else 0
        cut_left(room, _draw_tray(ui, room, position, side, room.width - counter_width), 6)
    else:
        cut_left(room, ui.text(sides[side].name, room, 13, theme.muted), 8)
    ui.text(counter, room, 13, bold=True)


def draw_seat(ui: Ui, box: FRect, now: Snapshot, position: Position, side: int) -> None:
    """A contestant, with the score and the clock."""
    who, left = now.sides[side], now.sides[side].seconds
    won = now.outcome is not None and now.outcome.winner == side
    score = f"{who.score:g}".replace("0.5", "½", who.score < 1).replace(".5", "½")
    tally = (score, "score") if left is None or any(each.score for each in now.sides) else None
    digits = re.sub("[0-9]", "0", clock_text(left or 0))  # So that its box does not jitter.
    width = 0 if left is None else ui.text_width(digits, CLOCK_SIZE, True) + 20
    lit, color = won or (not now.over and now.turn == side), ending_color(ui, now) if won else ""
    if who.is_short_of_time and not now.over:
        color = ui.theme.bad
    draw_player(ui, box, position, side, who.seat.name, tally, lit, color, width, who.presence)
    if left is not None:
        _draw_clock(ui, cut_right(inset(box, 8), width), left, who.clock_runs, who.is_short_of_time)


def _draw_clock(ui: Ui, box: FRect, left: float, running: bool, short: bool) -> None:
    theme = ui.theme
    if running:
        ui.redraw(0.1 if left < TENTHS_FROM else left % 1 + 0.01)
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
    tone, ground = (max(channels(c)) for c in (color_of(pieces[0], sides), ui.theme.panel))
    if abs(tone - ground) < 60:
        ui.rounded(FRect(row.left, row.top, width, row.height + 1), "#8496bd", 6)
    for index, piece in enumerate(pieces):
        centre = row.left + 2 + TRAY_PIECE / 2 + index * pitch, row.centery
        ui.picture(art.piece_picture(piece, sides, ui.px(TRAY_PIECE)), centre)
    return width


def draw_pair(
    ui: Ui,
    box: FRect,
    position: Position,
    sides: Sequence[int],
    names: Sequence[str],
    facts: Sequence[str],
) -> None:
    """Both players on one small card, in the order of `sides`. A dot shows whose turn it is."""
    ui.rounded(box, ui.theme.panel, 14)
    room = inset(box, 12, 5)
    for side in sides:
        row = cut_top(room, box.height / 2 - 5)
        ui.picture(art.badge(position.game.sides, side, ui.px(22)), cut_left(row, 22, 8).center)
        cut_right(row, ui.text(facts[side], row, 13.5, bold=True, align="right"), 8)
        counter = position.view.counters[side]
        name = row.copy()
        name.width -= ui.text_width(counter, 13) + 24
        cut_left(row, ui.text(names[side], name, 14.5, bold=True), 8)
        cut_left(row, ui.text(counter, row, 13, ui.theme.muted), 8 * bool(counter))
        if position.turn == side and not position.outcome:
            ui.dot((row.left + 4, row.centery + 1), 7, ui.theme.accent)
