"""Two seats playing round after round. The window and the terminal are both views of this."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from boardgames.core.errors import InputError, PluginError
from boardgames.core.game import AnyGame, Move, Outcome
from boardgames.core.match import Match
from boardgames.core.player import HUMAN, Decision
from boardgames.core.record import Record
from boardgames.core.text import clean_name
from boardgames.plugins import Registry
from boardgames.records.files import save_games
from boardgames.thinking import jobs
from boardgames.thinking.worker import Worker


@dataclass(frozen=True)
class Seat:
    """Who plays: a name, and a player spec."""

    name: str
    spec: str = HUMAN

    @property
    def is_person(self) -> bool:
        return self.spec == HUMAN


def take_seats(
    registry: Registry, game: AnyGame, specs: tuple[str, str], names: tuple[str, str] = ("", "")
) -> tuple[Seat, Seat]:
    """Seats with checked specs and clean names. Whoever gives no name gets a fitting one."""

    def seat(index: int) -> Seat:
        spec = specs[index]
        if spec == HUMAN:
            usual = f"Player {index + 1}" if specs[1 - index] == HUMAN else "Player"
        else:
            usual = registry.offers(game).get(spec) or registry.player(spec, game).title
        return Seat(clean_name(names[index]) or clean_name(usual), spec)

    return seat(0), seat(1)


@dataclass(frozen=True)
class Setup:
    """All that is settled before the first move. Each round starts at `position`, then `moves`."""

    game: AnyGame
    seats: tuple[Seat, Seat]
    position: str | None = None
    moves: str = ""
    takebacks: bool = True
    seed: int | None = None
    save_path: Path | None = None


@dataclass
class Round:
    """`fault` says why a plugin ended it without a result."""

    match: Match
    swapped: bool = False
    fault: str = ""


class Table:
    """Drives the match, its AIs and its saving. A shell calls `think` until it has an `answer`."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.game = setup.game
        self.rounds = [self._new_round(swapped=False)]
        self.notices: list[str] = []
        """Problems that do not stop the game, for the shell to show and clear."""
        self.thought: Decision | None = None
        """The progress of the AI that is thinking, with its moves as text."""
        self.answer: Decision | None = None
        """Its decision, waiting for `play_answer`."""
        self.last_note = ""
        """What an AI said of its latest move."""
        self._workers = {i: Worker() for i, seat in enumerate(setup.seats) if not seat.is_person}
        self._asked = False
        self._save_error = ""
        self._changed()
        for index, worker in self._workers.items():
            worker.warm_up(jobs.prepare, Record.of(self.match), setup.seats[index].spec)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def match(self) -> Match:
        return self.rounds[-1].match

    @property
    def fault(self) -> str:
        return self.rounds[-1].fault

    @property
    def over(self) -> bool:
        return bool(self.match.outcome or self.fault)

    @property
    def people(self) -> list[int]:
        """The sides that people play."""
        return [side for side in (0, 1) if self.seat(side).is_person]

    @property
    def person_to_move(self) -> bool:
        return not self.over and self.match.turn in self.people

    def seat(self, side: int) -> Seat:
        return self.setup.seats[side ^ self.rounds[-1].swapped]

    def label(self, side: int) -> str:
        """The side's name, with its colour if the two names are alike."""
        name = self.seat(side).name
        return (
            f"{name} ({self.game.sides[side].name})" if name == self.seat(1 - side).name else name
        )

    def score(self, side: int) -> float:
        """The points of whoever plays that side now. A result that was taken back is not in it."""
        seat = side ^ self.rounds[-1].swapped
        return sum(
            0.5 if outcome.winner is None else float(outcome.winner ^ played.swapped == seat)
            for played in self.rounds
            if (outcome := played.match.outcome)
        )

    @property
    def verdict(self) -> tuple[str, str]:
        """Who won, and why."""
        outcome = self.match.outcome
        if outcome is None:
            return "Game stopped", self.fault
        headline = "Draw" if outcome.winner is None else f"{self.label(outcome.winner)} wins"
        return headline, outcome.reason

    def play(self, move: Move) -> None:
        with self._changing():
            self.match.play(move)

    def play_text(self, text: str) -> None:
        """Raises a `MoveError` that says why the move cannot be played."""
        with self._changing():
            self.match.play(self.match.parse(text))

    def think(self, wait: float = 0.0) -> None:
        """If an AI is to move, set it thinking and listen to it for up to `wait` seconds."""
        if self.over or self.person_to_move or self.answer:
            return
        side = self.match.turn
        worker = self._workers[side ^ self.rounds[-1].swapped]
        if not self._asked:
            self._asked = True
            seed = self.setup.seed
            seed = seed if seed is None else seed + 1_000_003 * (len(self.rounds) - 1)
            worker.submit(jobs.choose, Record.of(self.match), self.seat(side).spec, seed)
        for event in worker.poll(wait):
            if event.kind == "progress":
                self.thought = event.value
            elif event.kind == "done":
                self.thought = self.answer = event.value
            else:
                self.stop_round(event.value)

    def play_answer(self) -> None:
        assert self.answer is not None
        self.last_note = self.answer.note
        try:
            self.play_text(self.answer.move)
        except InputError as error:
            self.stop_round(f"{self.game.title} cannot read its own notation: {error}")

    @property
    def can_undo(self) -> bool:
        match = self.match
        if not self.setup.takebacks:
            return False
        return match.decided_off_the_board or any(self._stops_at(ply.side) for ply in match.plies)

    @property
    def can_redo(self) -> bool:
        return self.setup.takebacks and self.match.can_redo and not self.over

    def undo(self) -> None:
        """Take back a resignation or a move: against an AI, back to the person's own turn."""
        if not self.can_undo:
            return
        with self._changing():
            self.rounds[-1].fault = self.last_note = ""
            only_the_verdict = self.match.decided_off_the_board
            self.match.undo()
            while not only_the_verdict and not self._stops_at(self.match.turn):
                self.match.undo()

    def redo(self) -> None:
        if not self.can_redo:
            return
        with self._changing():
            self.match.redo()
            while self.match.can_redo and not self._stops_at(self.match.turn):
                self.match.redo()

    @property
    def resigner(self) -> int | None:
        """The side that a resignation would come from: never an AI's."""
        if self.over or not self.people:
            return None
        return self.match.turn if self.person_to_move else self.people[0]

    def resign(self) -> None:
        side = self.resigner
        if side is not None:
            with self._changing():
                self.match.end(Outcome(1 - side, "resignation"))

    def stop_round(self, fault: str) -> None:
        """End this round with no result, because a plugin has failed."""
        self.rounds[-1].fault = fault
        self._forget_question()

    def next_round(self, swap: bool = True) -> None:
        with self._changing():
            self.last_note = ""
            self.rounds.append(self._new_round(self.rounds[-1].swapped ^ swap))

    def records(self) -> list[Record]:
        """The rounds that were played: the last one alone, if none has a move yet."""
        worth_keeping = [r for r in self.rounds if r.match.plies or r.match.outcome]
        return [self._record(played) for played in worth_keeping or self.rounds[-1:]]

    def close(self) -> None:
        self._save()
        for worker in self._workers.values():
            worker.close()
        self._workers.clear()

    def _new_round(self, swapped: bool) -> Round:
        match = Match(self.game, self.setup.position)
        match.replay(self.setup.moves)
        match.position.check_look()
        return Round(match, swapped)

    def _record(self, played: Round) -> Record:
        first, second = self.setup.seats[:: -1 if played.swapped else 1]
        return Record.of(played.match, (first.name, second.name), (first.spec, second.spec))

    def _stops_at(self, side: int) -> bool:
        return not self.people or side in self.people

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Wraps every change. If the game fails in it, the round ends on its last good position."""
        try:
            yield
        except PluginError as error:
            self.stop_round(str(error))
        self._changed()

    def _changed(self) -> None:
        self._forget_question()
        while self.match.plies:
            try:
                self.match.position.check_look()
                break
            except PluginError as error:
                self.stop_round(str(error))
                self.match.undo()
        self._save()

    def _forget_question(self) -> None:
        """Whatever an AI says about an earlier position is never heard."""
        self._asked, self.thought, self.answer = False, None, None
        for worker in self._workers.values():
            worker.cancel()

    def _save(self) -> None:
        if self.setup.save_path is None:
            return
        try:
            save_games(self.setup.save_path, self.records())
            self._save_error = ""
        except InputError as error:
            if str(error) != self._save_error:
                self.notices.append(f"{error}; the game goes on")
            self._save_error = str(error)
