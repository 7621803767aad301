"""Ctrl-C ends a fit at once, however large."""

import _thread
import signal
import threading
import time
from importlib import import_module
from pkgutil import walk_packages
from typing import get_args, get_origin

import numpy as np
import pytest
from numba.extending import is_jitted

import algorithms
from algorithms import (
    AutoCluster,
    DensityPeaks,
    HeuristicClustering,
    KMeans,
    RootHDBSCAN,
    metrics,
    thread_limit,
)
from algorithms.kernels.threads import LONGEST_CALL, in_ranges, interruptibly


@pytest.fixture(autouse=True)
def _hear_ctrl_c():
    """A shell starts background jobs with Ctrl-C ignored."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def lloyd_for_ages(X, n_init=1):
    KMeans(len(X) // 150, "random", n_init, max_iter=10_000, random_state=0).fit(X)


# Each takes many seconds on data of this shape, nearly all of it in kernels.
LONG_FITS = {
    "lloyd": (lloyd_for_ages, (300_000, 12)),
    "restarts": (lambda X: lloyd_for_ages(X, n_init=2), (300_000, 12)),
    "wide lloyd": (KMeans(500, "random", max_iter=10_000).fit, (100_000, 256)),
    "wide k-means++": (KMeans(500).fit, (100_000, 256)),
    "density peaks": (DensityPeaks().fit, (200_000, 2)),
    "neighbours": (HeuristicClustering().fit, (60_000, 40)),
    "hdbscan": (RootHDBSCAN().fit, (60_000, 40)),
    "auto": (AutoCluster().fit, (600_000, 3)),
    "wide density peaks": (DensityPeaks().fit, (30_000, 200)),
    "wide silhouette": (lambda X: metrics.silhouette(X, np.arange(len(X)) % 2), (30_000, 200)),
    "silhouette": (lambda X: metrics.silhouette(X, np.arange(len(X)) % 2), (200_000, 4)),
}


def cpu_seconds_after_ctrl_c(call, delay):
    """Processor time, which a busy machine does not inflate, until the process is idle again."""
    pressed = []

    def press():
        pressed.append(time.process_time())
        _thread.interrupt_main()

    timer = threading.Timer(delay, press)
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            call()
    finally:
        timer.cancel()
    while True:
        before = time.process_time()
        time.sleep(0.05)
        if time.process_time() - before < 0.005:
            return before - pressed[0]


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("name", LONG_FITS)
def test_ctrl_c_ends_a_long_fit_and_its_threads(name, threads):
    fit, shape = LONG_FITS[name]
    X = np.random.default_rng(0).random(shape)
    fit(X[:6000])  # compile
    with thread_limit(threads):
        assert cpu_seconds_after_ctrl_c(lambda: fit(X), delay=0.5) < 1


@pytest.mark.parametrize("threads", [1, 3])
def test_ranges_are_short_and_cover_everything_in_order(threads):
    with thread_limit(threads):
        ranges = in_ranges(range, 1000, 50 * LONGEST_CALL, pieces=1)
        assert in_ranges(range, 1000, 1000) == [range(1000)]
    assert [each for piece in ranges for each in piece] == list(range(1000))
    assert max(map(len, ranges)) <= 20


def test_no_kernel_returns_what_numba_cannot_hand_back_during_ctrl_c():
    returned = {}
    for module in walk_packages(algorithms.__path__, "algorithms."):
        for name, value in vars(import_module(module.name)).items():
            if is_jitted(value) and not value.targetoptions.get("no_cpython_wrapper"):
                returned[name] = value.py_func.__annotations__["return"]
    assert len(returned) > 30
    for name, kind in returned.items():
        assert not hasattr(kind, "_fields"), name
        assert get_origin(kind) is not tuple or "array" not in str(get_args(kind)).lower(), name


def test_a_library_call_is_left_behind_or_gives_its_outcome():
    released, long = threading.Event(), 2 * LONGEST_CALL
    started = time.monotonic()
    cpu_seconds_after_ctrl_c(lambda: interruptibly(long, released.wait, 60), delay=0.1)
    released.set()
    assert time.monotonic() - started < 30
    assert interruptibly(long, divmod, 7, 2) == (3, 1)
    with pytest.raises(ZeroDivisionError):
        interruptibly(long, divmod, 7, 0)
