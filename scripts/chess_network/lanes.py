"""`WIDTH` float32 numbers as one value, which compiled code keeps in the vector registers."""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core.datamodel.models import PrimitiveModel

WIDTH = 32

_VECTOR = ir.VectorType(ir.FloatType(), WIDTH)


class _Lanes(types.Type):  # type: ignore[misc]
    pass


_LANES = _Lanes("lanes")
extending.register_model(_Lanes)(lambda manager, kind: PrimitiveModel(manager, kind, _VECTOR))


def _place(context: Any, builder: Any, kind: Any, array: Any, index: Any) -> Any:
    start = context.make_array(kind)(context, builder, array).data
    return builder.gep(builder.bitcast(start, _VECTOR.as_pointer()), [index])


def _constant(value: float) -> Any:
    return ir.Constant(_VECTOR, [value] * WIDTH)


def _writing(signature: Any, emit: Callable[..., Any]) -> tuple[Any, Any]:
    return signature, lambda context, builder, _, values: emit(context, builder, *values)


@extending.intrinsic  # type: ignore[untyped-decorator]
def get(_: Any, array: Any, index: Any) -> Any:
    """A contiguous float32 array is read as groups of WIDTH numbers, whatever its shape."""
    return _writing(
        _LANES(array, types.int64),
        lambda c, b, *where: b.load(_place(c, b, array, *where), align=4),
    )


@extending.intrinsic  # type: ignore[untyped-decorator]
def put(_: Any, array: Any, index: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, data: Any, at: Any, value: Any) -> None:
        builder.store(value, _place(context, builder, array, data, at), align=4)

    return _writing(types.void(array, types.int64, _LANES), emit)


@extending.intrinsic  # type: ignore[untyped-decorator]
def prefetch(_: Any, array: Any, index: Any) -> Any:
    """Start loading a group into the cache."""

    def emit(context: Any, builder: Any, data: Any, at: Any) -> None:
        number = ir.IntType(32)
        place = builder.bitcast(
            _place(context, builder, array, data, at), ir.IntType(8).as_pointer()
        )
        kind = ir.FunctionType(ir.VoidType(), [place.type, number, number, number])
        function = builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=kind)
        for byte in range(0, 4 * WIDTH, 64):
            builder.call(function, [builder.gep(place, [number(byte)]), *map(number, (0, 3, 1))])

    return _writing(types.void(array, types.int64), emit)


@extending.intrinsic  # type: ignore[untyped-decorator]
def clipped(_: Any, lanes: Any) -> Any:
    """To between 0 and 1."""

    def emit(_: Any, builder: Any, value: Any) -> Any:
        for test, bound in ((">", _constant(0)), ("<", _constant(1))):
            value = builder.select(builder.fcmp_ordered(test, value, bound), value, bound)
        return value

    return _writing(_LANES(_LANES), emit)


@extending.intrinsic  # type: ignore[untyped-decorator]
def unless_clipped(_: Any, units: Any, slopes: Any) -> Any:
    """The slopes, with zero where a unit is at 0 or 1."""

    def emit(_: Any, builder: Any, value: Any, slope: Any) -> Any:
        tests = (builder.fcmp_ordered(t, value, _constant(b)) for t, b in ((">", 0), ("<", 1)))
        return builder.select(builder.and_(*tests), slope, _constant(0))

    return _writing(_LANES(_LANES, _LANES), emit)


def _define(sign: Any, instruction: str) -> None:
    extending.type_callable(sign)(lambda _: lambda a, b: _LANES if a == b == _LANES else None)
    extending.lower_builtin(sign, _LANES, _LANES)(
        lambda _, builder, __, values: getattr(builder, instruction)(*values)
    )


_define(operator.add, "fadd")
_define(operator.mul, "fmul")
