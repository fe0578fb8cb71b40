"""How a game stands: whose turn it is, what the computer says, and the result."""

from pygame import FRect

from boardgames.core.colors import mix
from boardgames.core.text import capitalised
from boardgames.session import Snapshot
from boardgames.session.snapshot import OWN_OFFERS, PROPOSALS, Presence
from boardgames.window.ui import widgets
from boardgames.window.ui.controls import Callback, Ui
from boardgames.window.ui.layout import columns, cut_right, cut_top, inset
from boardgames.wording import spoken

QUIT_WIDTH = 76
PRESENCES = {Presence.AWAITED: "Not here yet", Presence.HERE: "Here", Presence.AWAY: "Away"}


def presence_color(ui: Ui, presence: Presence) -> str:
    return ui.theme.good if presence is Presence.HERE else ui.theme.warning


def draw_turn(ui: Ui, box: FRect, now: Snapshot, dots: bool) -> None:
    name, row = now.sides[now.turn].label, inset(box, 6, 0)
    if now.sides[now.turn].seat.is_person or now.paused:
        again = now.history.plies and now.history.plies[-1].side == now.turn
        words = "{name} moves again" if again else "{name} to move"
        words = "{name} to move (paused)" if now.paused else words
        ui.sentence(words, name, row, 16, "" if now.turn in now.guests else ui.theme.accent)
        return
    if dots:
        widgets.busy(ui, cut_right(row, 39).move(0, 1))
    ui.sentence("{name} is thinking" if row.width > 170 else "Thinking…", name, row, 16)


def draw_thought(ui: Ui, box: FRect, now: Snapshot, openly: bool) -> None:
    """A hint, or the computer's note; and if it thinks `openly`, what it sees."""
    theme, thought, room, note = ui.theme, now.thought, inset(box, 6, 0), now.note
    if hint := now.hint:
        ui.text(f"Hint: {spoken(now.position, hint.move)}", cut_top(room, 18), 13, theme.good, True)
        note = hint.note
    elif now.seeking_hint or (now.offer is not None and len(now.people) == 1 and not now.guests):
        waiting = "Looking for a hint…" if now.seeking_hint else "Thinking about your offer…"
        note = ""
        ui.text(waiting, cut_top(room, 18), 12.5, theme.muted)
    elif openly and thought and thought.score:
        depth = thought.depth and f"depth {thought.depth}"
        facts = depth, thought.score, _count(thought.nodes or 0)
        ui.text("  ·  ".join(map(str, filter(None, facts))), cut_top(room, 18), 12.5, theme.muted)
        ui.text("" if note else " ".join(thought.line), cut_top(room.copy(), 18), 12.5, theme.muted)
    elif now.clocks_wait and now.awaits_a_guest:
        ui.text("The clocks wait for the guest", cut_top(room, 18), 12.5, theme.muted)
    elif now.clocks_wait and now.person_to_move and not note:
        ui.text("The clocks start when you move", cut_top(room, 18), 12.5, theme.muted)
    ui.paragraph(capitalised(note), inset(room, 0, -1), 12.5, theme.warning)


def draw_prompt(ui: Ui, box: FRect, prompt: str, now: Snapshot) -> None:
    """What the next step of a move asks for."""
    theme, strip = ui.theme, inset(box, 0, 2)
    ui.rounded(strip, theme.warning, 10)
    row = inset(strip, 12, 0)
    if now.hint:
        hint = f"Hint: {spoken(now.position, now.hint.move)}"
        ui.text(
            hint, cut_right(row, ui.text_width(hint, 13, True) + 2, 8), 13, theme.on_accent, True
        )
    ui.text(prompt, row, 15, theme.on_accent, True)


def _count(nodes: int) -> str:
    if nodes >= 1_000_000:
        return f"{nodes / 1e6:.1f} M nodes"
    return f"{nodes:,} nodes" if nodes else ""


def ending_color(ui: Ui, now: Snapshot) -> str:
    """Green is for a win, but not for the computer's over a person."""
    if now.outcome and now.outcome.winner is None:
        return ui.theme.muted
    return ui.theme.bad if now.outcome is None or now.person_lost else ui.theme.good


def draw_ending(ui: Ui, panel: FRect, now: Snapshot) -> FRect:
    """It is cut from the panel's top. Returns a place in it where no button was during the game."""
    theme, color, (headline, reason) = ui.theme, ending_color(ui, now), now.ending
    lines = len(ui.lines(reason, panel.width - 32 - QUIT_WIDTH, 14, 6))
    box = cut_top(panel, 52 + 20.5 * max(1, lines), 8)
    ui.rounded(box, mix(theme.panel, color, 0.14), 14, mix(theme.panel, color, 0.5))
    room = inset(box, 16, 8)
    if now.outcome and now.outcome.winner is not None:
        ui.sentence("{name} wins", now.sides[now.outcome.winner].label, cut_top(room, 30, 2), 21)
    else:
        ui.text(headline, cut_top(room, 30, 2), 21, bold=True)
    cut_right(room, QUIT_WIDTH)
    ui.paragraph(capitalised(reason), room)
    return FRect(box.right - QUIT_WIDTH - 8, box.top + 35, QUIT_WIDTH, 30.5)


def draw_offer(
    ui: Ui,
    panel: FRect,
    now: Snapshot,
    accept: Callback | None,
    decline: Callback | None,
    withdraw: Callback | None,
) -> None:
    """It is cut from the panel's top. It is no dialog, since it may come in mid-move."""
    box = cut_top(panel, 86 if accept or withdraw else 42, 8)
    ui.rounded(box, mix(ui.theme.panel, ui.theme.warning, 0.1), 14, ui.theme.warning)
    room = inset(box, 12, 8)
    words = (OWN_OFFERS if withdraw else PROPOSALS)[now.terms]
    ui.sentence(words, now.sides[now.offer or 0].label, cut_top(room, 26, 6), 14.5)
    if accept:
        left, right = columns(room, 2)
        widgets.button(ui, "decline", left, decline, "Decline")
        widgets.button(ui, "accept", right, accept, "Accept", look="accent")
    elif withdraw:
        widgets.button(ui, "withdraw", room, withdraw, "Withdraw")
        ui.outline(room, ui.theme.faint)
