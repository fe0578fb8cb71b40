"""Finding a game's kernel, without loading numba until it is needed."""

import ast
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from boardgames.ai import jit
from boardgames.core.abilities import HasKernel
from boardgames.core.chance import has_chance
from boardgames.core.errors import blame
from boardgames.core.game import AnyGame, changes_rules

if TYPE_CHECKING:
    from boardgames.ai.compiled import Kernel

SEARCH = "boardgames.ai.compiled.roots"
CELLS_ARGUMENT_INDEX = 8


def modules_for(game: AnyGame) -> tuple[str, ...]:
    """What must be compiled to search this game. Empty if it has no kernel of its own, or dice."""
    with blame(game.title):
        owner = next(
            (kind for kind in type(game).__mro__ if "kernel_module" in vars(kind)), type(game)
        )
        if not isinstance(game, HasKernel) or has_chance(game) or changes_rules(game, owner):
            return ()
        module = game.kernel_module()
        if not isinstance(module, str | None) or "\0" in (module or ""):
            raise TypeError(f"kernel_module() gives {module!r}, and not the name of a module")
    return (SEARCH, module) if module else ()


def lacks_cells(game: AnyGame) -> bool:
    """Whether the game's kernel is certain to have no `cells` function.

    A form cannot wait for the compiler, so this reads the `Kernel(...)` call in the source.
    """
    with blame(game.title):
        return _lacks_cells(modules_for(game)[-1])


@cache
def _lacks_cells(module: str) -> bool:
    spec = find_spec(module)
    if not (spec and spec.origin and spec.origin.endswith(".py")):
        return False
    nodes = list(ast.walk(ast.parse(Path(spec.origin).read_bytes())))
    calls = [n for n in nodes if isinstance(n, ast.Call) and ast.unparse(n.func).endswith("Kernel")]
    return bool(calls) and not (
        any(isinstance(node, ast.keyword) and node.arg in ("cells", None) for node in nodes)
        or any(len(call.args) > CELLS_ARGUMENT_INDEX for call in calls)
        or any(isinstance(argument, ast.Starred) for call in calls for argument in call.args)
    )


def load_kernel(game: AnyGame) -> "Kernel":
    """The game's kernel, once compiled. After this, all of `ai.compiled` imports quickly."""
    modules = modules_for(game)
    jit.wait(*modules)
    *_, module = map(jit.load, modules)
    with blame(game.title):
        kernel: Kernel = module.kernel(game)
    return kernel
