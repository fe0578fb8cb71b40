"""How a game stands: whose turn it is, what the computer says, and the result."""

from collections.abc import Callable

from boardgames.core.colors import mix
from boardgames.core.phrase import capitalised, joined, tr
from boardgames.core.text import printable
from boardgames.session import Snapshot
from boardgames.session.actions import Do
from boardgames.session.snapshot import OWN_OFFERS, PROPOSALS, Presence
from boardgames.window.ui import widgets
from boardgames.window.ui.controls import Callback, Ui
from boardgames.window.ui.layout import Area
from boardgames.wording import spoken

PRESENCES = {
    Presence.AWAITED: tr("Not here yet"),
    Presence.HERE: tr.in_context("a guest is connected", "Here"),
    Presence.AWAY: tr.in_context("a guest is not connected", "Away"),
}
HINT = tr("Hint: {move}")


def presence_color(ui: Ui, presence: Presence) -> str:
    return ui.theme.good if presence is Presence.HERE else ui.theme.warning


def draw_turn(ui: Ui, box: Area, snapshot: Snapshot, dots: bool) -> None:
    name = snapshot.sides[snapshot.turn].label
    row = box.inset(6, 0)
    if snapshot.position.chances and not snapshot.paused:
        words = tr("Rolling…") if snapshot.is_rolling else tr("{name} to roll")
        ui.text_with_name(words, name, row, 16)
        return
    if snapshot.sides[snapshot.turn].seat.is_person or snapshot.paused:
        again = snapshot.moves_again
        words = tr("{name} moves again") if again else tr("{name} to move")
        if snapshot.people == [snapshot.turn]:
            words = tr("Your move again") if again else tr("Your move")
        words = tr("{name} to move (paused)") if snapshot.paused else words
        color = ui.theme.text if snapshot.turn in snapshot.guests else ui.theme.accent
        ui.text_with_name(words, name, row, 16, color)
        return
    if dots:
        widgets.busy(ui, row.cut_right(39).move(0, 1))
    words = tr("{name} is thinking") if row.width > 170 else tr("Thinking…")
    ui.text_with_name(words, name, row, 16)


def draw_thought(ui: Ui, box: Area, snapshot: Snapshot, show_search: bool) -> None:
    """Draw the hint or the computer's note and, if `show_search`, its search so far."""
    theme, thought, note = ui.theme, snapshot.thought, snapshot.note
    room = box.inset(6, 0)
    if snapshot.view.warning and not snapshot.hint and not snapshot.thinking:
        ui.text(printable(snapshot.view.warning), room.cut_top(18), 14, theme.bad, True)
    if hint := snapshot.hint:
        ui.text(
            HINT.format(move=spoken(snapshot.position, hint.move)),
            room.cut_top(18),
            13,
            theme.good,
            True,
        )
        note = hint.note
    elif snapshot.seeking_hint or (
        snapshot.offer is not None and len(snapshot.people) == 1 and not snapshot.guests
    ):
        waiting = (
            tr("Looking for a hint…") if snapshot.seeking_hint else tr("Thinking about your offer…")
        )
        note = ""
        ui.text(waiting, room.cut_top(18), 12.5, theme.muted)
    elif show_search and thought and thought.score:
        depth = tr("depth {depth}", depth=thought.depth) if thought.depth else ""
        facts = depth, str(thought.score), _count(thought.nodes or 0)
        ui.text(joined("  ·  ", facts), room.cut_top(18), 12.5, theme.muted)
        ui.text("" if note else " ".join(thought.line), room.copy().cut_top(18), 12.5, theme.muted)
    elif passed := snapshot.passed_turn(snapshot.people[0] if len(snapshot.people) == 1 else None):
        ui.text(passed, room.cut_top(18), 13, theme.warning)
    elif snapshot.clocks_wait and snapshot.awaits_a_guest:
        ui.text(tr("The clocks wait for the guest"), room.cut_top(18), 12.5, theme.muted)
    elif snapshot.clocks_wait and snapshot.person_to_move and not note:
        ui.text(tr("The clocks start when you move"), room.cut_top(18), 12.5, theme.muted)
    ui.paragraph(capitalised(note), room.inset(0, -1), 12.5, theme.warning)


def draw_prompt(
    ui: Ui, box: Area, prompt: str, progress: tuple[int, int] | None, snapshot: Snapshot
) -> None:
    """Draw what the next step of a move asks for, such as a piece to remove, and which it is."""
    theme = ui.theme
    strip = box.inset(0, 2)
    ui.rounded(strip, theme.warning, 10)
    row = strip.inset(12, 0)
    if snapshot.hint:
        hint = HINT.format(move=spoken(snapshot.position, snapshot.hint.move))
        place = row.cut_right(ui.text_width(hint, 13, True) + 2, 8)
        ui.text(hint, place, 13, theme.on_accent, True)
    elif progress:
        step = tr("Step {number} of {total}", number=progress[0] + 1, total=progress[1])
        ui.text(step, row.cut_right(ui.text_width(step, 13) + 2, 8), 13, theme.on_accent)
    ui.text(prompt, row, 15, theme.on_accent, True)


def _count(nodes: int) -> str:
    if nodes >= 1_000_000:
        return tr("{millions:.1f} M nodes", millions=nodes / 1e6)
    return tr.plural("{count:,} node", "{count:,} nodes", nodes) if nodes else ""


def ending_color(ui: Ui, snapshot: Snapshot) -> str:
    """Green for a win, grey for a draw or a loss, and red for a failure."""
    if snapshot.outcome is None:
        return ui.theme.bad
    is_no_win = snapshot.outcome.winner is None or snapshot.person_lost
    return ui.theme.muted if is_no_win else ui.theme.good


def draw_ending(ui: Ui, panel: Area, snapshot: Snapshot) -> None:
    """Draw the result at the top of the panel. It speaks to the person, if only one plays here."""
    reason = capitalised(snapshot.ending[1])
    lines = len(ui.wrap(reason, panel.width - 32, 14, 6))
    box = panel.cut_top(58 + 20.5 * max(1, lines), 8)
    room = widgets.tinted(ui, box, ending_color(ui, snapshot)).inset(16, 10)
    you = snapshot.people[0] if len(snapshot.people) == 1 else None
    if you is None and snapshot.outcome and snapshot.outcome.winner is not None:
        winner = snapshot.sides[snapshot.outcome.winner].label
        ui.text_with_name(tr("{name} wins"), winner, room.cut_top(34, 2), 24)
    else:
        ui.text(snapshot.headline_for(you), room.cut_top(34, 2), 24, bold=True)
    ui.paragraph(reason, room)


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
        widgets.button(ui, "decline", left, decline, tr("Decline"))
        widgets.button(ui, "accept", right, accept, tr("Accept"), style="accent")
    elif withdraw:
        widgets.button(ui, "withdraw", room, withdraw, tr("Withdraw"))
        ui.outline(room, ui.theme.faint)
