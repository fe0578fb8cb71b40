import subprocess
import sys
import time
from contextlib import closing
from dataclasses import replace

import psutil

from boardgames import Record
from boardgames.games.connect4.game import ConnectFour
from boardgames.jobs.context import Context
from boardgames.jobs.worker import Worker
from tests.support import PROGRAM, alive, eventually, workers_of


def start_a_child(context):
    return subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"]).pid


def count_to(context, last, fails=False):
    for number in range(1, last + 1):
        context.report(number)
    return 1 / 0 if fails else "done"


def wait_for_a_stop(context):
    context.report("waiting")
    return eventually(context.stopped, 60)


def finished(task):
    while task.running:
        task.poll(0.05)
    return task.reports, task.result, task.failure


def test_a_task_has_its_reports_and_then_a_result_or_a_failure():
    with closing(Worker()) as worker:
        assert workers_of() == []
        assert finished(worker.start(count_to, 2)) == ([1, 2], "done", "")
        failure = "ZeroDivisionError: division by zero"
        assert finished(worker.start(count_to, 1, fails=True)) == ([1], None, failure)


def test_an_interrupted_task_is_still_heard_and_a_replaced_one_is_not():
    worker = Worker(once=True)
    replaced, task = worker.start(count_to, 9), worker.start(wait_for_a_stop)
    task.interrupt()
    assert finished(task) == (["waiting"], True, "")
    assert (replaced.reports, replaced.running, replaced.poll(), workers_of()) == (
        [],
        False,
        False,
        [],
    )


def sleep_deafly(context):
    context.report("asleep")
    time.sleep(600)


def test_an_interrupt_outlives_the_replacing_of_a_deaf_process():
    with closing(Worker()) as worker:
        assert worker.start(sleep_deafly).poll(60)
        task = worker.start(wait_for_a_stop)
        task.interrupt()
        assert finished(task)[1] is True


def test_ending_a_worker_ends_its_children():
    with closing(Worker()) as worker:
        child = psutil.Process(finished(worker.start(start_a_child))[1])
        assert alive(child)
    assert eventually(lambda: not alive(child))


def test_a_thinking_worker_ends_when_its_parent_is_killed():
    command = [
        *PROGRAM,
        "play",
        "chess",
        "--terminal",
        "--first",
        "minimax:time=60",
        "--second",
        "human",
    ]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as parent:
        (worker,) = eventually(lambda: workers_of(parent.pid))
        assert eventually(lambda: worker.cpu_times().user > 0.6)
        parent.kill()
    assert eventually(lambda: not alive(worker))


def test_a_job_plays_only_the_moves_that_are_new(monkeypatch):
    context, plays = Context(None), []
    original = ConnectFour.play
    monkeypatch.setattr(ConnectFour, "play", lambda *given: plays.append(1) or original(*given))
    record = Record("connect4", moves=tuple("1234567" * 2 + "21"))
    context.replay(record)
    for moves, result, work in (
        ((*record.moves, "4", "4"), "*", 2),
        ((*record.moves, "5"), "1-0", 1),
        (record.moves[:3], "*", 0),
    ):
        plays.clear()
        match = context.replay(replace(record, moves=moves, result=result))
        assert (tuple(match.notation), match.result, len(plays)) == (moves, result, work)
    assert context.replay(replace(record, options={"width": 9})).game.width == 9
