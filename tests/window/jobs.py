"""Workers without processes: a job waits until the test answers for it."""

import time
from collections import deque
from types import SimpleNamespace

from boardgames.jobs.worker import Worker


class _Pipe(deque):
    recv = deque.popleft

    def poll(self, timeout):
        return bool(self)

    def send(self, message):
        pass


class HeldJobs:
    """Each method takes a job's function, and acts on the latest task that was started with it."""

    def __init__(self, window, monkeypatch):
        self._window = window
        self._tasks = {}

        def submit(worker):
            worker._job_id += 1
            worker._pipe, worker._unfinished = _Pipe(), [worker._job_id]
            worker._submitted = time.monotonic()
            job, arguments, keywords = worker._job
            self._tasks[job] = worker._pipe, worker._job_id, arguments, keywords

        monkeypatch.setattr(Worker, "_submit", submit)

    def report(self, job, *values):
        self._send(job, [("report", value) for value in values])

    def finish(self, job, result=None):
        self._send(job, [("result", result)])

    def fail(self, job, why):
        self._send(job, [("failure", why)])

    def run(self, job):
        """Do the job here and now. It must not need a player."""
        *_, arguments, keywords = self._tasks[job]
        reports, registry = [], self._window.app.registry
        context = SimpleNamespace(registry=registry, report=reports.append, stopped=lambda: False)
        result = job(context, *arguments, **keywords)
        self.report(job, *reports)
        self.finish(job, result)

    def _send(self, job, messages):
        pipe, job_id, *_ = self._tasks[job]
        pipe.extend((job_id, *message) for message in messages)
        self._window.settle()
