"""Playing with guests, whose moves and offers come at any time."""

from io import StringIO

import segno
from rich.text import Text

from boardgames.core.phrase import joined, one_of, tr
from boardgames.session import Snapshot
from boardgames.session.actions import Do, Play
from boardgames.session.snapshot import Presence
from boardgames.terminal.shell import COMMANDS, QuitError, Shell, type_one_of, with_a_stop
from boardgames.web.party import Party

SECONDS_BETWEEN_POLLS = 0.01
ACTIONS = {
    "undo": Do.UNDO,
    "draw": Do.OFFER_DRAW,
    "rematch": Do.REMATCH,
    "accept": Do.ACCEPT,
    "y": Do.ACCEPT,
    "decline": Do.DECLINE,
    "n": Do.DECLINE,
    "withdraw": Do.WITHDRAW,
    "resign": Do.RESIGN,
    "pause": Do.PAUSE,
    "resume": Do.GO_ON,
}
FREE_A_SEAT = ("free 1", "free 2")
PRESENCE_NEWS = {Presence.HERE: tr("{name} is here"), Presence.AWAY: tr("{name} is away")}


class HostShell(Shell):
    """A person can type at any time. A pipe is read only when a move or an answer is due."""

    commands = {
        "undo": tr("ask to take back your last move"),
        **{word: COMMANDS[word] for word in ("moves", "draw", "resign")},
        # Translators: the arguments are two more commands, which are typed in English.
        "accept": tr(
            "accept an offer; or {decline}; or {withdraw} your own",
            decline="decline",
            withdraw="withdraw",
        ),
        "pause": tr("stop the clocks, until you type {resume}", resume="resume"),
        "rematch": tr("offer another round"),
        "links": tr("show the links again"),
        "free": tr(
            "free a guest's seat, for a new link; with two guests, {commands}",
            commands=one_of(FREE_A_SEAT),
        ),
        **{word: COMMANDS[word] for word in ("rules", "help", "quit")},
    }

    def run(self) -> None:
        self.terminal.on_idle(self._watch, interval=0)  # `_watch` does its own waiting.
        with Party(self.session) as self._party:
            self._greet()
            self._show()
            self._invite(*self._party.seats, None)
            self._reported = self.now
            self._prompt()
            while True:
                now = self.now
                needs_input = now.over or now.person_to_move or now.paused or self._is_asked
                if self.terminal.interactive or needs_input:
                    self._handle_line(self.terminal.listen())
                self._watch()

    @property
    def _is_asked(self) -> bool:
        return self.now.offer is not None and 1 - self.now.offer in self.now.people

    def _invite(self, *seats: int | None) -> None:
        say = self.terminal.say
        for seat in seats:
            link = self._party.link(seat)
            if seat is None:
                say(tr("To watch: {link}", link=link))
                continue
            name = self._who(seat ^ self.now.swapped)
            self.terminal.announce(tr("Link for {name}: {link}", name=name, link=link), "bold")
            if self.terminal.symbols:
                segno.make_qr(link).terminal(code := StringIO(), compact=True, border=2)
                say(Text(code.getvalue().rstrip("\n"), "#ffffff on #000000"))
        if self._party.is_reachable:
            say(tr("The links open on any device on this network. They are not encrypted."), "dim")
        else:
            say(tr("The links open on this computer alone. They are not encrypted."), "dim")

    def _watch(self) -> None:
        self.session.poll()
        self._party.poll()
        before = self._reported
        self.now = self._reported = self.session.snapshot
        self.report_notices()
        self._warn_of_time(before)
        if self.now != before:
            self._report_changes(before)
        self._party.wait(SECONDS_BETWEEN_POLLS)

    def _report_changes(self, before: Snapshot) -> None:
        now, say = self.now, self.terminal.say
        for seat in self._party.seats:
            was, who = before.sides[seat ^ before.swapped], now.sides[seat ^ now.swapped]
            if who.presence and who.presence != was.presence and who.presence in PRESENCE_NEWS:
                say(with_a_stop(PRESENCE_NEWS[who.presence].format(name=who.label)), "dim")
            if who.seat.name != was.seat.name:
                say(tr("{old_name} is called {name}.", old_name=was.label, name=who.label), "dim")
        if before.awaits_a_guest and not now.awaits_a_guest:
            self._show()  # The QR codes have pushed the board off the screen.
            self._prompt()
        if now.position is not before.position:
            if now.round == before.round:
                for ply in now.history.plies[len(before.history.plies) :]:
                    self._tell_move(ply)
                if len(now.history.plies) < len(before.history.plies):
                    self.terminal.announce(with_a_stop(tr("A move has been taken back")))
            self._show_unless_rolling()
        if now.over and not before.over:
            self._tell_ending()
        if now.offer is not None and (now.offer, now.terms) != (before.offer, before.terms):
            how = type_one_of(["accept", "decline"]) if self._is_asked else ""
            say(joined(" ", [with_a_stop(now.proposal), how]), "bold")
        if now.is_remote and now.closed_offer and now.closed_offer is not before.closed_offer:
            say(with_a_stop(now.closing(None)))
        if now.revision != before.revision:
            self._prompt()

    def _prompt(self) -> None:
        if self.now.over:
            self.terminal.say(
                tr("Type {rematch}, or {quit}.", rematch="rematch", quit="quit"), "bold"
            )
        elif self.now.paused:
            self.terminal.say(tr("Paused. Type {resume} to go on.", resume="resume"), "bold")
        elif not self.now.is_rolling:
            style = "bold" if self.now.person_to_move else "dim"
            self.terminal.say(with_a_stop(self._to_act()), style)

    def _handle_line(self, line: str) -> None:
        agreement = self.terminal.agreement(line)
        match line.lower().split():
            case []:
                pass
            case _ if agreement is not None and self.now.over and not self._is_asked:
                if not agreement:
                    raise QuitError
                self._act(Do.REMATCH)
            case _ if line in self.now.gestures:
                self._act(Play(line))
            case _ if agreement is not None and self._is_asked:
                self._act(Do.ACCEPT if agreement else Do.DECLINE)
            case [word] if word in ACTIONS:
                self._act(ACTIONS[word])
            case ["moves"] if not self.now.gestures:
                self.terminal.complain(tr("You have no move to make now."))
            case ["hint"]:
                self.terminal.complain(tr("There are no hints in a game with a guest."))
            case ["links"]:
                self._invite(*self._party.seats, None)
            case ["free", *which]:
                self._free(which)
            case [word] if word in (*self.commands, "exit", "?") and self._run_command(word):
                pass
            case _:
                self._act(Play(line))

    def _free(self, which: list[str]) -> None:
        seats = self._party.seats
        seats = [seat for seat in seats if which == [str(seat + 1)] or len(seats) == 1]
        if not seats:
            self.terminal.complain(type_one_of(FREE_A_SEAT))
        for seat in seats:
            self._party.free(seat)
            self._invite(seat)
