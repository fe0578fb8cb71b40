"""The inside of a worker process: it runs jobs, and caches players and a match between them."""

import multiprocessing
import os
import queue
import signal
import sys
import threading
import time
from contextlib import suppress
from typing import Any, Generic, TypeVar

from boardgames.core.errors import blame, describe
from boardgames.core.game import AnyGame
from boardgames.core.match import Match
from boardgames.core.player import Player
from boardgames.core.record import Record, catch_up
from boardgames.plugins import shared
from boardgames.processes import kill_group, lead_a_group

EXIT_TIMEOUT = 0.2
"""Seconds that a worker has to close its players before it is killed."""
LONG_EXIT_TIMEOUT = 3.0
"""The same, if a player has started a program."""

P = TypeVar("P")


class Context(Generic[P]):
    """What a job may use inside the worker. `P` is the type of its progress reports."""

    def __init__(self, pipe: Any) -> None:
        self.registry = shared(fresh=True)
        self._pipe = pipe
        self._jobs: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._job_id = self._wanted_id = 0
        self._exit_timeout = EXIT_TIMEOUT
        self._players: dict[str, Player] = {}
        self._match: Match | None = None
        self._start: object = None

    def stopped(self) -> bool:
        """Whether the job has been cancelled or interrupted."""
        return self._job_id != self._wanted_id

    def report(self, value: P) -> None:
        self._pipe.send((self._job_id, "report", value))

    def replay(self, record: Record) -> Match:
        """The record's match. The last one is cached, so only the moves that differ are played."""
        start = record.game, record.options, record.start
        if self._match is None or start != self._start:
            self._match = Match(self.registry.game(record.game, record.options), record.start)
            self._start = start
        catch_up(self._match, record)
        return self._match

    def player(self, spec: str, game: AnyGame, seat: int = 0) -> Player:
        """A player that lasts as long as the worker, so that it keeps its tables and engines."""
        key = f"{seat} {spec} {game.id} {game.settings}"
        if key not in self._players:
            player = self.registry.player(spec, game)
            if player.starts_programs:
                self._exit_timeout = LONG_EXIT_TIMEOUT
            with blame(player.title):
                player.prepare(game, wait=False)
            self._players[key] = player
        return self._players[key]

    def run_jobs(self) -> None:
        """Run jobs as they come, until the parent closes the pipe. Then close the players."""
        threading.Thread(target=self._listen, daemon=True).start()
        with suppress(OSError):
            while message := self._jobs.get():
                self._job_id, (job, arguments, keywords) = message
                try:
                    ending: tuple[str, object] = "result", job(self, *arguments, **keywords)
                except (Exception, SystemExit) as error:
                    ending = "failure", describe(error)
                self._pipe.send((self._job_id, *ending))
        for player in self._players.values():
            with suppress(Exception):
                player.close()

    def _listen(self) -> None:
        """Read the pipe in a thread, so that a running job learns when it is to stop."""
        with suppress(EOFError, OSError):
            while True:
                self._wanted_id, job = self._pipe.recv()
                if job:
                    self._jobs.put((self._wanted_id, job))
        self._wanted_id = 0  # The parent has closed the pipe, or died.
        self._jobs.put(None)
        time.sleep(self._exit_timeout)
        kill_group(os.getpid())


def serve(pipe: Any) -> None:
    """The worker process's entry point."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
    lead_a_group()
    multiprocessing.current_process().daemon = False  # A daemon cannot start child processes.
    sys.stdout = sys.stderr  # Keep a plugin's prints out of the command's output.
    Context[Any](pipe).run_jobs()
    kill_group(os.getpid())
