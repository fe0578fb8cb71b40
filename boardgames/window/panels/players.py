"""The cards of the two players, beside the board."""

import re
from collections.abc import Sequence

from boardgames.core.clock import clock_text
from boardgames.core.colors import channels, mix
from boardgames.core.phrase import Phrase, tr
from boardgames.core.position import Position
from boardgames.drawing.pieces import color_of
from boardgames.session import Snapshot
from boardgames.session.setup import PLAYER
from boardgames.session.snapshot import Presence
from boardgames.window.board import art
from boardgames.window.panels.status import PRESENCES, ending_color, presence_color
from boardgames.window.ui.controls import Ui
from boardgames.window.ui.layout import Area
from boardgames.wording import shown_name

CARD_HEIGHT = 62
TRAY_PIECE = 21
TENTHS_FROM = 11
"""Below this many seconds, a clock is redrawn for every tenth."""
CLOCK_SIZE = 27


def draw_seat(ui: Ui, box: Area, snapshot: Snapshot, position: Position, side: int) -> None:
    """Draw a player's card: name, captured pieces, games won and clock."""
    theme, sides, view = ui.theme, position.game.sides, position.view
    player = snapshot.sides[side]
    won = snapshot.outcome is not None and snapshot.outcome.winner == side
    color = ending_color(ui, snapshot) if won else theme.accent
    if player.is_short_of_time and not snapshot.over:
        color = theme.bad
    highlight = ui.ease(f"turn {side}", float(won or (not snapshot.over and snapshot.turn == side)))
    ui.rounded(box, mix(theme.panel, theme.raised, highlight), 14)
    ui.outline(box, mix(theme.panel, color, highlight), 14, 1.5)
    room = box.inset(12, 8)
    if player.seconds is not None:
        room.width -= _draw_clock(
            ui, box, player.seconds, player.clock_runs, player.is_short_of_time
        )
    ui.picture(art.badge(sides, side, ui.px(40)), room.cut_left(40, 10).center)
    if any(each.wins for each in snapshot.sides):
        words = player.words_under_wins
        place = room.cut_right(max(ui.text_width(words, 11), 26) + 4, 6)
        ui.text(str(player.wins), place.cut_top(30), 19, bold=True, align="center")
        ui.text(words, place, 11, theme.muted, align="center")

    is_unnamed = snapshot.people == [side] and player.seat.name == PLAYER
    name = tr("You") if is_unnamed else shown_name(player.seat.name)
    if absence := _draw_name(ui, room.cut_top(24, 1), name, player.presence):
        ui.text(absence, room, 12, theme.muted)
        return
    counter = view.counters[side]
    if view.trays[side]:
        counter_width = ui.text_width(counter, 13, True) + 8 if counter else 0
        room.cut_left(_draw_tray(ui, room, position, side, room.width - counter_width), 6)
    else:
        room.cut_left(ui.text(sides[side].name, room, 13, theme.muted), 8)
    ui.text(counter, room, 13, bold=True)


def _draw_name(ui: Ui, row: Area, name: str, presence: Presence | None) -> str:
    """With a guest's presence. Returns the words for an absence, if they have no room here."""
    words = PRESENCES[presence] if presence else ""
    extra = ui.text_width(words, 12) + 24 if presence else 0
    least = ui.text_width(name, 14.5, True) if isinstance(name, Phrase) else 48
    is_crowded = bool(presence) and row.width - extra < least
    box = Area(row.topleft, (row.width - (17 if is_crowded else extra), row.height))
    if ui.is_long(name, box.width, 16, True):
        box = box.inset(0, -4).move(0, -1)
    row.cut_left(ui.text(name, box, 16, bold=True), 8)
    if presence:
        ui.dot(row.cut_left(9, 5).move(0, 1).center, 8, presence_color(ui, presence))
        ui.text("" if is_crowded else words, row.move(0, 1), 12, ui.theme.muted)
    return words if is_crowded and presence is not Presence.HERE else ""


def _draw_clock(ui: Ui, card: Area, left: float, running: bool, short: bool) -> float:
    """Draw a clock at the right of a card, and return its width."""
    theme = ui.theme
    digits = re.sub("[0-9]", "0", clock_text(left))  # So that the width does not jitter.
    width = ui.text_width(digits, CLOCK_SIZE, True) + 20
    box = card.inset(8).cut_right(width)
    if running:
        ui.redraw(0.1 if left < TENTHS_FROM else left % 1 + 0.01)
        fill, text_color = theme.bad if short else theme.accent, theme.on_accent
    else:
        fill, text_color = theme.sunken, theme.bad if short else theme.text
    ui.rounded(box, fill, 9)
    ui.text(clock_text(left), box, CLOCK_SIZE, text_color, bold=True, align="center")
    return width


def _draw_tray(ui: Ui, row: Area, position: Position, side: int, room: float) -> float:
    """Draw captured pieces, on a strip if they are the card's colour. Returns their width."""
    pieces = position.view.trays[side]
    sides = position.game.sides
    pitch = min(TRAY_PIECE * 0.72, (room - TRAY_PIECE - 4) / max(1, len(pieces) - 1))
    width = TRAY_PIECE + pitch * (len(pieces) - 1) + 4
    tone, ground = (max(channels(c)) for c in (color_of(pieces[0], sides), ui.theme.panel))
    if abs(tone - ground) < 60:
        ui.rounded(Area(row.left, row.top, width, row.height + 1), "#8496bd", 6)
    for index, piece in enumerate(pieces):
        centre = row.left + 2 + TRAY_PIECE / 2 + index * pitch, row.centery
        ui.picture(art.piece_picture(piece, sides, ui.px(TRAY_PIECE)), centre)
    return width


def draw_both_players(
    ui: Ui, box: Area, position: Position, sides: Sequence[int], names: list[str], facts: list[str]
) -> None:
    """Both players on one small card, in the order of `sides`. A dot shows whose turn it is."""
    ui.rounded(box, ui.theme.panel, 14)
    room = box.inset(12, 5)
    for side in sides:
        row = room.cut_top(box.height / 2 - 5)
        ui.picture(art.badge(position.game.sides, side, ui.px(22)), row.cut_left(22, 8).center)
        row.cut_right(ui.text(facts[side], row, 13.5, bold=True, align="right"), 8)
        counter = position.view.counters[side]
        name = row.copy()
        name.width -= ui.text_width(counter, 13) + 24
        row.cut_left(ui.text(names[side], name, 14.5, bold=True), 8)
        row.cut_left(ui.text(counter, row, 13, ui.theme.muted), 8 * bool(counter))
        if position.turn == side and not position.outcome:
            ui.dot((row.left + 4, row.centery + 1), 7, ui.theme.accent)
