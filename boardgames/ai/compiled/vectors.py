"""Arithmetic on many 16-bit numbers at once, for a network in a kernel.

Each function takes `LANES` numbers from each address, which must be the start of a cache line. They
are written as LLVM's own vectors, which it turns into whatever instructions the processor has.
"""

# An intrinsic is a signature and a docstring, and has no body.
# mypy: disable-error-code="empty-body"

from typing import Any

from llvmlite import ir
from numba import types

from boardgames.ai.compiled.machine import CACHE_LINE_WORDS, Pointer, intrinsic

LANES = 64
LANE_WORDS = LANES // 4
CEILING = 255

_SHORTS, _INTS = (ir.VectorType(ir.IntType(bits), LANES) for bits in (16, 32))
_ALIGNMENT = 8 * CACHE_LINE_WORDS


def _load(builder: Any, place: Any) -> Any:
    return builder.load(builder.bitcast(place, _SHORTS.as_pointer()), align=_ALIGNMENT)


def _emit_exchange(builder: Any, total: Any, coming: Any, going: Any) -> Any:
    change = builder.sub(_load(builder, coming), _load(builder, going))
    place = builder.bitcast(total, _SHORTS.as_pointer())
    builder.store(builder.add(_load(builder, total), change), place, align=_ALIGNMENT)
    return ir.IntType(64)(0)


def clipped(builder: Any, shorts: Any) -> Any:
    """Emit code that clips each number to between 0 and CEILING."""
    for test, limit in (("<", 0), (">", CEILING)):
        bound = shorts.type([limit] * shorts.type.count)
        shorts = builder.select(builder.icmp_signed(test, shorts, bound), bound, shorts)
    return shorts


def _emit_weigh(builder: Any, values: Any, weights: Any) -> Any:
    units = clipped(builder, _load(builder, values))
    # In this order the first product fits 16 bits, and the second is one instruction with its sum.
    half = builder.sext(builder.mul(units, _load(builder, weights)), _INTS)
    products = builder.mul(half, builder.sext(units, _INTS))
    kind = ir.FunctionType(_INTS.element, [_INTS])
    total = builder.module.declare_intrinsic(f"llvm.vector.reduce.add.v{LANES}i32", fnty=kind)
    return builder.sext(builder.call(total, [products]), ir.IntType(64))


@intrinsic(types.int64, _emit_exchange)
def exchange(total: Pointer, coming: Pointer, going: Pointer) -> int:
    """Add the numbers at `coming` to those at `total`, and take away those at `going`."""


@intrinsic(types.int64, _emit_weigh)
def weigh_squares(values: Pointer, weights: Pointer) -> int:
    """Clip each value to between 0 and CEILING, square it, and sum those times their weights.

    No weight may be over 127 in size, which keeps the sum within 32 bits.
    """
