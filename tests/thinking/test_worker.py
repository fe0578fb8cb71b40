import subprocess
import sys

import psutil

from boardgames.thinking.worker import Worker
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
