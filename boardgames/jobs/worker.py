"""One lasting process that runs one job at a time.

Python search holds the GIL, so a thread would not do. The process starts by `spawn` on every
system, ends when its parent does, and takes its own children with it.
"""

import multiprocessing
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.process import BaseProcess
from types import ModuleType
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from boardgames.jobs.context import LONG_FAREWELL, Context, serve
from boardgames.processes import kill_group

PATIENCE = 2.0
"""Seconds that a cancelled job may hold up the next, before its process is replaced."""

P = TypeVar("P")
R = TypeVar("R")
Arguments = ParamSpec("Arguments")


class Task(Generic[P, R]):
    """A job that a worker has been given: its `reports`, and then its `result` or its `failure`."""

    def __init__(self, worker: "Worker") -> None:
        self.worker = worker
        self.reports: list[P] = []
        self.result: R | None = None
        self.failure = ""
        self.running = True
        self.interrupted = False

    @property
    def latest(self) -> P | None:
        return self.reports[-1] if self.reports else None

    def poll(self, timeout: float = 0.0) -> bool:
        """Take in its news, waiting up to `timeout` seconds for some. Says if there was any."""
        return self.running and self.worker.listen(timeout)

    def close(self) -> None:
        self.worker.close()

    def interrupt(self) -> None:
        """Ask it to stop, and still hear what it has to say."""
        if self.running:
            self.interrupted = True
            self.worker.send((0, None))


class Worker:
    """Its process starts with its first job, and again after `close`."""

    def __init__(self, once: bool = False) -> None:
        """One that is used `once` closes as its task ends."""
        self._once = once
        self._process: BaseProcess | None = None
        self._task: Task[Any, Any] | None = None
        self._ticket = 0

    def start(
        self,
        job: Callable[Concatenate[Context[P], Arguments], R],
        *arguments: Arguments.args,
        **keywords: Arguments.kwargs,
    ) -> Task[P, R]:
        """The job is a module's function, and takes plain data. An earlier task is cancelled."""
        self.cancel()
        self._task, self._job = Task(self), (job, arguments, keywords)
        self._submit()
        return self._task

    def detach(self) -> None:
        """Let the task run unheard. Later ones wait for it, however long it takes."""
        self._unfinished.pop()
        self._end_task()

    def cancel(self) -> None:
        """Nothing more is heard of the task."""
        if self._task:
            self._end_task()
            self._ticket += 1
            self.send((self._ticket, None))

    def close(self) -> None:
        self._end_task()
        self._stop_process(LONG_FAREWELL)

    def send(self, message: object) -> None:
        with suppress(OSError):  # `listen` reports a process that has gone.
            self._pipe.send(message)

    def listen(self, timeout: float) -> bool:
        task, news = self._task, False
        assert task is not None
        try:
            while task.running and self._pipe.poll(timeout):
                ticket, kind, value = self._pipe.recv()
                timeout, self._heard, news = 0.0, True, news or ticket == self._ticket
                if kind != "report" and ticket in self._unfinished:
                    self._unfinished.remove(ticket)
                if ticket == self._ticket and kind == "report":
                    task.reports.append(value)
                elif ticket == self._ticket:
                    setattr(task, kind, value)
                    self._end_task()
        except (EOFError, OSError):
            task.failure, news = "the thinking process ended unexpectedly", True
            self._end_task()
            self._stop_process(0)
        if self._once and not task.running:
            self.close()
        held_up = task.running and self._unfinished[0] != self._ticket
        if held_up and time.monotonic() - self._submitted > PATIENCE:
            self._stop_process(0)
            self._submit()
            if task.interrupted:
                task.interrupt()
        return news

    def _end_task(self) -> None:
        if self._task:
            self._task.running, self._task = False, None

    def _submit(self) -> None:
        if not (self._process and self._process.is_alive()):
            self._stop_process(0)
            spawn = multiprocessing.get_context("spawn")
            self._pipe, far_end = spawn.Pipe()
            self._unfinished: list[int] = []
            self._heard = False
            process = spawn.Process(target=serve, args=(far_end,), daemon=True)
            with _deaf_to_interrupts(), _without_the_script():
                process.start()
                self._process = process
            far_end.close()
        self._ticket += 1
        self._submitted = time.monotonic()
        self._unfinished.append(self._ticket)
        self.send((self._ticket, self._job))

    def _stop_process(self, grace: float) -> None:
        process, self._process = self._process, None
        if process and process.pid:
            self._pipe.close()
            process.join(grace if self._heard else 0)
            if sys.platform != "win32":  # There its job ends with it.
                kill_group(process.pid)
            process.kill()
            process.join()


@contextmanager
def _deaf_to_interrupts() -> Iterator[None]:
    """A child inherits a blocked Ctrl-C, and so prints no traceback even while it starts up."""
    with ExitStack() as stack:
        if sys.platform != "win32":
            resource_tracker.ensure_running()  # Starting this would unblock the signal.
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
        yield


@contextmanager
def _without_the_script() -> Iterator[None]:
    """A child would import the main script again, and so run any that has no guard."""
    script, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = script
