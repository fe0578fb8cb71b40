"""A session in the terminal, one line of input at a time."""

from boardgames.core.clock import clock_text
from boardgames.core.draft import is_one_die_each
from boardgames.core.errors import InputError
from boardgames.core.game import how_to_play
from boardgames.core.picker import Picker
from boardgames.core.position import Ply
from boardgames.core.status import to_act
from boardgames.core.text import printable
from boardgames.drawing.text import draw_board, tray_text
from boardgames.session import Session, Snapshot
from boardgames.session.actions import Action, Do, Play, RefusedError
from boardgames.terminal.console import POLL_SECONDS, Terminal
from boardgames.wording import score_text

COMMANDS = {
    "undo": "take back your last move",
    "redo": "play it again",
    "moves": "list the legal moves",
    "hint": "ask for a good move",
    "draw": "offer a draw",
    "pause": "stop the clocks until you press Enter",
    "resign": "give up this round",
    "rules": "tell how to play",
    "help": "show this",
    "quit": "leave",
}


class QuitError(Exception):
    """The person has asked to leave."""


class Shell:
    commands = COMMANDS

    def __init__(self, session: Session, terminal: Terminal) -> None:
        self.session = session
        self.terminal = terminal
        self.now = session.snapshot
        terminal.on_idle(self._watch)

    def run(self) -> None:
        self._greet()
        self._show_unless_rolling()
        while True:
            self.report_notices()
            if self.now.over:
                self._finish()
            elif self.now.person_to_move:
                self._take_line()
            else:
                self._await_computer()

    def report_notices(self) -> None:
        for notice in self.session.take_notices():
            self.terminal.complain(printable(notice))

    def _greet(self) -> None:
        game = self.now.game
        self.terminal.say(game.title, "bold")
        self.terminal.say(f"{game.rules} Type help for the commands.".strip(), "dim")

    def _act(self, action: Action, side: int | None = None) -> bool:
        """Try an action, and return whether it was done. If not, say why."""
        try:
            self.now = self.session.act(self.now.local_side if side is None else side, action)
        except RefusedError as error:
            self.terminal.complain(f"{str(error).capitalize()}.")
        except InputError as error:
            self.terminal.complain(f"{error}. Try again, or type help.")
        else:
            return True
        self.now = self.session.snapshot
        return False

    def _watch(self) -> None:
        """While a person types, check the clocks and retry a failed save."""
        before, self.now = self.now, self.session.poll()
        if self.now.over and not before.over and self.terminal.interactive:
            self.terminal.say("\nTime is up. Press Enter.")
        self._warn_of_time(before)
        if before.unsaved and not self.now.unsaved:
            self.terminal.complain("\nThe game is saved now.")

    def _warn_of_time(self, before: Snapshot) -> None:
        was_short = before.sides[before.turn].is_short_of_time
        is_short = self.now.sides[self.now.turn].is_short_of_time
        if is_short and not was_short and self.now.person_to_move and self.terminal.interactive:
            self.terminal.say("\nYour time is short.", "bold")

    def _who(self, side: int) -> str:
        return f"{self.now.sides[side].seat.name} ({self.now.game.sides[side].name})"

    def _to_act(self) -> str:
        return to_act(self.now.position, self._who(self.now.turn))

    def _show(self) -> None:
        now, say = self.now, self.terminal.say
        layout = now.view.layout
        has_own_names = any(place.second_name for place in layout.places.values())
        flipped = layout.flips and (now.local_side == 1 if has_own_names else now.people == [1])
        say()
        say(
            draw_board(now.view, now.game.sides, now.history.marked, flipped, self.terminal.symbols)
        )
        for side in (0, 1):
            if tray := tray_text(now.view, side):
                say(f"{self._who(side)}: {tray}", "dim")
        times = [f"{s.label} {clock_text(s.seconds)}" for s in now.sides if s.seconds is not None]
        if times:
            say(f"Clocks: {', '.join(times)}")
        plies = len(now.history.plies)
        opening = now.history.opening_at(plies)
        if opening and opening != now.history.opening_at(plies - 1):
            say(opening.name, "dim")

    def _await_computer(self) -> None:
        before, self.now = self.now, self.session.poll(POLL_SECONDS)
        if len(self.now.history.plies) > len(before.history.plies):
            self._tell_move(self.now.history.plies[-1])
            self._show_unless_rolling()

    def _show_unless_rolling(self) -> None:
        """In a game of dice, the board is shown once a person has a choice, and at the end."""
        now = self.now
        is_passing = now.is_rolling or (now.history.ends_with_a_roll and not now.person_to_move)
        if now.over or not is_passing:
            self._show()

    def _tell_move(self, ply: Ply) -> None:
        words = f"\n{self._who(ply.side)} {'rolls' if ply.is_roll else 'plays'} {ply.text}"
        note = "" if ply.is_roll else printable(self.now.note)
        self.terminal.say(f"{words} ({note})" if note else words)

    def _take_line(self) -> None:
        buttons = Picker(self.now.gestures).buttons
        if is_one_die_each(self.now.position):
            first = self.now.game.sides[0].name
            self.terminal.say(f"Roll one die each, and type both, {first}'s first.", "dim")
        elif 0 < len(buttons) <= 3 and len(buttons) < len(self.now.gestures):
            self.terminal.say(f"You may also {' or '.join(buttons)}.", "dim")
        elif 1 < len(buttons) <= 3:
            self.terminal.say(f"Type {' or '.join(buttons)}.", "dim")
        try:
            line = self.terminal.ask(f"{self._to_act()}:")
        except EOFError:
            if not self.session.poll().over:
                raise
        self.now = self.session.poll()
        if self.now.over or not line or self._run_command(line.lower()):
            return
        if self._act(Play(line)):
            self._show_unless_rolling()

    def _run_command(self, word: str) -> bool:
        """Carry out a command. Returns False if the word is not one."""
        terminal, legal = self.terminal, list(self.now.gestures)
        match word:
            case "quit" | "exit":
                raise QuitError
            case "help" | "?":
                terminal.say(self.now.game.rules)
                examples = f", such as {', '.join(legal[:3])}" if legal else ""
                terminal.say(f"Type a move{examples}, or:")
                for command, meaning in self.commands.items():
                    if command != "draw" or self.now.game.has_draws:
                        terminal.say(f"  {command:8}{meaning}")
            case "rules" if word not in legal:
                terminal.say("\n\n".join(map(printable, how_to_play(self.now.game))))
            case "moves":
                terminal.say((", " if any(" " in move for move in legal) else " ").join(legal))
            case "hint":
                self._give_hint()
            case "draw":
                self._offer_draw()
            case "pause":
                self._act(Do.PAUSE)
                terminal.ask("Paused. Press Enter to go on.")
                self._act(Do.GO_ON)
            case "resign":
                self._act(Do.RESIGN)
            case "undo" | "redo":
                if self._act(Do.UNDO if word == "undo" else Do.REDO) and self._act(Do.GO_ON):
                    self._show()
            case _:
                return False
        return True

    def _give_hint(self) -> None:
        self._act(Do.HINT)
        while self.now.seeking_hint:
            self.now = self.session.poll(POLL_SECONDS)
        if hint := self.now.hint:
            score = hint.score and score_text(hint.score, self.now.game)
            facts = ", ".join(printable(str(fact)) for fact in (score, hint.note) if fact)
            self.terminal.say(f"Hint: {hint.move} ({facts})" if facts else f"Hint: {hint.move}")

    def _offer_draw(self) -> None:
        other = 1 - self.now.turn
        if self._act(Do.OFFER_DRAW) and other in self.now.people:
            agreed = self.terminal.agrees(f"{self._who(other)}, do you accept a draw?")
            if not self.now.over:
                self._act(Do.ACCEPT if agreed else Do.DECLINE, other)
        while self.now.offer is not None:
            self.now = self.session.poll(POLL_SECONDS)

    def _tell_ending(self) -> None:
        now, terminal = self.now, self.terminal
        headline, reason = now.ending
        if now.fault or not now.outcome:
            terminal.complain(f"{headline}: {reason}")
        else:
            terminal.say(f"\n{headline}: {reason}. {now.outcome.result}", "bold")
        terminal.say("Score: " + ", ".join(f"{side.label} {side.score:g}" for side in now.sides))
        if now.next_level:
            terminal.say(f"Your next game is against level {now.next_level}.")

    def _finish(self) -> None:
        self._tell_ending()
        while self.now.over:
            word = self.terminal.ask("Play again? (y/n)").lower()
            if word in ("y", "yes"):
                self._act(Do.REMATCH)
                self._show()
                return
            if word in ("n", "no"):
                raise QuitError
            if word in ("undo", "quit", "exit"):
                self._run_command(word)
