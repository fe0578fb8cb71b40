"""Finding a game's kernel, without loading numba until it is needed."""

from typing import TYPE_CHECKING

from boardgames.ai import native
from boardgames.core.abilities import HasKernel
from boardgames.core.errors import blame
from boardgames.core.game import AnyGame

if TYPE_CHECKING:
    from boardgames.ai.compiled import Kernel

SEARCH = "boardgames.ai.compiled.search"


def modules_for(game: AnyGame) -> tuple[str, ...]:
    """What must be compiled to search this game. Empty if it has no kernel."""
    with blame(game.title):
        module = game.kernel_module() if isinstance(game, HasKernel) else None
    return (SEARCH, module) if module else ()


def load_kernel(game: AnyGame) -> "Kernel":
    """Waits for the compiler. After this, the rest of `boardgames.ai.compiled` imports quickly."""
    modules = modules_for(game)
    native.wait(*modules)
    *_, module = map(native.load, modules)
    with blame(game.title):
        kernel: Kernel = module.kernel(game)
    return kernel
