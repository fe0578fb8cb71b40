"""A session in the terminal, one line of input at a time."""

from collections.abc import Iterable, Sequence

from boardgames.core.clock import clock_text
from boardgames.core.draft import is_one_die_each
from boardgames.core.errors import InputError
from boardgames.core.game import how_to_play
from boardgames.core.phrase import joined, number, one_of, sentences, tr, with_commas, with_detail
from boardgames.core.picker import Picker
from boardgames.core.position import Ply
from boardgames.core.status import to_act, with_reason
from boardgames.core.text import printable
from boardgames.drawing.text import draw_board, tray_text
from boardgames.session import Session, Snapshot
from boardgames.session.actions import Action, Do, Play, RefusedError
from boardgames.terminal.console import POLL_SECONDS, Terminal, yes_or_no
from boardgames.wording import score_text, shown_name

COMMANDS = {
    "undo": tr("take back your last move"),
    # Translators: "it" is the move that was taken back.
    "redo": tr("play it again"),
    "moves": tr("list the legal moves"),
    "hint": tr("ask for a good move"),
    "draw": tr("offer a draw"),
    "pause": tr("stop the clocks until you press Enter"),
    "resign": tr("give up this round"),
    "rules": tr("tell how to play"),
    # Translators: "this" is the list of commands.
    "help": tr("show this"),
    "quit": tr.in_context("what the command quit does", "leave"),
}
"""What each command does. The commands themselves are typed in English, in every language."""


class QuitError(Exception):
    """The person has asked to leave."""


def with_a_stop(sentence: str) -> str:
    """Unlike `sentences`, it adds no capital, since a name or a move may come first."""
    return tr("{sentence}.", sentence=sentence)


def _with_remark(text: str, remark: str) -> str:
    return tr("{text} ({remark})", text=text, remark=remark) if remark else text


