"""A SIMD value for numba: 16 float64 lanes, or as many float32 lanes as two registers hold.

Auto-vectorisation will not keep accumulators in registers without fastmath. Each lane here
does plain IEEE arithmetic, so it matches the scalar loop bit for bit, and LLVM splits the
value into whatever registers the processor has. The exceptions are `multiply_add`, and the
`total` of float32 lanes, whose number follows the processor.
"""

import operator
import platform
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils, codegen, config
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable


def _singles_in_two_registers() -> int:
    """With longer values, the searches would run out of registers. NEON has enough for four."""
    features = config.CPU_FEATURES
    features = (codegen.get_host_cpu_features() if features is None else features).split(",")
    if "+avx512f" in features:
        return 32
    is_x86 = platform.machine().lower() in ("x86_64", "amd64")
    return 8 if is_x86 and (config.CPU_NAME == "generic" or "-avx" in features) else 16


SINGLES = _singles_in_two_registers()
EVERY_SINGLE = 2**SINGLES - 1  # a bit for each lane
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


def _load_doubles(builder: Any, data: Any, offset: Any) -> Any:
    stored = ir.VectorType(data.type.pointee, DOUBLES)
    value = builder.load(builder.bitcast(builder.gep(data, [offset]), stored.as_pointer()), align=4)
    return builder.fpext(value, _vector_of(ir.DoubleType()))


def _load_like(builder: Any, data: Any, offset: Any, like: Any) -> Any:
    is_double = like.type.element == ir.DoubleType()
    return (_load_doubles if is_double else _load)(builder, data, offset)


def _load_scaled(builder: Any, data: Any, offset: Any, origin: Any, at: Any, scale: Any) -> Any:
    """(data[offset:] - origin[at:]) * scale in their own type, and then rounded to float32."""
    pointer = ir.VectorType(data.type.pointee, SINGLES).as_pointer()
    values = builder.load(builder.bitcast(builder.gep(data, [offset]), pointer), align=4)
    shifts = builder.load(builder.bitcast(builder.gep(origin, [at]), pointer), align=4)
    scaled = builder.fmul(builder.fsub(values, shifts), _repeat(builder, scale, values.type))
    return builder.fptrunc(scaled, _vector_of(ir.FloatType()))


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
    return _repeat(builder, value, _vector_of(value.type))


def _repeat(builder: Any, value: Any, vector: Any) -> Any:
    index = ir.IntType(32)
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


def _list_bits(builder: Any, bits: Any, first: Any, table: Any, target: Any, at: Any) -> Any:
    """Append `first` + p to target[:at] for each bit p that is set, and return the new length.

    table[byte] lists the bits of a byte. Up to eight int32 past the new end are overwritten.
    """
    eight = ir.VectorType(ir.IntType(32), 8)
    for shift in range(0, SINGLES, 8):
        byte = builder.and_(builder.lshr(bits, bits.type(shift)), bits.type(255))
        entry = builder.gep(builder.bitcast(table, eight.as_pointer()), [byte])
        start = builder.trunc(builder.add(first, first.type(shift)), eight.element)
        places = builder.add(builder.load(entry, align=4), _repeat(builder, start, eight))
        end = builder.bitcast(builder.gep(target, [at]), eight.as_pointer())
        builder.store(places, end, align=4)
        at = builder.add(at, builder.ctpop(byte))
    return at


def _low_bits_as_exponent(builder: Any, a: Any) -> Any:
    integers = ir.VectorType(ir.IntType(64), DOUBLES)
    shifted = builder.shl(builder.bitcast(a, integers), integers([_FRACTION_BITS] * DOUBLES))
    return builder.bitcast(shifted, a.type)


def _exponent(builder: Any, a: Any) -> Any:
    """The whole part of log2 a, for a positive a that is not subnormal."""
    integers, whole = ir.VectorType(ir.IntType(64), DOUBLES), 2.0**_FRACTION_BITS
    biased = builder.lshr(builder.bitcast(a, integers), integers([_FRACTION_BITS] * DOUBLES))
    # The low bits of 2^52 count units. AVX2 has no instruction that converts these integers.
    raised = builder.or_(biased, builder.bitcast(a.type([whole] * DOUBLES), integers))
    return builder.fsub(builder.bitcast(raised, a.type), a.type([whole + 1023] * DOUBLES))


def _pick(builder: Any, a: Any, b: Any, picks: range) -> Any:
    """The given lanes of a followed by b."""
    return builder.shuffle_vector(a, b, ir.VectorType(ir.IntType(32), len(picks))(list(picks)))


def _transpose_four(
    builder: Any, source: Any, column: Any, starts: Any, target: Any, at: Any
) -> None:
    """target[at + SINGLES * c + p] = source[starts[p] + column + c], for c < 4 and each lane p."""
    source = builder.gep(source, [column])
    four_floats = ir.VectorType(ir.FloatType(), 4).as_pointer()
    parts = []
    for lane in range(SINGLES):
        start = builder.load(builder.gep(starts, [at.type(lane)]))
        address = builder.bitcast(builder.gep(source, [start]), four_floats)
        parts.append(builder.load(address, align=4))
    while len(parts) > 2:  # join neighbours, until two vectors hold all values in row order
        both = range(2 * parts[0].type.count)
        parts = [_pick(builder, a, b, both) for a, b in zip(parts[::2], parts[1::2], strict=True)]
    for c in range(4):
        every_fourth = _pick(builder, parts[0], parts[1], range(c, 4 * SINGLES, 4))
        _store(builder, target, builder.add(at, at.type(c * SINGLES)), every_fourth)


def _fold(combine: Callable[..., Any]) -> Callable[..., Any]:
    def emit(builder: Any, a: Any) -> Any:
        while a.type.count > 1:
            half = a.type.count // 2
            lower = _pick(builder, a, a, range(half))
            upper = _pick(builder, a, a, range(half, 2 * half))
            a = combine(builder, lower, upper)
        return builder.extract_element(a, ir.IntType(32)(0))

    return emit


def _minimum(builder: Any, a: Any, b: Any) -> Any:
    return _if_less(builder, a, b, a, b)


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
load_doubles = _instruction(lambda array, offset: Lanes(types.float64), _load_doubles)
load_like = _instruction(lambda array, offset, like: like, _load_like)
load_scaled = _instruction(lambda *arguments: Lanes(types.float32), _load_scaled)
store = _instruction(_nothing, _store)
prefetch = _instruction(_nothing, _prefetch)  # any offset is safe
transpose_four = _instruction(_nothing, _transpose_four)
total = _instruction(lambda a: a.dtype, _fold(ir.IRBuilder.fadd))  # always in the same order
least = _instruction(lambda a: a.dtype, _fold(_minimum))
splat = _instruction(Lanes, _splat)
splat_at = _instruction(_of_array, _splat_at)
sqrt = _instruction(_same, _llvm("sqrt"))
# a * b + c, rounded once if the processor has FMA and twice if not. No result may rest on that.
multiply_add = _instruction(_same, _llvm("fmuladd"))
if_less = _instruction(_same, _if_less)
minimum = _instruction(_same, _minimum)
maximum = _instruction(_same, lambda builder, a, b: _if_less(builder, b, a, a, b))
low_bits_as_exponent = _instruction(_same, _low_bits_as_exponent)
exponent = _instruction(_same, _exponent)
at_most = _instruction(_integer, _at_most)  # bit p is set where a[p] <= b[p]
list_bits = _instruction(_integer, _list_bits)
lowest_bit = _instruction(_integer, lambda builder, a: builder.cttz(a, cgutils.true_bit))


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
