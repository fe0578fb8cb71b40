"""Playing an ending out against Master, and remembering which have been done."""

import time
from collections.abc import Sequence
from enum import Enum, auto

from boardgames.ai.players.master import Master
from boardgames.analysis.judge import score_of
from boardgames.core.abilities import Ending, PracticeEndings
from boardgames.core.errors import InputError, blame
from boardgames.core.game import AnyGame, Notation
from boardgames.core.identity import PositionIds
from boardgames.core.match import Match
from boardgames.core.player import Thought
from boardgames.jobs.reviewing import moves_only
from boardgames.jobs.thinking import choose
from boardgames.jobs.worker import Task, Worker
from boardgames.storage.library import Library

SECONDS_A_MOVE = 0.6
MOVES_TO_HOLD = 20
"""A draw counts as held after so many moves, unless Master's chance is then above `WINNING`."""
WINNING = 0.8


class Stage(Enum):
    PLAYING = auto()
    REACHED = auto()
    MISSED = auto()


def endings_of(game: AnyGame) -> Sequence[Ending]:
    with blame(game.title):
        return list(game.practice_endings()) if isinstance(game, PracticeEndings) else []


def posed(game: AnyGame, ending: Ending) -> Match:
    match = Match(game, ending.position)
    match.replay(ending.moves)
    return match


def done_endings(library: Library, game: AnyGame) -> list[bool]:
    done = {digest for (digest,) in library.read("SELECT digest FROM endings")}
    return [_digest(posed(game, ending)) in done for ending in endings_of(game)]


def _digest(start: Match) -> bytes:
    with blame(start.game.title):
        return PositionIds(start.game)(start.state)


class EndingAttempt:
    """The person has the side to move. After a hint or a takeback it is `helped`, and not done."""

    def __init__(self, library: Library, worker: Worker, game: AnyGame, ending: Ending) -> None:
        self._library, self._worker = library, worker
        self.ending = ending
        self.match = posed(game, ending)
        self.side = self.match.turn
        self.stage = Stage.PLAYING
        self.helped = False
        self.hint: Notation | None = None
        self._digest, self._first_ply = _digest(self.match), len(self.match.plies)
        self._task: Task[Thought | None, Thought] | None = None
        worker.cancel()

    @property
    def own_moves(self) -> int:
        plies = self.match.plies[self._first_ply :]
        return sum(ply.side == self.side and not ply.is_roll for ply in plies)

    @property
    def is_own_turn(self) -> bool:
        is_choice = self.stage is Stage.PLAYING and not self.match.position.chances
        return is_choice and self.match.turn == self.side

    def play(self, move: Notation) -> None:
        self._stop_thinking()
        self.match.replay([move])
        if outcome := self.match.outcome:
            is_held = outcome.winner is None and self.ending.goal == "draw"
            self._end(outcome.winner == self.side or is_held)

    def ask_for_a_hint(self) -> None:
        self.helped = True
        self._think()

    def take_back(self) -> None:
        """Go back to before the person's last move."""
        self._stop_thinking()
        self.helped, self.stage = True, Stage.PLAYING
        wanted = self.own_moves - 1
        while self.own_moves > wanted >= 0:
            self.match.undo()

    def poll(self) -> bool:
        """Roll, or let Master think and move. Returns whether anything has changed."""
        if self.stage is Stage.PLAYING and self.match.position.chances:
            self.play(self.match.position.notate(self.match.roll()))
            return True
        if self.stage is Stage.PLAYING and not (self.is_own_turn or self._task):
            self._think()
        if not ((task := self._task) and task.poll()) or task.running:
            return False
        if not task.result:  # The task stays, so that it is not tried for ever.
            raise InputError(task.failure)
        if self.is_own_turn:
            self.hint = task.result.move
        else:
            self._play_reply(task.result)
        return True

    def _play_reply(self, thought: Thought) -> None:
        score, goal = score_of(thought), self.ending.goal
        is_close = score.chance(self.match.game.estimate_scale) <= WINNING
        self.play(thought.move)
        if self.stage is not Stage.PLAYING:
            return
        if score.result == "win" or (score.result == "draw" and goal == "win"):
            self._end(False)
        elif goal == "draw" and self.own_moves >= MOVES_TO_HOLD and is_close:
            self._end(True)

    def _think(self) -> None:
        record = moves_only(self.match.history)
        self._task = self._worker.start(choose, record, Master.id, None, SECONDS_A_MOVE)

    def _stop_thinking(self) -> None:
        self._worker.cancel()
        self._task = self.hint = None

    def _end(self, is_reached: bool) -> None:
        self.stage = Stage.REACHED if is_reached else Stage.MISSED
        if is_reached and not self.helped:
            query = "INSERT OR IGNORE INTO endings VALUES (NULL, ?, ?)"
            self._library.write(lambda db: db.execute(query, (self._digest, time.time())))
