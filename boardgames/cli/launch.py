"""`boardgames` with no command: the launcher, in a window if possible, else in the terminal."""

from argparse import Namespace
from collections.abc import Callable
from functools import partial

from boardgames.core.errors import NoDisplayError
from boardgames.core.phrase import tr
from boardgames.output import print_error, readers, tell
from boardgames.plugins import Registry
from boardgames.session import Setup
from boardgames.window import open_window


def run(options: Namespace) -> int:
    registry = options.registry
    if try_window(registry, then=partial(load_plugins, registry)):
        return 0
    from boardgames.terminal.console import Terminal
    from boardgames.terminal.launcher import launch

    load_plugins(registry)
    return launch(registry, Terminal(readers.stdout))


def load_plugins(registry: Registry) -> None:
    """Load the plugins that are not loaded yet, and report those that were skipped."""
    registry.load_the_rest()
    for skipped in registry.skipped:
        print_error(skipped)


def try_window(
    registry: Registry, setup: Setup | None = None, then: Callable[[], None] = lambda: None
) -> bool:
    """Run the window until it is closed. False if it cannot open."""
    try:
        open_window(registry, setup, then)
    except NoDisplayError as error:
        tell(tr("No window: {error}. Playing in the terminal.", error=error))
        return False
    return True
