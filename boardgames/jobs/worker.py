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

from boardgames.core.phrase import tr
from boardgames.jobs.context import LONG_EXIT_TIMEOUT, Context, serve
from boardgames.processes import kill_group

CANCEL_TIMEOUT = 2.0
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
        """Receive what the job has sent, waiting up to `timeout` seconds. True if there was any."""
        return self.running and self.worker.listen(timeout)

    def close(self) -> None:
        self.worker.close()

    def interrupt(self) -> None:
        """Ask the job to stop early. Unlike after a cancel, its result still arrives."""
        if self.running:
            self.interrupted = True
            self.worker.interrupt()


class Worker:
    """A process that starts with the first job, and starts again if a job follows `close`."""

    def __init__(self, once: bool = False) -> None:
        """With `once`, the process ends when its task does."""
        self._once = once
        self._process: BaseProcess | None = None
        self._task: Task[Any, Any] | None = None
        self._job_id = 0

    def start(
        self,
        job: Callable[Concatenate[Context[P], Arguments], R],
        *arguments: Arguments.args,
        **keywords: Arguments.kwargs,
    ) -> Task[P, R]:
        """Cancel any earlier task, and start a job: a top-level function with plain arguments."""
        self.cancel()
        self._task = Task(self)
        self._job = job, arguments, keywords
        self._submit()
        return self._task

    def detach(self) -> None:
        """Let the task run on, and ignore its result. Later jobs wait for it with no timeout."""
        self._unfinished.pop()
        self._end_task()

    def cancel(self) -> None:
        """Stop the task, and ignore whatever it still sends."""
        if self._task:
            self._end_task()
            self._job_id += 1
            self._send((self._job_id, None))

    def close(self) -> None:
        self._end_task()
        self._stop_process(LONG_EXIT_TIMEOUT)

    def interrupt(self) -> None:
        self._send((0, None))  # No job has the id 0, so whichever is running stops.

    def _send(self, message: object) -> None:
        with suppress(OSError):  # `listen` reports a process that has gone.
            self._pipe.send(message)

    def listen(self, timeout: float) -> bool:
        """Pass messages on to the current task; replace the process if an old job blocks it."""
        task, news = self._task, False
        assert task is not None
        try:
            while task.running and self._pipe.poll(timeout):
                job_id, kind, value = self._pipe.recv()
                timeout = 0.0
                self._has_replied = True
                news |= job_id == self._job_id
                if kind != "report" and job_id in self._unfinished:
                    self._unfinished.remove(job_id)
                if job_id == self._job_id and kind == "report":
                    task.reports.append(value)
                elif job_id == self._job_id:
                    setattr(task, kind, value)  # `kind` is "result" or "failure".
                    self._end_task()
        except (EOFError, OSError):
            task.failure, news = tr("the thinking process ended unexpectedly"), True
            self._end_task()
            self._stop_process(0)
        if self._once and not task.running:
            self.close()
        held_up = task.running and self._unfinished[0] != self._job_id
        if held_up and time.monotonic() - self._submitted > CANCEL_TIMEOUT:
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
            self._pipe, child_pipe = spawn.Pipe()
            self._unfinished: list[int] = []
            self._has_replied = False
            process = spawn.Process(target=serve, args=(child_pipe,), daemon=True)
            with _sigint_blocked(), _main_module_hidden():
                process.start()
                self._process = process
            child_pipe.close()
        self._job_id += 1
        self._submitted = time.monotonic()
        self._unfinished.append(self._job_id)
        self._send((self._job_id, self._job))

    def _stop_process(self, timeout: float) -> None:
        process, self._process = self._process, None
        if process and process.pid:
            self._pipe.close()
            process.join(timeout if self._has_replied else 0)
            if sys.platform != "win32":  # On Windows, a job object ends its children.
                kill_group(process.pid)
            process.kill()
            process.join()


@contextmanager
def _sigint_blocked() -> Iterator[None]:
    """Block Ctrl-C for a child to inherit, so that it prints no traceback while it starts."""
    with ExitStack() as stack:
        if sys.platform != "win32":
            resource_tracker.ensure_running()  # Starting this would unblock the signal.
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
        yield


@contextmanager
def _main_module_hidden() -> Iterator[None]:
    """Keep a child from importing the main script, which may have no `__main__` guard."""
    script, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = script
