"""The public API as lines of text, and whether a program written against a line still works.

`python -m tests.public_api` adds the lines that are new to the pin. It never removes one.
"""

import argparse
import ast
import dataclasses
import importlib
import inspect
import sys
from importlib.util import find_spec
from typing import Protocol

from boardgames import Match, Option, Standing, Standings
from boardgames.ai import jit
from boardgames.ai.jit.kernels import SEARCH
from boardgames.cli import build_parser
from boardgames.core import abilities
from boardgames.core.phrase import Phrase
from boardgames.plugins import DISTRIBUTION, Hooks, Registry
from tests.support import SAMPLES, Race

PIN = SAMPLES / "public-api.txt"
MODULES = [
    "boardgames",
    "boardgames.ai",
    "boardgames.ai.compiled",
    "boardgames.games.chess",
    "boardgames.testing",
]
EXTRA = "boardgames.pettingzoo"
NOTHING = "its name"
"""What a command requires if it has no required argument."""
HAS_EXTRA = find_spec("pettingzoo") is not None
INSTANCES = {
    Match: Match(Race()),
    Option: Option(0),
    Standing: Standing(""),
    Standings: Standings([], 0),
}
"""Of the classes whose attributes cannot be seen without one."""


def pinned():
    return PIN.read_text("utf-8").splitlines()


def current():
    return sorted({*_python(), *_extension_points(), *_command_line()})


def exported():
    jit.load(SEARCH)
    for module in map(importlib.import_module, [*MODULES, EXTRA] if HAS_EXTRA else MODULES):
        for name in module.__all__:
            yield f"{module.__name__}.{name}", getattr(module, name)


def broken(old_lines, new_lines):
    """Each old line that no longer holds, with the reason."""
    signatures = {line.partition("(")[0]: line.partition("(")[2] for line in new_lines}
    for line in old_lines:
        name, _, old = line.partition("(")
        if name.startswith(EXTRA) and not HAS_EXTRA:
            continue
        if " requires only " in line and _requires_less(line, new_lines):
            continue
        if name not in signatures or (old and not signatures[name]):
            yield f"{line}: it is gone"
        elif old and (reason := _difference(old, signatures[name])):
            yield f"{line}: {reason}"


def _requires_less(old_line, new_lines):
    subject, _, old = old_line.partition(" requires only ")
    news = (line.partition(" requires only ") for line in new_lines)
    return any(
        s == subject and set(new.split(", ")) <= {*old.split(", "), NOTHING}
        for s, word, new in news
        if word
    )


def _difference(old_text, new_text):
    old, new = (ast.parse(f"def f({text}: pass").body[0].args for text in (old_text, new_text))
    before, after = _defaults(old), _defaults(new)
    places = [[a.arg for a in arguments.posonlyargs + arguments.args] for arguments in (old, new)]
    if places[1][: len(places[0])] != places[0] or (old.vararg and places[0] != places[1]):
        return "a parameter has changed its place or its name"
    if len(new.posonlyargs) > len(old.posonlyargs):
        return "a parameter can no longer be given by name"
    if (old.vararg and not new.vararg) or (old.kwarg and not new.kwarg):
        return "it no longer takes further arguments"
    for name, default in before.items():
        if name not in after:
            return f"{name} is gone"
        if default not in (None, after[name]):
            return f"the default of {name} has changed"
    needed = [name for name, default in after.items() if name not in before and default is None]
    return f"{needed[0]} is new, and has no default" if needed else ""


def _defaults(arguments):
    placed = arguments.posonlyargs + arguments.args
    values = [None] * (len(placed) - len(arguments.defaults)) + arguments.defaults
    pairs = zip(placed + arguments.kwonlyargs, values + arguments.kw_defaults, strict=True)
    return {argument.arg: value and ast.unparse(value) for argument, value in pairs}


class _Shown(str):
    __repr__ = str.__str__


