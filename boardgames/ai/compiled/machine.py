"""Every numba, pointer and intrinsic trick, so that the search and kernels read as plain code.

Compiled code uses int64 alone, bitboards too: numba turns a mix of signed and unsigned into
floats. So `>>` copies the sign bit, and a bitboard is shifted down with `shr`; `+` and `-` must
not overflow, and bitboards use `plus` and `minus`.
"""

# An intrinsic is a signature and a docstring, and has no body.
# mypy: disable-error-code="empty-body"

import inspect
from collections.abc import Callable
from typing import Any, Protocol, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba import extending, types
from numpy.typing import NDArray

from boardgames.ai import jit

F = TypeVar("F", bound=Callable[..., Any])
Words = NDArray[np.int64]

CACHE_LINE_WORDS = 8

_INT, _POINTER = types.int64, types.CPointer(types.int64)
_I32, _I64, _FALSE = ir.IntType(32), ir.IntType(64), ir.Constant(ir.IntType(1), 0)
_OPTIONS = {"error_model": "numpy", "_nrt": False}


class Pointer(Protocol):
    """The address of some int64 words. Nothing checks an index."""

    def __getitem__(self, index: int) -> int: ...
    def __setitem__(self, index: int, value: int) -> None: ...


class Floats(Protocol):
    """The address of some float32 numbers."""

    def __getitem__(self, index: int) -> float: ...
    def __setitem__(self, index: int, value: Any) -> None: ...


def helper(function: F) -> F:
    """Mark a function to be inlined in compiled code. It cannot recurse, or be called by Python."""
    return cast(F, extending.register_jitable(forceinline=True, **_OPTIONS)(function))


def compiled(function: F) -> F:
    """Compile an int function that Python calls, or that recurses. It releases the GIL.

    A recursive call must wrap each literal in `word`. Without that numba compiles a second
    overload, which works at first, and crashes the next process that loads it from the cache.
    """
    options = {"nogil": True, "cache": jit.caching(), **_OPTIONS}
    return cast(F, numba.njit(_signature(function), **options)(function))


def callback(function: Callable[..., int]) -> int:
    """Compile one of a kernel's functions. The result is its address."""
    made = numba.cfunc(_signature(function), cache=jit.caching(), **_OPTIONS)(function)
    _callbacks.append(made)
    return int(made.address)


_callbacks: list[object] = []  # An address is good only while its function lives.


def _signature(function: Callable[..., Any]) -> Any:
    parameters = inspect.signature(function).parameters.values()
    return _INT(*(_POINTER if p.annotation in (Pointer, "Pointer") else _INT for p in parameters))


def allocate(count: int) -> Words:
    """Zeroed words that begin on a cache line.

    They are written now: the first touch of a page is slow, and must not fall in thinking time.
    """
    spare = np.full(count + CACHE_LINE_WORDS, 0, np.int64)
    start = -spare.ctypes.data // 8 % CACHE_LINE_WORDS
    return spare[start : start + count]


def address(words: NDArray[Any]) -> int:
    """An array's address, for compiled code to turn into a `pointer`. Keep the array alive."""
    return int(words.ctypes.data)


def signed(bits: int) -> int:
    """The int64 with the same 64 bits as a Python integer."""
    return (bits + (1 << 63)) % (1 << 64) - (1 << 63)


def intrinsic(result: Any, emit: Callable[..., Any]) -> Callable[[F], F]:
    """Replace a stub by the machine code that `emit(builder, *arguments)` writes."""

    def replace(stub: F) -> F:
        signature = result(*_signature(stub).args)

        def typer(*_: Any) -> Any:
            return signature, lambda _, builder, __, arguments: emit(builder, *arguments)

        context = inspect.Parameter("context", inspect.Parameter.POSITIONAL_OR_KEYWORD)
        parameters = [context, *inspect.signature(stub).parameters.values()]
        typer.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        typer.__name__ = stub.__name__
        return cast(F, extending.intrinsic(typer))

    return replace


def _emit_prefetch(builder: Any, place: Any) -> Any:
    kind = ir.FunctionType(ir.VoidType(), [place.type, _I32, _I32, _I32])
    function = builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=kind)
    builder.call(function, [place, _I32(0), _I32(3), _I32(1)])
    return _I64(0)


