"""Finding a game's kernel, without loading numba until it is needed."""

import ast
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from boardgames.ai import jit
from boardgames.ai.learning.value import ARITHMETIC
from boardgames.core.abilities import HasKernel
from boardgames.core.errors import InputError, PluginError, blame
from boardgames.core.game import AnyGame, changes_rules, has_evaluation
from boardgames.core.player import Player
from boardgames.plugins import Registry

if TYPE_CHECKING:
    from boardgames.ai.compiled import Kernel

SEARCH = "boardgames.ai.compiled.roots"
PLACE_OF_CELLS = 8


def modules_for(game: AnyGame) -> tuple[str, ...]:
    """What must be compiled to search this game. Empty if it has no kernel of its own."""
    with blame(game.title):
        owner = next(
            (kind for kind in type(game).__mro__ if "kernel_module" in vars(kind)), type(game)
        )
        if not isinstance(game, HasKernel) or changes_rules(game, owner):
            return ()
        module = game.kernel_module()
        if not isinstance(module, str | None) or "\0" in (module or ""):
            raise TypeError(f"kernel_module() gives {module!r}, and not the name of a module")
    return (SEARCH, module) if module else ()


class CompiledPlayer(Player):
    """A player with compiled modules of its own, besides any game's kernel."""

    modules: ClassVar[tuple[str, ...]]


def all_modules(registry: Registry) -> list[str]:
    """All that the installed games and players would have compiled, the first game's first."""
    kernels: list[tuple[str, ...]] = []
    for game_id in registry.games:
        with suppress(InputError, PluginError):
            game = registry.game(game_id)
            kernels.append(modules_for(game) or (() if has_evaluation(game) else (ARITHMETIC,)))
    own = [kind.modules for kind in registry.players.values() if issubclass(kind, CompiledPlayer)]
    return list(dict.fromkeys(chain(*kernels[:1], *own, *kernels[1:])))


def lacks_cells(game: AnyGame) -> bool:
    """Whether its kernel surely gives no `cells`. A form cannot wait for the compiler to tell, so
    this looks at how the module's source makes its `Kernel`."""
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
        or any(len(call.args) > PLACE_OF_CELLS for call in calls)
        or any(isinstance(argument, ast.Starred) for call in calls for argument in call.args)
    )


def load_kernel(game: AnyGame) -> "Kernel":
    """Waits for the compiler. After this, the rest of `boardgames.ai.compiled` imports quickly."""
    modules = modules_for(game)
    jit.wait(*modules)
    *_, module = map(jit.load, modules)
    with blame(game.title):
        kernel: Kernel = module.kernel(game)
    return kernel
