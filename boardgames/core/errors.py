"""Errors whose messages are written for the user, and helpers that report a plugin's failure."""

import errno
import sys
from collections.abc import Iterator
from contextlib import contextmanager


class _WordedError(Exception):
    def __str__(self) -> str:
        """The message itself, so that a phrase can still be translated."""
        is_text = len(self.args) == 1 and isinstance(self.args[0], str)
        return self.args[0] if is_text else super().__str__()


class InputError(_WordedError, ValueError):
    """Something typed or read from a file cannot be used. The message names the cause."""


class MoveError(InputError):
    """A move cannot be played."""


class MalformedMoveError(MoveError):
    """The text is not a move in this game's notation."""


class IllegalMoveError(MoveError):
    """The rules forbid the move in this position."""


class AmbiguousMoveError(MoveError):
    """The text fits more than one legal move."""


class UsageError(InputError, TypeError):
    """A function was called with the wrong type of argument. The message shows the right call."""


class PluginError(_WordedError):
    """A game or a player broke its contract."""


class NoDisplayError(_WordedError):
    """There is no screen to open a window on."""


def describe(error: BaseException) -> str:
    """One line that says what went wrong."""
    if isinstance(error, InputError | PluginError):
        return str(error)
    message = " ".join(str(error).split())
    return f"{type(error).__name__}: {message}" if message else type(error).__name__


def error_location(error: BaseException) -> str:
    """The file and line where plugin code raised the error, or "" if no plugin was involved."""
    import traceback  # Imported late, to keep start-up fast.

    if isinstance(error, SyntaxError) and error.filename:
        return f"{error.filename}:{error.lineno}"
    if error.__cause__ and (place := error_location(error.__cause__)):
        return place
    framework = {"boardgames", "pluggy", *sys.stdlib_module_names}
    places = [
        f"{frame.f_code.co_filename}:{line}"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__", "").partition(".")[0] not in framework
    ]
    return places[-1] if places else ""


def is_broken_pipe(error: BaseException) -> bool:
    """Whether the reader of our output has closed the pipe. Windows reports that as EINVAL."""
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None
    return isinstance(error, BrokenPipeError)


@contextmanager
def blame(culprit: str) -> Iterator[None]:
    """Turn any exception from plugin code, even `sys.exit`, into a `PluginError` that names it."""
    try:
        yield
    except (InputError, PluginError):
        raise
    except (Exception, SystemExit) as error:
        if is_broken_pipe(error):
            raise
        raise PluginError(f"{culprit} failed: {describe(error)}") from error