def _emit_store(builder: Any, place: Any, index: Any, value: Any) -> Any:
    builder.store_atomic(value, builder.gep(place, [index]), "monotonic", 8)
    return value


def _emit_call(builder: Any, function: Any, *arguments: Any) -> Any:
    kind = ir.FunctionType(_I64, [argument.type for argument in arguments])
    return builder.call(builder.inttoptr(function, kind.as_pointer()), arguments)


@intrinsic(_INT, lambda b, value: value)
def word(value: int) -> int:
    """A literal or a bool as a plain int64."""


@intrinsic(_INT, lambda b, bits: b.ctpop(bits))
def popcount(bits: int) -> int:
    """The number of set bits."""


@intrinsic(_INT, lambda b, bits: b.cttz(bits, _FALSE))
def lowest(bits: int) -> int:
    """The index of the lowest set bit, or 64."""


@intrinsic(_INT, lambda b, bits: b.xor(b.ctlz(bits, _FALSE), _I64(63)))
def highest(bits: int) -> int:
    """The index of the highest set bit. There must be one."""


@intrinsic(_INT, lambda b, bits: b.and_(bits, b.sub(bits, _I64(1))))
def without_lowest(bits: int) -> int:
    """Clear the lowest set bit."""


@intrinsic(_INT, lambda b, bits, count: b.lshr(bits, count))
def shr(bits: int, count: int) -> int:
    """Shift down, filling with zeros."""


@intrinsic(_INT, lambda b, left, right: b.add(left, right))
def plus(left: int, right: int) -> int:
    """Add, wrapping on overflow."""


@intrinsic(_INT, lambda b, left, right: b.sub(left, right))
def minus(left: int, right: int) -> int:
    """Subtract, wrapping on overflow."""


@intrinsic(_INT, lambda b, left, right: b.mul(left, right))
def times(left: int, right: int) -> int:
    """Multiply, wrapping on overflow."""


@intrinsic(_INT, lambda b, left, right: b.sdiv(left, right))
def divide(left: int, right: int) -> int:
    """Divide, rounding toward zero, which treats both sides of a game alike."""


@intrinsic(_POINTER, lambda b, place: b.inttoptr(place, _I64.as_pointer()))
def pointer(place: int) -> Pointer:
    """An `address` as a pointer to int64 words."""


@intrinsic(
    types.CPointer(types.float32), lambda b, place: b.inttoptr(place, ir.FloatType().as_pointer())
)
def floats(place: int) -> Floats:
    """An `address` as a pointer to float32 numbers."""


@intrinsic(
    types.CPointer(types.int16), lambda b, place: b.bitcast(place, ir.IntType(16).as_pointer())
)
def shorts(place: Pointer) -> Pointer:
    """The same memory, as four 16-bit numbers to a word."""


@intrinsic(_POINTER, lambda b, place, words: b.gep(place, [words]))
def offset(place: Pointer, words: int) -> Pointer:
    """The pointer that many words further on."""


@intrinsic(_INT, _emit_prefetch)
def prefetch(place: Pointer) -> int:
    """Start loading a cache line that will soon be read."""


@intrinsic(_INT, lambda b, place, index: b.load_atomic(b.gep(place, [index]), "monotonic", 8))
def load(place: Pointer, index: int) -> int:
    """Read a word that another thread writes. A plain read may be lifted out of a loop."""


@intrinsic(_INT, _emit_store)
def store(place: Pointer, index: int, value: int) -> int:
    """Write a word that another thread reads."""


@intrinsic(_INT, _emit_call)
def call(function: int, state: Pointer, number: int, out: Pointer, data: Pointer) -> int:
    """Call a kernel's `moves`, `play` or `cells` by its address."""


@intrinsic(_INT, _emit_call)
def call_on_state(function: int, state: Pointer, data: Pointer) -> int:
    """Call a kernel's `evaluate`, `complete` or `traits` by its address."""


_GOLDEN = signed(0x9E3779B97F4A7C15)  # 2**64 over the golden ratio.


@helper
def mix(bits: int) -> int:
    """Scatter bits, to make a key. Different inputs always give different results."""
    bits = times(bits ^ shr(bits, 31), _GOLDEN)
    bits = times(bits ^ shr(bits, 29), _GOLDEN)
    return bits ^ shr(bits, 32)
