"""exp and log in plain arithmetic, which every processor rounds alike.

NumPy and the C library choose their code by processor, and the last bit with it.
"""

import math
from typing import Any

import numpy as np

from algorithms._types import Floats
from algorithms.kernels import lanes
from algorithms.kernels.jit import inline, kernel
from algorithms.kernels.lanes import splat

# For a small x, exp(x) = p(x) / p(-x) with these coefficients of p: Padé's [6/6] approximant.
_PADE = np.array([math.comb(6, power) / math.perm(12, power) for power in range(7)])
# Adding this rounds to a whole number, and leaves that in the low bits with an exponent's bias.
_ROUNDER = 1.5 * 2.0**52 + 1023
# ln 2 in two parts. The first ends in zero bits, so its product with a whole number is exact.
_LN2_HIGH, _LN2_LOW = 6.93147180369123816490e-01, 1.90821492927058770002e-10
_PER_LN2 = 1 / (_LN2_HIGH + _LN2_LOW)
_UNDERFLOW = 700.0
_ATANH = np.array([1 / power for power in range(1, 22, 2)])  # the series has odd powers only


@inline
def exp_of_minus(x: Any) -> Any:
    """exp(-x) to a few units in the last place, and zero where it is below 1e-304.

    It writes -x as twos · ln 2 + rest, so that exp(-x) = 2^twos · exp(rest) with a small rest.
    """
    exponent = splat(0.0) - lanes.minimum(x, splat(_UNDERFLOW))
    rounded = exponent * splat(_PER_LN2) + splat(_ROUNDER)
    twos = rounded - splat(_ROUNDER)
    rest = exponent - twos * splat(_LN2_HIGH) - twos * splat(_LN2_LOW)
    square = rest * rest
    even = splat(_PADE[6]) * square + splat(_PADE[4])
    even = (even * square + splat(_PADE[2])) * square + splat(_PADE[0])
    odd = ((splat(_PADE[5]) * square + splat(_PADE[3])) * square + splat(_PADE[1])) * rest
    value = (even + odd) / (even - odd) * lanes.low_bits_as_exponent(rounded)
    return lanes.if_less(x, splat(_UNDERFLOW), value, splat(0.0))


@inline
def logarithm(x: float) -> float:
    """ln x for a positive x, to about a unit in the last place.

    It writes x as 2^twos · rest with the rest near 1, where ln rest = 2 atanh((rest-1) / (rest+1)).
    """
    rest, twos = math.frexp(x)
    if rest < math.sqrt(0.5):
        rest, twos = 2 * rest, twos - 1
    ratio = (rest - 1) / (rest + 1)
    series = 0.0
    for term in range(len(_ATANH) - 1, -1, -1):
        series = series * (ratio * ratio) + _ATANH[term]
    return twos * _LN2_HIGH + (twos * _LN2_LOW + 2 * ratio * series)


@inline
def minus_logarithm(x: Any) -> Any:
    """-ln x in the same way, for lanes from 1e-300 to 1."""
    twos = lanes.exponent(x * splat(math.sqrt(2.0)))
    rest = x * lanes.low_bits_as_exponent(splat(_ROUNDER) - twos)
    ratio = (rest - splat(1.0)) / (rest + splat(1.0))
    square, series = ratio * ratio, splat(0.0)
    for term in range(len(_ATANH) - 1, -1, -1):
        series = series * square + splat(_ATANH[term])
    return twos * splat(-_LN2_HIGH) - (twos * splat(_LN2_LOW) + (ratio + ratio) * series)


@kernel
def logarithms(values: Floats) -> Floats:
    """ln of each of a run of finite values that are not negative."""
    result = np.empty(len(values))
    for at in range(len(values)):
        result[at] = logarithm(values[at]) if values[at] > 0 else -np.inf
    return result
