"""A SIMD value for numba: 32 float32 or 16 float64 lanes, one point per lane.

Auto-vectorisation will not keep accumulators in registers without fastmath. Each lane here
does plain IEEE arithmetic, so it matches the scalar loop bit for bit, and LLVM splits the
value into whatever registers the processor has.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

SINGLES = 32
DOUBLES = 16


class Lanes(types.Type):
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(name=f"Lanes({dtype})")


@register_model(Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: Lanes) -> None:
        element = manager.lookup(lanes.dtype).get_value_type()
        count = SINGLES if lanes.dtype.bitwidth == 32 else DOUBLES
        super().__init__(manager, lanes, ir.VectorType(element, count))


def _instruction(result_type: Callable[..., Any], emit: Callable[..., Any]) -> Any:
    """Make a kernel-only function from a typing rule and `emit(builder, *values)`."""

    def define(typing_context: Any, *arguments: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, packed: Any) -> Any:
            values = cgutils.unpack_tuple(builder, packed[0])
            for position, kind in enumerate(arguments):
                if isinstance(kind, types.Array):
                    values[position] = context.make_array(kind)(
                        context, builder, values[position]
                    ).data
            result = emit(builder, *values)
            return context.get_dummy_value() if result is None else result

        return result_type(*arguments)(types.StarArgTuple.from_types(arguments)), generate

    return intrinsic(define)


def _vector_of(element: Any) -> Any:
    return ir.VectorType(element, DOUBLES if element == ir.DoubleType() else SINGLES)


def _address(builder: Any, data: Any, offset: Any) -> Any:
    return builder.bitcast(builder.gep(data, [offset]), _vector_of(data.type.pointee).as_pointer())


def _load(builder: Any, data: Any, offset: Any) -> Any:
    return builder.load(_address(builder, data, offset), align=4)


def _store(builder: Any, data: Any, offset: Any, value: Any) -> None:
    builder.store(value, _address(builder, data, offset), align=4)


def _prefetch(builder: Any, data: Any, offset: Any) -> None:
    address, word = builder.bitcast(builder.gep(data, [offset]), cgutils.voidptr_t), ir.IntType(32)
    signature = ir.FunctionType(ir.VoidType(), [address.type, word, word, word])
    function = cgutils.get_or_insert_function(builder.module, signature, "llvm.prefetch.p0")
    builder.call(function, [address, word(0), word(2), word(1)])  # read, into L2, data


def _splat(builder: Any, value: Any) -> Any:
    vector, index = _vector_of(value.type), ir.IntType(32)
    first = builder.insert_element(vector(ir.Undefined), value, index(0))
    return builder.shuffle_vector(first, first, ir.VectorType(index, vector.count)(None))


def _llvm(name: str) -> Callable[..., Any]:
    def emit(builder: Any, *values: Any) -> Any:
        vector = values[0].type
        signature = ir.FunctionType(vector, [vector] * len(values))
        symbol = f"llvm.{name}.v{vector.count}{vector.element.intrinsic_name}"
        function = cgutils.get_or_insert_function(builder.module, signature, symbol)
        return builder.call(function, values)

    return emit


def _if_less(builder: Any, a: Any, b: Any, then: Any, otherwise: Any) -> Any:
    return builder.select(builder.fcmp_ordered("<", a, b), then, otherwise)


def _at_most(builder: Any, a: Any, b: Any) -> Any:
    bits = builder.bitcast(builder.fcmp_ordered("<=", a, b), ir.IntType(a.type.count))
    return builder.zext(bits, ir.IntType(64))


def _low_bits_as_exponent(builder: Any, a: Any) -> Any:
    integers = ir.VectorType(ir.IntType(64), DOUBLES)
    shifted = builder.shl(builder.bitcast(a, integers), integers([52] * DOUBLES))
    return builder.bitcast(shifted, a.type)


def _transpose_four(
    builder: Any, source: Any, column: Any, starts: Any, target: Any, at: Any
) -> None:
    """target[at + 32 * c + p] = source[starts[p] + column + c], for c < 4 and p < 32."""

    def shuffle(a: Any, b: Any, picks: range) -> Any:
        return builder.shuffle_vector(a, b, ir.VectorType(ir.IntType(32), len(picks))(list(picks)))

    source = builder.gep(source, [column])
    four, parts = ir.VectorType(ir.FloatType(), 4).as_pointer(), []
    for lane in range(SINGLES):
        start = builder.load(builder.gep(starts, [at.type(lane)]))
        parts.append(builder.load(builder.bitcast(builder.gep(source, [start]), four), align=4))
    while len(parts) > 2:
        width = 2 * parts[0].type.count
        parts = [shuffle(a, b, range(width)) for a, b in zip(parts[::2], parts[1::2], strict=True)]
    for c in range(4):
        to = builder.add(at, at.type(c * SINGLES))
        _store(builder, target, to, shuffle(parts[0], parts[1], range(c, 4 * SINGLES, 4)))


def _total(builder: Any, a: Any) -> Any:
    while (count := a.type.count) > 1:
        picks = ir.VectorType(ir.IntType(32), count // 2)
        halves = (picks(list(range(at, at + count // 2))) for at in (0, count // 2))
        a = builder.fadd(*(builder.shuffle_vector(a, a, half) for half in halves))
    return builder.extract_element(a, ir.IntType(32)(0))


def _same(first: Any, *rest: Any) -> Any:
    return first


def _integer(*arguments: Any) -> Any:
    return types.int64


def _of_array(array: Any, offset: Any) -> Any:
    return Lanes(array.dtype)


# Offsets count elements from the start of a C-contiguous array, and are not checked.
load = _instruction(_of_array, _load)
store = _instruction(lambda *_: types.void, _store)
prefetch = _instruction(lambda *_: types.void, _prefetch)  # any offset is safe
transpose_four = _instruction(lambda *_: types.void, _transpose_four)
total = _instruction(lambda a: a.dtype, _total)  # of the lanes, always added in the same order
splat = _instruction(Lanes, _splat)
splat_at = _instruction(_of_array, lambda b, data, at: _splat(b, b.load(b.gep(data, [at]))))
sqrt = _instruction(_same, _llvm("sqrt"))
multiply_add = _instruction(_same, _llvm("fmuladd"))
if_less = _instruction(_same, _if_less)
minimum = _instruction(_same, lambda builder, a, b: _if_less(builder, a, b, a, b))
maximum = _instruction(_same, lambda builder, a, b: _if_less(builder, b, a, a, b))
low_bits_as_exponent = _instruction(_same, _low_bits_as_exponent)
at_most = _instruction(_integer, _at_most)  # bit p is set where a[p] <= b[p]
lowest_bit = _instruction(_integer, lambda builder, bits: builder.cttz(bits, cgutils.true_bit))


def _define_operator(symbol: Callable[..., Any], instruction: str) -> None:
    type_callable(symbol)(lambda _: lambda a, b: a if isinstance(a, Lanes) and a == b else None)
    lower_builtin(symbol, Lanes, Lanes)(
        lambda context, builder, signature, values: getattr(builder, instruction)(*values)
    )


_define_operator(operator.add, "fadd")
_define_operator(operator.sub, "fsub")
_define_operator(operator.mul, "fmul")
