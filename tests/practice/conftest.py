from contextlib import closing

import pytest

from boardgames.storage.library import Library


@pytest.fixture
def library():
    with closing(Library()) as library:
        yield library
