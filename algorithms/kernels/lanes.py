"""A SIMD value for numba: 32 float32 or 16 float64 lanes, one point per lane.

Auto-vectorisation will not keep accumulators in registers without fastmath. Each lane here
does plain IEEE arithmetic, so it matches the scalar loop bit for bit, and LLVM splits the
value into whatever registers the processor has. The one exception is `multiply_add`.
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
_FRACTION_BITS = 52  # of a float64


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
    """Make a kernel-only function from a typing rule and `emit(builder, *values)`.

    `emit` gets an array as the address of its data.
    """

    def define(typing_context: Any, *arguments: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, packed: Any) -> Any:
            values = cgutils.unpack_tuple(builder, packed[0])
            for position, kind in enumerate(arguments):
                if isinstance(kind, types.Array):
                    array = context.make_array(kind)(context, builder, values[position])
                    values[position] = array.data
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
    word = ir.IntType(32)
    address = builder.bitcast(builder.gep(data, [offset]), cgutils.voidptr_t)
    signature = ir.FunctionType(ir.VoidType(), [address.type, word, word, word])
    # LLVM with typed pointers (numba 0.61) needs the "i8"; later versions drop it themselves.
    function = cgutils.get_or_insert_function(builder.module, signature, "llvm.prefetch.p0i8")
    for_reading, into_l2, as_data = word(0), word(2), word(1)
    builder.call(function, [address, for_reading, into_l2, as_data])


def _splat(builder: Any, value: Any) -> Any:
    vector, index = _vector_of(value.type), ir.IntType(32)
    first = builder.insert_element(vector(ir.Undefined), value, index(0))
    return builder.shuffle_vector(first, first, ir.VectorType(index, vector.count)(None))


def _splat_at(builder: Any, data: Any, offset: Any) -> Any:
    return _splat(builder, builder.load(builder.gep(data, [offset])))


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
    shifted = builder.shl(builder.bitcast(a, integers), integers([_FRACTION_BITS] * DOUBLES))
    return builder.bitcast(shifted, a.type)


def _pick(builder: Any, a: Any, b: Any, picks: range) -> Any:
    """The given lanes of a followed by b."""
    return builder.shuffle_vector(a, b, ir.VectorType(ir.IntType(32), len(picks))(list(picks)))


def _transpose_four(
    builder: Any, source: Any, column: Any, starts: Any, target: Any, at: Any
) -> None:
    """target[at + 32 * c + p] = source[starts[p] + column + c], for c < 4 and p < 32."""
    source = builder.gep(source, [column])
    four_floats = ir.VectorType(ir.FloatType(), 4).as_pointer()
    parts = []
    for lane in range(SINGLES):
        start = builder.load(builder.gep(starts, [at.type(lane)]))
        address = builder.bitcast(builder.gep(source, [start]), four_floats)
        parts.append(builder.load(address, align=4))
    while len(parts) > 2:  # join neighbours, until two vectors hold all 128 values in row order
        both = range(2 * parts[0].type.count)
        parts = [_pick(builder, a, b, both) for a, b in zip(parts[::2], parts[1::2], strict=True)]
    for c in range(4):
        every_fourth = _pick(builder, parts[0], parts[1], range(c, 4 * SINGLES, 4))
        _store(builder, target, builder.add(at, at.type(c * SINGLES)), every_fourth)


def _total(builder: Any, a: Any) -> Any:
    while a.type.count > 1:
        half = a.type.count // 2
        lower = _pick(builder, a, a, range(half))
        upper = _pick(builder, a, a, range(half, 2 * half))
        a = builder.fadd(lower, upper)
    return builder.extract_element(a, ir.IntType(32)(0))


def _nothing(*arguments: Any) -> Any:
    return types.void


def _same(first: Any, *rest: Any) -> Any:
    return first


def _integer(*arguments: Any) -> Any:
    return types.int64


def _of_array(array: Any, offset: Any) -> Any:
    return Lanes(array.dtype)


# Offsets count elements from the start of a C-contiguous array, and are not checked.
load = _instruction(_of_array, _load)
store = _instruction(_nothing, _store)
prefetch = _instruction(_nothing, _prefetch)  # any offset is safe
transpose_four = _instruction(_nothing, _transpose_four)
total = _instruction(lambda a: a.dtype, _total)  # of the lanes, always added in the same order
splat = _instruction(Lanes, _splat)
splat_at = _instruction(_of_array, _splat_at)
sqrt = _instruction(_same, _llvm("sqrt"))
# a * b + c, rounded once if the processor has FMA and twice if not. No result may rest on that.
multiply_add = _instruction(_same, _llvm("fmuladd"))
if_less = _instruction(_same, _if_less)
minimum = _instruction(_same, lambda builder, a, b: _if_less(builder, a, b, a, b))
maximum = _instruction(_same, lambda builder, a, b: _if_less(builder, b, a, a, b))
low_bits_as_exponent = _instruction(_same, _low_bits_as_exponent)
at_most = _instruction(_integer, _at_most)  # bit p is set where a[p] <= b[p]


def _define_operator(symbol: Callable[..., Any], instruction: str) -> None:
    def result_type(a: Any, b: Any) -> Any:
        return a if isinstance(a, Lanes) and a == b else None

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return getattr(builder, instruction)(*values)

    type_callable(symbol)(lambda typing_context: result_type)
    lower_builtin(symbol, Lanes, Lanes)(generate)


_define_operator(operator.add, "fadd")
_define_operator(operator.sub, "fsub")
_define_operator(operator.mul, "fmul")
_define_operator(operator.truediv, "fdiv")
