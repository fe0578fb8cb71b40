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
def spread(_: Any, number: Any) -> Any:
    def emit(_: Any, builder: Any, value: Any) -> Any:
        first = builder.insert_element(_constant(0), value, ir.IntType(32)(0))
        everywhere = ir.Constant(ir.VectorType(ir.IntType(32), WIDTH), [0] * WIDTH)
        return builder.shuffle_vector(first, first, everywhere)

    return _writing(_LANES(types.float32), emit)


@extending.intrinsic  # type: ignore[untyped-decorator]
def total(_: Any, lanes: Any) -> Any:
    def emit(_: Any, builder: Any, value: Any) -> Any:
        kind = ir.FunctionType(_VECTOR.element, [_VECTOR.element, _VECTOR])
        add = builder.module.declare_intrinsic(f"llvm.vector.reduce.fadd.v{WIDTH}f32", fnty=kind)
        return builder.call(add, [_VECTOR.element(0), value], fastmath=("fast",))

    return _writing(types.float32(_LANES), emit)


@extending.intrinsic  # type: ignore[untyped-decorator]
def clipped(_: Any, lanes: Any) -> Any:
    """To between 0 and 1."""

    def emit(_: Any, builder: Any, value: Any) -> Any:
        for test, bound in ((">", _constant(0)), ("<", _constant(1))):
            value = builder.select(builder.fcmp_ordered(test, value, bound), value, bound)
        return value

    return _writing(_LANES(_LANES), emit)


@extending.intrinsic  # type: ignore[untyped-decorator]
def below_one(_: Any, lanes: Any) -> Any:
    """Zero in place of the others."""
    return _writing(
        _LANES(_LANES),
        lambda _, b, value: b.select(b.fcmp_ordered("<", value, _constant(1)), value, _constant(0)),
    )


def _define(sign: Any, instruction: str) -> None:
    extending.type_callable(sign)(lambda _: lambda a, b: _LANES if a == b == _LANES else None)
    extending.lower_builtin(sign, _LANES, _LANES)(
        lambda _, builder, __, values: getattr(builder, instruction)(*values)
    )


_define(operator.add, "fadd")
_define(operator.mul, "fmul")
