"""Hold every contender to AVX2, which most laptops have, and say which kernels each one runs."""

import ctypes
import os
import platform
import sys
from pathlib import Path

from platformdirs import user_cache_path

_AVX2 = {
    "NUMBA_CPU_NAME": "haswell",
    "NUMBA_CPU_FEATURES": "+avx,+avx2,+fma,+f16c,+bmi,+bmi2,+lzcnt,+popcnt",
    "NUMBA_CACHE_DIR": str(user_cache_path("cluster-replicate") / "avx2-kernels"),
    "OPENBLAS_CORETYPE": "Haswell",
    "MKL_ENABLE_INSTRUCTIONS": "AVX2",
    "FAISS_OPT_LEVEL": "AVX2",
    "FAISS_SIMD_LEVEL": "AVX2",
}
_SLOW_A_PEER = "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"
_ONEDAL_LEVELS = {0: "SSE2", 2: "SSE4.2", 4: "AVX2", 6: "AVX-512"}
_ONEDAL_AVX2 = 4


def choose_instructions(native):
    """Libraries read these variables as they load, so this may start the program again."""
    before = dict(os.environ)
    for name in _SLOW_A_PEER:
        os.environ.pop(name, None)
    cpuinfo = Path("/proc/cpuinfo")
    if not native and cpuinfo.exists() and "avx512f" in cpuinfo.read_text():
        os.environ.update(_AVX2)
        # NumPy no longer lists what has been disabled, so a second start changes nothing.
        if beyond := _numpy_beyond_avx2():
            os.environ["NPY_DISABLE_CPU_FEATURES"] = " ".join(beyond)
    if dict(os.environ) != before:
        os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:]])


def _numpy_beyond_avx2():
    return [name for name in _numpy_extensions() if "AVX512" in name or name == "X86_V4"]


def _numpy_extensions():
    import numpy as np

    return np.show_config(mode="dicts")["SIMD Extensions"].get("found", [])


def onedal_level():
    """Hold oneDAL like the rest. It has no variable for that, and no Python function."""
    if platform.system() != "Linux":
        return "unknown"
    mapped = Path("/proc/self/maps").read_text().split()
    core = ctypes.CDLL(next(path for path in mapped if "libonedal_core" in path))
    environment = "_ZN4daal8services10interface111Environment"
    instance = core[f"{environment}11getInstanceEv"]
    instance.restype = ctypes.c_void_p
    this = ctypes.c_void_p(instance())
    if os.environ.get("MKL_ENABLE_INSTRUCTIONS") == "AVX2":
        core[f"{environment}8setCpuIdEi"](this, _ONEDAL_AVX2)
    return _ONEDAL_LEVELS.get(core[f"{environment}8getCpuIdEi"](this, 0), "unknown")


def kernels_in_use():
    """(library, instructions) for numba, NumPy and every BLAS that has been loaded."""
    from numba.core import config
    from threadpoolctl import threadpool_info

    from algorithms.kernels.lanes import SINGLES

    yield "ours (numba)", f"{config.CPU_NAME or 'this processor'}, {SINGLES} float32 lanes"
    yield "NumPy", " ".join(_numpy_extensions())
    for pool in threadpool_info():
        if pool["user_api"] == "blas":
            owner = Path(pool["filepath"]).parent.name.removesuffix(".libs")
            name = f"{pool['internal_api']} {pool['version']} of {owner}"
            yield name, f"{pool.get('architecture', 'unknown')}, {pool['num_threads']} threads"
