from contextlib import ExitStack, closing

import pytest

from tests.web.hosts import KEY, Guest, Host, socket_for


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def host(registry, stack):
    def host(game_id="connect4", specs=("human", "guest"), registry=registry, **setup):
        return stack.enter_context(closing(Host(registry, game_id, specs, **setup)))

    return host


@pytest.fixture
def enter(stack):
    return lambda link, key=KEY: Guest(stack.enter_context(socket_for(link)), key)
