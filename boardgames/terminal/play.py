"""Playing at a table, one line of input at a time."""

from contextlib import suppress

from boardgames.core.clock import clock_text
from boardgames.core.errors import InputError, PluginError
from boardgames.core.text import printable
from boardgames.core.view import changed_cells
from boardgames.drawing.text import draw_board, tray_text
from boardgames.plugins import Registry
from boardgames.session import Setup, Table, programs_to_confirm
from boardgames.terminal.console import Terminal

COMMANDS = {
    "undo": "take back your last move",
    "redo": "play it again",
    "moves": "list the legal moves",
    "hint": "ask for a good move",
    "draw": "offer a draw",
    "pause": "stop the clocks until you press Enter",
    "resign": "give up this round",
    "help": "show this",
    "quit": "leave",
}


class QuitError(Exception):
    """The person has asked to leave."""


def play(registry: Registry, setup: Setup, terminal: Terminal) -> int:
    """Play until the person leaves or the input ends. Returns the exit status."""
    for spec in programs_to_confirm(registry, setup) if setup.resumption else ():
        if not terminal.agrees(f"This game starts a program: {printable(spec)}. Start it?"):
            return 0
    table = Table(registry, setup)
    shell = _Shell(table, terminal)
    try:
        with table, suppress(EOFError, QuitError):
            shell.run()
    finally:
        shell.report_notices()
    return 1 if table.fault else 0


class _Shell:
    def __init__(self, table: Table, terminal: Terminal) -> None:
        self.table = table
        self.terminal = terminal
        terminal.meanwhile = self._watch

    def run(self) -> None:
        table, say = self.table, self.terminal.say
        say(table.game.title, "bold")
        say(f"{table.game.rules} Type help for the commands.".strip(), "dim")
        self._show()
        while True:
            self.report_notices()
            if table.over:
                self._finish()
            elif table.person_to_move:
                try:
                    self._take_line()
                except PluginError as error:
                    table.stop_round(str(error))
            else:
                self._let_ai_move()

    def report_notices(self) -> None:
        while self.table.notices:
            self.terminal.complain(printable(self.table.notices.pop(0)))

    def _watch(self) -> None:
        """While a person types, the clock is watched and a failed save is tried again."""
        was_over, was_behind = self.table.over, self.table.keeper.behind
        self.table.think()
        if self.table.over and not was_over and self.terminal.interactive:
            self.terminal.say("\nTime is up. Press Enter.")
        if was_behind and not self.table.keeper.behind:
            self.terminal.complain("\nThe game is saved now.")

    def _who(self, side: int) -> str:
        return f"{self.table.seat(side).name} ({self.table.game.sides[side].name})"

    def _show(self) -> None:
        table, match = self.table, self.table.match
        view = match.position.view
        marked = set(match.outcome.line) if match.outcome else set()
        if not marked and match.plies:
            marked = changed_cells(match.positions[-2].view, view)
        flipped = view.grid.flips and table.people == [1]
        self.terminal.say()
        self.terminal.say(
            draw_board(view, table.game.sides, marked, flipped, self.terminal.symbols)
        )
        for side in (0, 1):
            if tray := tray_text(view, side):
                self.terminal.say(f"{self._who(side)}: {tray}", "dim")
        if table.setup.clock:
            times = (f"{table.label(s)} {clock_text(table.time_left(s) or 0)}" for s in (0, 1))
            self.terminal.say(f"Clocks: {', '.join(times)}")

    def _let_ai_move(self) -> None:
        table, side = self.table, self.table.match.turn
        table.think(wait=0.1)
        if answer := table.answer:
            table.play_answer()
            if table.fault or table.match.decided_off_the_board:
                return
            note = f" ({printable(answer.note)})" if answer.note else ""
            self.terminal.say(f"\n{self._who(side)} plays {answer.move}{note}")
            self._show()

    def _take_line(self) -> None:
        table, terminal = self.table, self.terminal
        try:
            line = terminal.ask(f"{self._who(table.match.turn)} to move:")
        except EOFError:
            table.think()
            if not table.over:
                raise
        table.think()
        if table.over or not line or self._obey(line.lower()):
            return
        try:
            table.play_text(line)
        except InputError as error:
            terminal.complain(f"{error}. Try again, or type help.")
        else:
            self._show()

    def _obey(self, word: str) -> bool:
        """Carry out a command, if that is what the word is."""
        table, terminal = self.table, self.terminal
        match word:
            case "quit" | "exit":
                raise QuitError
            case "help" | "?":
                terminal.say(table.game.rules)
                terminal.say(f"Type a move, such as {', '.join(self._legal()[:3])}, or:")
                for command, meaning in COMMANDS.items():
                    terminal.say(f"  {command:8}{meaning}")
            case "moves":
                terminal.say(" ".join(self._legal()))
            case "hint" if not table.setup.hints:
                terminal.complain("Hints are off.")
            case "hint":
                self._give_hint()
            case "draw":
                self._offer_draw()
            case "pause":
                table.pause()
                terminal.ask("Paused. Press Enter to go on.")
                table.pause(False)
            case "resign":
                table.resign()
            case "undo" if table.can_undo:
                table.undo()
                table.pause(False)
                self._show()
            case "redo" if table.can_redo:
                table.redo()
                self._show()
            case "undo" | "redo":
                off = not table.setup.takebacks
                terminal.complain("Takebacks are off." if off else f"There is nothing to {word}.")
            case _:
                return False
        return True

    def _give_hint(self) -> None:
        adviser = self.table.adviser
        self.table.ask_for_hint()
        while adviser.thinking:
            self.table.think(wait=0.1)
        if hint := adviser.hint:
            facts = ", ".join(printable(str(fact)) for fact in (hint.score, hint.note) if fact)
            self.terminal.say(f"Hint: {hint.move}" + f" ({facts})" * bool(facts))

    def _offer_draw(self) -> None:
        table, other = self.table, self._who(1 - self.table.match.turn)
        table.offer_draw()
        while table.draw_offered:
            table.think(wait=0.1)
        if len(table.people) == 2:
            agreed = self.terminal.agrees(f"{other}, do you accept a draw?")
            table.think()
            if agreed:
                table.agree_draw()

    def _legal(self) -> list[str]:
        here = self.table.match.position
        return [here.notate(move) for move in here.moves]

    def _finish(self) -> None:
        table, terminal = self.table, self.terminal
        headline, reason = table.verdict
        if table.fault:
            terminal.complain(f"{headline}: {reason}")
        else:
            terminal.say(f"\n{headline}: {reason}. {table.match.result}", "bold")
        terminal.say("Score: " + ", ".join(f"{table.label(s)} {table.score(s):g}" for s in (0, 1)))
        while table.over:
            word = terminal.ask("Play again? (y/n)").lower()
            if word in ("y", "yes"):
                table.next_round()
                self._show()
                return
            if word in ("n", "no"):
                raise QuitError
            if word in ("undo", "quit", "exit"):
                self._obey(word)
