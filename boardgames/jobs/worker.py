"""One lasting process that runs one job at a time.

Python search holds the GIL, so a thread would not do. The process starts by `spawn` on every
system, ends when its parent does, and takes its own children with it.
"""

import multiprocessing
import os
import queue
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing import resource_tracker
from typing import Any, Literal

from boardgames.core.errors import blame, describe
from boardgames.core.game import AnyGame
from boardgames.core.match import Match
from boardgames.core.player import Player
from boardgames.core.record import Record, catch_up
from boardgames.core.system import kill_group, lead_a_group
from boardgames.plugins import Registry

PATIENCE = 2.0
"""Seconds that a cancelled job may hold up the next, before its process is replaced."""

FAREWELL, LONG_FAREWELL = 0.2, 3.0
"""Seconds that a worker has to close its players: longer if one has started a program."""


@dataclass(frozen=True)
class Event:
    """News of the current job: its progress, then its result or the cause of its failure."""

    kind: Literal["progress", "done", "failed"]
    value: Any


class Context:
    """What a job may use in the worker."""

    def __init__(self, pipe: Any) -> None:
        self.registry = Registry.installed()
        self.ticket = 0
        self.newest_ticket = 0
        self.farewell = FAREWELL
        self._pipe = pipe
        self._players: dict[str, Player] = {}
        self._match: Match | None = None
        self._terms: object = None

    def stopped(self) -> bool:
        return self.ticket != self.newest_ticket

    def progress(self, value: object) -> None:
        self._pipe.send((self.ticket, Event("progress", value)))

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


Job = Callable[..., object]
"""A module-level function that takes a `Context`, then arguments of plain data."""


class Worker:
    def __init__(self) -> None:
        self._ticket = 0
        self._job: tuple[Job, tuple[Any, ...]] | None = None
        self._start()

    def warm_up(self, job: Job, *arguments: Any) -> None:
        """Start a job whose result is not wanted, and that later jobs wait for however long."""
        self.submit(job, *arguments)
        self._running.pop()
        self._job = None

    def submit(self, job: Job, *arguments: Any) -> None:
        """Start a job. Nothing more is heard of an earlier one."""
        if not self._process.is_alive():
            self._restart()
        self._ticket += 1
        self._job = (job, arguments)
        self._submitted = time.monotonic()
        self._send((self._ticket, self._job))
        self._running.append(self._ticket)

    def cancel(self) -> None:
        if self._job:
            self._job = None
            self._ticket += 1
            self._send((self._ticket, None))

    def interrupt(self) -> None:
        """Ask the job to stop, and still hear what it has to say."""
        self._send((0, None))

    def poll(self, timeout: float = 0.0) -> list[Event]:
        """What the current job has to say, waiting up to `timeout` seconds for the first of it."""
        events = []
        try:
            while self._job and self._pipe.poll(timeout):
                ticket, event = self._pipe.recv()
                timeout, self._heard = 0.0, True
                if event.kind != "progress" and ticket in self._running:
                    self._running.remove(ticket)
                if ticket == self._ticket:
                    events.append(event)
                    self._job = self._job if event.kind == "progress" else None
        except (EOFError, OSError):
            self._job = None
            self._kill()
            events.append(Event("failed", "the thinking process ended unexpectedly"))
        if self._job and self._running[0] != self._ticket and self._out_of_patience():
            job, arguments = self._job
            self._restart()
            self.submit(job, *arguments)
        return events

    def close(self) -> None:
        self._job = None
        self._pipe.close()
        self._process.join(LONG_FAREWELL if self._heard else 0)
        self._kill()

    def _out_of_patience(self) -> bool:
        return time.monotonic() - self._submitted > PATIENCE

    def _start(self) -> None:
        spawn = multiprocessing.get_context("spawn")
        self._pipe, far_end = spawn.Pipe()
        self._process = spawn.Process(target=_serve, args=(far_end,), daemon=True)
        self._running: list[int] = []
        self._heard = False
        self._killed = False
        _start_deaf_to_interrupts(self._process.start)
        far_end.close()

    def _restart(self) -> None:
        self._pipe.close()
        self._kill()
        self._start()

    def _send(self, message: object) -> None:
        with suppress(OSError):  # `poll` reports a process that has gone.
            self._pipe.send(message)

    def _kill(self) -> None:
        if self._process.pid and not self._killed:
            self._killed = True
            kill_group(self._process.pid)
            self._process.kill()
            self._process.join()


def _start_deaf_to_interrupts(start: Callable[[], None]) -> None:
    """A child inherits a blocked Ctrl-C, and so prints no traceback even while it starts up."""
    if sys.platform == "win32":
        start()
    else:
        resource_tracker.ensure_running()  # Starting this would unblock the signal.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            start()
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _serve(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
    lead_a_group()
    multiprocessing.current_process().daemon = False  # Or a player could start no process.
    sys.stdout = sys.stderr  # A plugin's chatter is no result.
    context = Context(pipe)
    jobs: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(pipe, context, jobs), daemon=True).start()
    with suppress(OSError):
        while message := jobs.get():
            context.ticket, (job, arguments) = message
            try:
                event = Event("done", job(context, *arguments))
            except (Exception, SystemExit) as error:
                event = Event("failed", describe(error))
            pipe.send((context.ticket, event))
    context.close()
    kill_group(os.getpid())


def _listen(pipe: Any, context: Context, jobs: queue.SimpleQueue[Any]) -> None:
    with suppress(EOFError, OSError):
        while True:
            context.newest_ticket, job = pipe.recv()
            if job:
                jobs.put((context.newest_ticket, job))
    context.newest_ticket = 0  # The parent has closed the pipe, or died.
    jobs.put(None)
    time.sleep(context.farewell)
    kill_group(os.getpid())
