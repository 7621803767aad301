"""Compiled inner loops. They take validated float64 arrays and release the GIL.

Three habits recur. An index is cast to `np.uint64` to spare numba's test for negative ones.
Arrays are filled and copied by loops, which compile much faster than slice assignments. A
constant argument is cast to its NumPy type, or numba would compile the callee again for it.
"""