def type_one_of(words: Iterable[str]) -> str:
    # Translators: "Type" is a verb. The words, such as "accept or decline", are typed in English.
    return tr("Type {words}.", words=one_of(words))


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
        advice = tr("Type {help} for the commands.", help="help")
        self.terminal.say(joined(" ", [game.rules, advice]), "dim")

    def _act(self, action: Action, side: int | None = None) -> bool:
        """Try an action, and return whether it was done. If not, say why."""
        try:
            self.now = self.session.act(self.now.local_side if side is None else side, action)
        except RefusedError as error:
            self.terminal.complain(sentences(str(error), stop=True))
        except InputError as error:
            self.terminal.complain(
                tr("{error}. Try again, or type {help}.", error=error, help="help")
            )
        else:
            return True
        self.now = self.session.snapshot
        return False

    def _watch(self) -> None:
        """While a person types, check the clocks and retry a failed save."""
        before, self.now = self.now, self.session.poll()
        if self.now.over and not before.over and self.terminal.interactive:
            self.terminal.announce(tr("Time is up. Press Enter."))
        self._warn_of_time(before)
        if before.unsaved and not self.now.unsaved:
            self.terminal.complain()
            self.terminal.complain(tr("The game is saved now."))

    def _warn_of_time(self, before: Snapshot) -> None:
        was_short = before.sides[before.turn].is_short_of_time
        is_short = self.now.sides[self.now.turn].is_short_of_time
        if is_short and not was_short and self.now.person_to_move and self.terminal.interactive:
            self.terminal.announce(tr("Your time is short."), "bold")

    def _who(self, side: int) -> str:
        return _with_remark(
            shown_name(self.now.sides[side].seat.name), self.now.game.sides[side].name
        )

    def _to_act(self) -> str:
        return to_act(self.now.position, self._who(self.now.turn))

    def _show(self) -> None:
        now, say = self.now, self.terminal.say
        layout = now.view.layout
        has_own_names = any(place.second_name for place in layout.places.values())
        flipped = layout.flips and (now.local_side == 1 if has_own_names else now.people == [1])
        say()
        symbols, language = self.terminal.symbols, self.terminal.language
        say(draw_board(now.view, now.game.sides, now.history.marked, flipped, symbols, language))
        for side in (0, 1):
            if tray := tray_text(now.view, side):
                say(with_detail(self._who(side), tray), "dim")
        times = [
            joined(" ", [s.label, clock_text(s.seconds)])
            for s in now.sides
            if s.seconds is not None
        ]
        if times:
            say(tr("Clocks: {times}", times=with_commas(times)))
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
        name = self._who(ply.side)
        if ply.is_roll:
            self.terminal.announce(tr("{name} rolls {dice}", name=name, dice=ply.text))
        else:
            words = tr("{name} plays {move}", name=name, move=ply.text)
            self.terminal.announce(_with_remark(words, printable(self.now.note)))

    def _take_line(self) -> None:
        buttons = Picker(self.now.gestures).buttons
        if is_one_die_each(self.now.position):
            first = self.now.game.sides[0].name
            advice = tr("Roll one die each, and type both, {side}'s first.", side=first)
            self.terminal.say(advice, "dim")
        elif 0 < len(buttons) <= 3 and len(buttons) < len(self.now.gestures):
            # Translators: the moves, such as "pass", are typed in English: "You may also type …".
            self.terminal.say(tr("You may also {moves}.", moves=one_of(buttons)), "dim")
        elif 1 < len(buttons) <= 3:
            self.terminal.say(type_one_of(buttons), "dim")
        try:
            line = self.terminal.ask(
                tr.in_context("before what a person types", "{prompt}:", prompt=self._to_act())
            )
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
                self._give_help(legal[:3])
            case "rules" if word not in legal:
                terminal.say(joined("\n\n", map(printable, how_to_play(self.now.game))))
            case "moves":
                terminal.say((", " if any(" " in move for move in legal) else " ").join(legal))
            case "hint":
                self._give_hint()
            case "draw":
                self._offer_draw()
            case "pause":
                self._act(Do.PAUSE)
                terminal.ask(tr("Paused. Press Enter to go on."))
                self._act(Do.GO_ON)
            case "resign":
                self._act(Do.RESIGN)
            case "undo" | "redo":
                if self._act(Do.UNDO if word == "undo" else Do.REDO) and self._act(Do.GO_ON):
                    self._show()
            case _:
                return False
        return True

    def _give_help(self, examples: Sequence[str]) -> None:
        terminal = self.terminal
        terminal.say(self.now.game.rules)
        if examples:
            terminal.say(tr("Type a move, such as {moves}, or:", moves=with_commas(examples)))
        else:
            terminal.say(tr("Type a move, or:"))
        for command, meaning in self.commands.items():
            if command != "draw" or self.now.game.has_draws:
                terminal.say(f"  {command:8}{terminal.translated(meaning)}")

    def _give_hint(self) -> None:
        self._act(Do.HINT)
        while self.now.seeking_hint:
            self.now = self.session.poll(POLL_SECONDS)
        if hint := self.now.hint:
            score = hint.score and score_text(hint.score, self.now.game)
            facts = with_commas(printable(fact) for fact in (score, hint.note) if fact)
            self.terminal.say(_with_remark(tr("Hint: {move}", move=hint.move), facts))

    def _offer_draw(self) -> None:
        other = 1 - self.now.turn
        if self._act(Do.OFFER_DRAW) and other in self.now.people:
            question = tr("{name}, do you accept a draw?", name=self._who(other))
            agreed = self.terminal.agrees(question)
            if not self.now.over:
                self._act(Do.ACCEPT if agreed else Do.DECLINE, other)
        while self.now.offer is not None:
            self.now = self.session.poll(POLL_SECONDS)

    def _tell_ending(self) -> None:
        now, terminal = self.now, self.terminal
        ending = with_reason(*now.ending)
        if now.fault or not now.outcome:
            terminal.complain(ending)
        else:
            terminal.announce(joined(" ", [with_a_stop(ending), now.outcome.result]), "bold")
        scores = (joined(" ", [side.label, number(side.score, "g")]) for side in now.sides)
        terminal.say(tr("Score: {scores}", scores=with_commas(scores)))
        if now.next_level:
            terminal.say(tr("Your next game is against level {level}.", level=now.next_level))

    def _finish(self) -> None:
        self._tell_ending()
        while self.now.over:
            word = self.terminal.ask(yes_or_no(tr("Play again?"))).lower()
            agreement = self.terminal.agreement(word)
            if agreement:
                self._act(Do.REMATCH)
                self._show()
                return
            if agreement is False:
                raise QuitError
            if word in ("undo", "quit", "exit"):
                self._run_command(word)
