"""The inside of a worker: it runs jobs as they come, and keeps what they may use again."""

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

FAREWELL, LONG_FAREWELL = 0.2, 3.0
"""Seconds that a worker has to close its players: longer if one has started a program."""


P = TypeVar("P")


class Context(Generic[P]):
    """What a job may use in the worker. `P` is what it reports as it goes."""

    def __init__(self, pipe: Any) -> None:
        self.registry = shared(fresh=True)
        self.ticket = 0
        self.newest_ticket = 0
        self.farewell = FAREWELL
        self._pipe = pipe
        self._players: dict[str, Player] = {}
        self._match: Match | None = None
        self._terms: object = None

    def stopped(self) -> bool:
        return self.ticket != self.newest_ticket

    def report(self, value: P) -> None:
        self._pipe.send((self.ticket, "report", value))

    def replay(self, record: Record) -> Match:
        """The record's match. What it shares with the last one asked for is not played again."""
        match, terms = self._match, (record.game, record.options, record.start)
        if match is None or terms != self._terms:
            match = Match(self.registry.game(record.game, record.options), record.start)
        self._match, self._terms = match, terms
        catch_up(match, record)
        return match

    def player(self, spec: str, game: AnyGame, seat: int = 0) -> Player:
        """A player that lasts as long as the worker, so that it keeps its tables and engines."""
        key = f"{seat} {spec} {game.id} {game.settings}"
        if key not in self._players:
            player = self.registry.player(spec, game)
            if player.starts_programs:
                self.farewell = LONG_FAREWELL
            with blame(player.title):
                player.prepare(game, wait=False)
            self._players[key] = player
        return self._players[key]

    def close(self) -> None:
        for player in self._players.values():
            with suppress(Exception):
                player.close()


def serve(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
    lead_a_group()
    multiprocessing.current_process().daemon = False  # Or a player could start no process.
    sys.stdout = sys.stderr  # A plugin's chatter is no result.
    context = Context[Any](pipe)
    jobs: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(pipe, context, jobs), daemon=True).start()
    with suppress(OSError):
        while message := jobs.get():
            context.ticket, (job, arguments, keywords) = message
            try:
                ending: tuple[str, object] = "result", job(context, *arguments, **keywords)
            except (Exception, SystemExit) as error:
                ending = "failure", describe(error)
            pipe.send((context.ticket, *ending))
    context.close()
    kill_group(os.getpid())


def _listen(pipe: Any, context: Context[Any], jobs: queue.SimpleQueue[Any]) -> None:
    with suppress(EOFError, OSError):
        while True:
            context.newest_ticket, job = pipe.recv()
            if job:
                jobs.put((context.newest_ticket, job))
    context.newest_ticket = 0  # The parent has closed the pipe, or died.
    jobs.put(None)
    time.sleep(context.farewell)
    kill_group(os.getpid())
