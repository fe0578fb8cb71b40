"""Playing at a table, one line of input at a time."""

from contextlib import suppress

from boardgames.core.errors import InputError, PluginError
from boardgames.core.text import printable
from boardgames.core.view import changed_cells
from boardgames.table import Setup, Table
from boardgames.terminal.board import draw_board, tray_text
from boardgames.terminal.console import Terminal

COMMANDS = {
    "undo": "take back your last move",
    "redo": "play it again",
    "moves": "list the legal moves",
    "resign": "give up this round",
    "help": "show this",
    "quit": "leave",
}


class QuitError(Exception):
    """The person has asked to leave."""


def play(setup: Setup, terminal: Terminal) -> int:
    """Play until the person leaves or the input ends. Returns the exit status."""
    table = Table(setup)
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
            self.terminal.complain(self.table.notices.pop(0))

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

    def _let_ai_move(self) -> None:
        table, side = self.table, self.table.match.turn
        table.think(wait=0.1)
        if answer := table.answer:
            table.play_answer()
            if table.fault:
                return
            note = f" ({printable(answer.note)})" if answer.note else ""
            self.terminal.say(f"\n{self._who(side)} plays {answer.move}{note}")
            self._show()

    def _take_line(self) -> None:
        table, terminal = self.table, self.terminal
        line = terminal.ask(f"{self._who(table.match.turn)} to move:")
        if not line or self._obey(line.lower()):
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
            case "resign":
                table.resign()
            case "undo" if table.can_undo:
                table.undo()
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
