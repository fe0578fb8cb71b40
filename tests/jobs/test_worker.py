import subprocess
import sys
from dataclasses import replace

import psutil

from boardgames import Record
from boardgames.games.connect4.game import ConnectFour
from boardgames.jobs.worker import Context, Worker
from tests.support import PROGRAM, alive, eventually, workers_of


def start_a_child(context):
    return subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"]).pid


def test_ending_a_worker_ends_its_children():
    worker = Worker()
    worker.submit(start_a_child)
    (event,) = worker.poll(60)
    child = psutil.Process(event.value)
    worker.close()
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
