"""How a game stands: whose turn it is, what the computer says, and the result."""

from collections.abc import Callable

from boardgames.core.colors import mix
from boardgames.core.text import capitalised
from boardgames.session import Snapshot
from boardgames.session.actions import Do
from boardgames.session.snapshot import OWN_OFFERS, PROPOSALS, Presence
from boardgames.window.ui import widgets
from boardgames.window.ui.controls import Callback, Ui
from boardgames.window.ui.layout import Area
from boardgames.wording import spoken

QUIT_WIDTH = 76
PRESENCES = {Presence.AWAITED: "Not here yet", Presence.HERE: "Here", Presence.AWAY: "Away"}


def presence_color(ui: Ui, presence: Presence) -> str:
    return ui.theme.good if presence is Presence.HERE else ui.theme.warning


def draw_turn(ui: Ui, box: Area, snapshot: Snapshot, dots: bool) -> None:
    name = snapshot.sides[snapshot.turn].label
    row = box.inset(6, 0)
    if snapshot.sides[snapshot.turn].seat.is_person or snapshot.paused:
        again = snapshot.history.plies and snapshot.history.plies[-1].side == snapshot.turn
        words = "{name} moves again" if again else "{name} to move"
        words = "{name} to move (paused)" if snapshot.paused else words
        color = ui.theme.text if snapshot.turn in snapshot.guests else ui.theme.accent
        ui.text_with_name(words, name, row, 16, color)
        return
    if dots:
        widgets.busy(ui, row.cut_right(39).move(0, 1))
    ui.text_with_name("{name} is thinking" if row.width > 170 else "Thinking…", name, row, 16)


def draw_thought(ui: Ui, box: Area, snapshot: Snapshot, show_search: bool) -> None:
    """Draw the hint or the computer's note and, if `show_search`, its search so far."""
    theme, thought, note = ui.theme, snapshot.thought, snapshot.note
    room = box.inset(6, 0)
    if hint := snapshot.hint:
        move = spoken(snapshot.position, hint.move)
        ui.text(f"Hint: {move}", room.cut_top(18), 13, theme.good, True)
        note = hint.note
    elif snapshot.seeking_hint or (
        snapshot.offer is not None and len(snapshot.people) == 1 and not snapshot.guests
    ):
        waiting = "Looking for a hint…" if snapshot.seeking_hint else "Thinking about your offer…"
        note = ""
        ui.text(waiting, room.cut_top(18), 12.5, theme.muted)
    elif show_search and thought and thought.score:
        depth = thought.depth and f"depth {thought.depth}"
        facts = depth, thought.score, _count(thought.nodes or 0)
        ui.text("  ·  ".join(map(str, filter(None, facts))), room.cut_top(18), 12.5, theme.muted)
        ui.text("" if note else " ".join(thought.line), room.copy().cut_top(18), 12.5, theme.muted)
    elif snapshot.clocks_wait and snapshot.awaits_a_guest:
        ui.text("The clocks wait for the guest", room.cut_top(18), 12.5, theme.muted)
    elif snapshot.clocks_wait and snapshot.person_to_move and not note:
        ui.text("The clocks start when you move", room.cut_top(18), 12.5, theme.muted)
    ui.paragraph(capitalised(note), room.inset(0, -1), 12.5, theme.warning)


def draw_prompt(ui: Ui, box: Area, prompt: str, snapshot: Snapshot) -> None:
    """Draw what the next step of a move asks for, such as a piece to remove."""
    theme = ui.theme
    strip = box.inset(0, 2)
    ui.rounded(strip, theme.warning, 10)
    row = strip.inset(12, 0)
    if snapshot.hint:
        hint = f"Hint: {spoken(snapshot.position, snapshot.hint.move)}"
        place = row.cut_right(ui.text_width(hint, 13, True) + 2, 8)
        ui.text(hint, place, 13, theme.on_accent, True)
    ui.text(prompt, row, 15, theme.on_accent, True)


def _count(nodes: int) -> str:
    if nodes >= 1_000_000:
        return f"{nodes / 1e6:.1f} M nodes"
    return f"{nodes:,} nodes" if nodes else ""


def ending_color(ui: Ui, snapshot: Snapshot) -> str:
    """Grey for a draw, green for a win, and red for a loss to the computer or a failure."""
    if snapshot.outcome and snapshot.outcome.winner is None:
        return ui.theme.muted
    return ui.theme.bad if snapshot.outcome is None or snapshot.person_lost else ui.theme.good


def draw_ending(ui: Ui, panel: Area, snapshot: Snapshot) -> Area:
    """Draw the result at the top of the panel. Returns a box for Quit, clear of other buttons."""
    theme = ui.theme
    color = ending_color(ui, snapshot)
    headline, reason = snapshot.ending
    lines = len(ui.wrap(reason, panel.width - 32 - QUIT_WIDTH, 14, 6))
    box = panel.cut_top(52 + 20.5 * max(1, lines), 8)
    ui.rounded(box, mix(theme.panel, color, 0.14), 14, mix(theme.panel, color, 0.5))
    room = box.inset(16, 8)
    if snapshot.outcome and snapshot.outcome.winner is not None:
        winner = snapshot.sides[snapshot.outcome.winner].label
        ui.text_with_name("{name} wins", winner, room.cut_top(30, 2), 21)
    else:
        ui.text(headline, room.cut_top(30, 2), 21, bold=True)
    room.cut_right(QUIT_WIDTH)
    ui.paragraph(capitalised(reason), room)
    return Area(box.right - QUIT_WIDTH - 8, box.top + 35, QUIT_WIDTH, 30.5)


def draw_offer(
    ui: Ui, panel: Area, snapshot: Snapshot, may: Callable[[Do], Callback | None]
) -> None:
    """Draw an offer at the top of the panel. A dialog would interrupt a move being made."""
    accept, decline, withdraw = may(Do.ACCEPT), may(Do.DECLINE), may(Do.WITHDRAW)
    box = panel.cut_top(86 if accept or withdraw else 42, 8)
    ui.rounded(box, mix(ui.theme.panel, ui.theme.warning, 0.1), 14, ui.theme.warning)
    room = box.inset(12, 8)
    words = (OWN_OFFERS if withdraw else PROPOSALS)[snapshot.terms]
    ui.text_with_name(words, snapshot.sides[snapshot.offer or 0].label, room.cut_top(26, 6), 14.5)
    if accept:
        left, right = room.columns(2)
        widgets.button(ui, "decline", left, decline, "Decline")
        widgets.button(ui, "accept", right, accept, "Accept", style="accent")
    elif withdraw:
        widgets.button(ui, "withdraw", room, withdraw, "Withdraw")
        ui.outline(room, ui.theme.faint)
