"""`for position in set_bits(mask)` in a kernel: the bits that are set, lowest first.

A numba generator would allocate. This compiles to the bare loop.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import intrinsic, lower_builtin, models, register_model

MASK_BITS = 64


class _SetBits(types.SimpleIteratorType):
    def __init__(self) -> None:
        super().__init__("SetBits", types.int64)


@register_model(_SetBits)
class _SetBitsModel(models.PrimitiveModel):
    """The iterator is the address of the bits that are still to come."""

    def __init__(self, manager: Any, iterator: _SetBits) -> None:
        super().__init__(manager, iterator, ir.IntType(64).as_pointer())


def _define(typing_context: Any, mask: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return cgutils.alloca_once_value(builder, values[0])

    return _SetBits()(types.int64), generate


set_bits = intrinsic(_define)


@lower_builtin("iternext", _SetBits)
@iternext_impl(RefType.UNTRACKED)
def _next(context: Any, builder: Any, signature: Any, values: Any, result: Any) -> None:
    address = values[0]
    bits = builder.load(address)
    result.set_valid(cgutils.is_not_null(builder, bits))
    result.yield_(builder.cttz(bits, cgutils.false_bit))
    without_lowest = builder.and_(bits, builder.sub(bits, bits.type(1)))
    builder.store(without_lowest, address)
