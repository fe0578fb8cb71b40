"""`boardgames` alone: the launcher, in a window where there can be one."""

import sys
from argparse import Namespace

from boardgames.core.errors import NoDisplayError
from boardgames.plugins import Registry
from boardgames.session import Setup
from boardgames.window import open_window


def run(options: Namespace) -> int:
    if try_window(options.registry):
        return 0
    from boardgames.terminal.console import Terminal
    from boardgames.terminal.launcher import launch

    return launch(options.registry, Terminal())


def try_window(registry: Registry, setup: Setup | None = None) -> bool:
    """Run the window until it is closed. False if it cannot open."""
    try:
        open_window(registry, setup)
    except NoDisplayError as error:
        print(f"No window: {error}. Playing in the terminal.", file=sys.stderr)
        return False
    return True
