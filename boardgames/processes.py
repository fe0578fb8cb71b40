"""Starting, interrupting and ending processes, on every system."""

import ctypes
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

# From the Windows API for job objects.
_EXTENDED_LIMITS = 9
_BREAKAWAY_OK = 0x800
_KILL_ON_CLOSE = 0x2000


def take_standard_input() -> int:
    """Move standard input to a new descriptor and return it. Descriptor 0 then reads nothing.

    On Windows, loading a library hangs while another thread is reading descriptor 0.
    """
    own = os.dup(0)
    os.dup2(null := os.open(os.devnull, os.O_RDONLY), 0)
    os.close(null)
    return own


def when_input_ends(action: Callable[[], object]) -> None:
    """Call `action` in a thread when standard input closes, as it does when the parent exits."""

    def watch() -> None:
        os.read(pipe, 1)
        action()

    pipe = take_standard_input()
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def interrupt_deferred() -> Iterator[None]:
    """Delay a Ctrl-C until the end of the block. A second Ctrl-C interrupts at once."""
    usual = signal.default_int_handler
    in_main_thread = threading.current_thread() is threading.main_thread()
    if not in_main_thread or signal.getsignal(signal.SIGINT) is not usual:
        yield
        return
    signal.signal(signal.SIGINT, lambda *_: signal.signal(signal.SIGINT, usual))
    try:
        yield
    finally:
        was_pressed = signal.signal(signal.SIGINT, usual) is usual
    if was_pressed:
        raise KeyboardInterrupt


def lead_a_group() -> None:
    """Make this process and those that it starts one group, for `kill_group` to end."""
    if sys.platform == "win32":  # A job object kills them all when this process's handle closes.
        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = ctypes.c_void_p
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
        limits = (ctypes.c_uint32 * 36)()  # JOBOBJECT_EXTENDED_LIMIT_INFORMATION, on 64 bits.
        limits[4] = _BREAKAWAY_OK | _KILL_ON_CLOSE
        kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, limits, ctypes.sizeof(limits))
        kernel.AssignProcessToJobObject(job, ctypes.c_void_p(-1))
    else:
        os.setsid()


def kill_group(leader: int) -> None:
    with suppress(OSError):
        if sys.platform == "win32":
            os.kill(leader, signal.SIGTERM)
        else:
            os.killpg(leader, signal.SIGKILL)


def start_detached(
    command: Sequence[str], low_priority: bool, **options: Any
) -> "subprocess.Popen[bytes]":
    """Start a process outside this one's group. A `low_priority` one must call `lower_priority`."""
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW
        if low_priority:
            flags |= subprocess.BELOW_NORMAL_PRIORITY_CLASS
        with suppress(PermissionError):  # Another program's job object may forbid breaking away.
            detached = flags | subprocess.CREATE_BREAKAWAY_FROM_JOB
            return subprocess.Popen(command, creationflags=detached, **options)
        return subprocess.Popen(command, creationflags=flags, **options)
    return subprocess.Popen(command, start_new_session=True, **options)


def lower_priority() -> None:
    if sys.platform != "win32":
        os.nice(10)
