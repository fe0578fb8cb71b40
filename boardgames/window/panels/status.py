"""How a game stands: whose turn it is, what the computer says, and the result."""

from collections.abc import Callable

from boardgames.core.colors import mix
from boardgames.core.phrase import Phrase, capitalised, joined, tr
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
    row = box.inset(6, -4)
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
    words = tr("{name} is thinking")
    shortest = words.format(name=name if isinstance(name, Phrase) else name[:4])
    if row.width <= 170 or ui.is_long(shortest, row.width, 16, True):
        words = tr("Thinking…")
    ui.text_with_name(words, name, row, 16)


def draw_thought(ui: Ui, box: Area, snapshot: Snapshot, show_search: bool) -> float:
    """Draw the hint or the computer's note and, if `show_search`, its search so far.

    Returns the height that it took beyond the box.
    """
    theme, thought, note = ui.theme, snapshot.thought, snapshot.note
    room = box.inset(6, 0)

    def say(text: str, size: float = 12.5, color: str = theme.muted, bold: bool = False) -> None:
        lines = 2 if ui.is_long(text, room.width, size, bold) else 1
        ui.text(text, room.cut_top(18 * lines), size, color, bold)

    if snapshot.view.warning and not snapshot.hint and not snapshot.thinking:
        say(printable(snapshot.view.warning), 14, theme.bad, True)
    if hint := snapshot.hint:
        say(HINT.format(move=spoken(snapshot.position, hint.move)), 13, theme.good, True)
        note = hint.note
    elif snapshot.seeking_hint or (
        snapshot.offer is not None and len(snapshot.people) == 1 and not snapshot.guests
    ):
        note = ""
        say(
            tr("Looking for a hint…") if snapshot.seeking_hint else tr("Thinking about your offer…")
        )
    elif show_search and thought and thought.score:
        depth = tr("depth {depth}", depth=thought.depth) if thought.depth else ""
        facts = joined("  ·  ", [depth, str(thought.score), _count(thought.nodes or 0)])
        say(facts)
        if not note and room.height > 0:
            say(" ".join(thought.line))
    elif passed := snapshot.passed_turn(snapshot.people[0] if len(snapshot.people) == 1 else None):
        say(passed, 13, theme.warning)
    elif snapshot.clocks_wait and snapshot.awaits_a_guest:
        say(tr("The clocks wait for the guest"))
    elif snapshot.clocks_wait and snapshot.person_to_move and not note:
        say(tr("The clocks start when you move"))
    if note := capitalised(note):
        lines = len(ui.wrap(note, room.width, 12.5, 3))
        ui.paragraph(note, room.cut_top(18 * lines).inset(0, -1), 12.5, theme.warning)
    return max(0, -room.height)


def draw_prompt(
    ui: Ui, box: Area, prompt: str, progress: tuple[int, int] | None, snapshot: Snapshot
) -> float:
    """Draw what the next step of a move asks for, such as a piece to remove, and which it is.

    Returns the height that it took beyond the box.
    """
    theme, remark = ui.theme, ""
    if snapshot.hint:
        remark = HINT.format(move=spoken(snapshot.position, snapshot.hint.move))
    elif progress:
        remark = tr("Step {number} of {total}", number=progress[0] + 1, total=progress[1])
    strip, is_bold = box.inset(0, 2), bool(snapshot.hint)
    width = ui.text_width(remark, 13, is_bold) + 2 if remark else -8
    extra = 18 if remark and ui.is_long(prompt, strip.width - 32 - width, 15, True) else 0
    strip.height += extra
    ui.rounded(strip, theme.warning, 10)
    row = strip.inset(12, 0)
    place = row.cut_bottom(extra).move(0, -5) if extra else row.cut_right(width, 8)
    ui.text(remark, place, 13, theme.on_accent, is_bold)
    ui.text(prompt, row, 15, theme.on_accent, True)
    return extra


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
    row = room.cut_top(26, 6).inset(0, -4)
    ui.text_with_name(words, snapshot.sides[snapshot.offer or 0].label, row, 14.5)
    if accept:
        left, right = room.columns(2)
        widgets.button(ui, "decline", left, decline, tr("Decline"))
        widgets.button(ui, "accept", right, accept, tr("Accept"), style="accent")
    elif withdraw:
        widgets.button(ui, "withdraw", room, withdraw, tr("Withdraw"))
        ui.outline(room, ui.theme.faint)