def _signature(function, skip=0):
    """As it is called. It has no types, and `...` is a default that is not a literal."""

    def bare(parameter):
        default = parameter.default
        try:
            ast.literal_eval(repr(default))
        except (SyntaxError, ValueError):
            default = default if default is parameter.empty else _Shown("...")
        return parameter.replace(annotation=parameter.empty, default=default)

    parameters = list(inspect.signature(function).parameters.values())[skip:]
    return str(inspect.Signature(list(map(bare, parameters))))


def _python():
    for path, value in exported():
        if not (callable(value) and value.__module__.startswith("boardgames")):
            yield path
        elif inspect.isclass(value):
            yield from _class(path, value)
        else:  # numba gives an intrinsic its first argument itself.
            is_plain = inspect.isfunction(value) or hasattr(value, "cache_info")
            yield path + _signature(value, skip=not is_plain)


def _class(path, kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("boardgames")]
    ours = [base for base in ours if base is not Phrase]  # To a plugin, a phrase is a string.
    built_in = not any("__init__" in vars(base) for base in ours) or Protocol in kind.__bases__
    yield path + ("" if built_in else _signature(kind))
    public = {value for _, value in exported() if inspect.isclass(value)} | {ValueError}
    yield from (f"{path} is a {base.__name__}" for base in kind.__mro__[1:] if base in public)
    if inspect.isabstract(kind):
        yield f"{path} requires only {', '.join(sorted(kind.__abstractmethods__))}"
    fields = {f.name for f in dataclasses.fields(kind)} if dataclasses.is_dataclass(kind) else set()
    names = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    for name in names | fields | set(vars(INSTANCES[kind]) if kind in INSTANCES else ()):
        member = None if name in fields else getattr(kind, name, None)
        if not name.startswith("_"):
            is_method = inspect.isfunction(member) or inspect.ismethod(member)
            called = _signature(member, skip=inspect.isfunction(member)) if is_method else ""
            yield f"{path}.{name}{called}"


def _extension_points():
    """Plugins define these, so that not even an optional parameter may be added."""

    def methods(kind):
        found = [(name, f) for name, f in sorted(vars(kind).items()) if not name.startswith("_")]
        return [f"{name}{_signature(f, 1)}".translate({40: "[", 41: "]"}) for name, f in found]

    yield from (f"hook {method}" for method in methods(Hooks))
    for kind in vars(abilities).values():
        if inspect.isclass(kind) and Protocol in kind.__bases__:
            yield f"ability {' and '.join(methods(kind))}"


def _command_line():
    registry = Registry.installed()
    for name, parser in build_parser(registry)._subparsers._group_actions[0].choices.items():
        places = [action.metavar for action in parser._actions if not action.option_strings]
        yield from (f"command {name} argument {n} is {word}" for n, word in enumerate(places, 1))
        needed = [a.metavar or a.dest for a in parser._actions if a.required]
        yield f"command {name} requires only {', '.join(needed) or NOTHING}"
        for action in parser._actions:
            count = 1 if action.nargs is None else action.nargs
            for flag in action.option_strings if action.help != argparse.SUPPRESS else ():
                yield f"command {name} {flag} takes {count}"
                yield from (f"command {name} {flag} may be {c}" for c in action.choices or ())
    yield from (f"players {person}" for person in registry.people)
    for kind in ("games", "players", "formats", "puzzle_formats"):
        for item in getattr(registry, kind).values():
            if registry.origin(kind, item.id) == DISTRIBUTION:
                yield f"{kind} {item.id}"
                yield from (f"{kind} {item.id} {o}" for o in getattr(item, "options", dict)())


def extend_pin():
    old, new = pinned(), current()
    if faults := list(broken(old, new)):
        sys.exit("\n".join(["The pin is left as it is, since these no longer hold:", *faults]))
    PIN.write_text("".join(f"{line}\n" for line in sorted({*old, *new})), "utf-8", newline="\n")


if __name__ == "__main__":
    extend_pin()
