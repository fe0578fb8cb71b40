"""Starting a session in the terminal."""

from contextlib import suppress

from boardgames.core.phrase import tr
from boardgames.core.text import printable
from boardgames.plugins import Registry
from boardgames.session import Session, Setup, programs_to_confirm
from boardgames.terminal.console import Terminal
from boardgames.terminal.shell import QuitError, Shell


def play(registry: Registry, setup: Setup, terminal: Terminal) -> int:
    """Play until the person leaves or the input ends. Returns the exit status."""
    for spec in programs_to_confirm(registry, setup) if setup.resumption else ():
        question = tr("This game starts a program: {program}. Start it?", program=printable(spec))
        if not terminal.agrees(question):
            return 0
    kind = Shell
    if setup.has_guests:
        from boardgames.terminal.hosting import HostShell

        kind = HostShell
    shell = kind(Session(registry, setup), terminal)
    try:
        with shell.session, suppress(EOFError, QuitError):
            shell.run()
    finally:
        shell.report_notices()
    return 1 if shell.now.fault else 0
