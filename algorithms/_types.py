"""Names for the array shapes that recur in this package."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Points: TypeAlias = NDArray[np.float64]  # one row per point, C-contiguous
Reals: TypeAlias = NDArray[Any]  # `Points`, or the same in float32
Singles: TypeAlias = NDArray[np.float32]
Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.signedinteger[Any]]
Index: TypeAlias = int | np.int64  # kernels cast to the latter, to be compiled only once
Seed: TypeAlias = int | np.random.Generator | np.random.RandomState | None
Initializer: TypeAlias = Callable[..., Points]
