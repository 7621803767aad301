"""Progress on standard error: a bar on a terminal, plain lines in a log."""

import sys
import time
from collections.abc import Callable
from functools import cache
from typing import Any

Watcher = Callable[[float], None]  # is told the share of some runs that is done

_QUIET_SECONDS = 1.5
_LINE_SECONDS = 5.0
_ENOUGH_TO_MEASURE = 0.3  # seconds
_ENOUGH_OF_THE_ROUNDS = 0.25  # before this share, most of the time has gone into starting up


class _Bar:
    """It shows only once the work has taken a while."""

    def __init__(self) -> None:
        self._started = self._last_line = time.monotonic()
        self._bar: Any = None

    def show(self, text: str, share: float) -> None:
        now = time.monotonic()
        if now - self._started < _QUIET_SECONDS:
            return
        if sys.stderr.isatty():
            self._bar = self._bar or self._start()
            self._bar.update(0, description=text, completed=share, total=1)
        elif now - self._last_line > _LINE_SECONDS:
            print(text, file=sys.stderr, flush=True)
            self._last_line = now

    def _start(self) -> Any:
        from rich import console, progress

        columns = progress.BarColumn(), progress.TextColumn("{task.description}", markup=False)
        bar = progress.Progress(*columns, console=console.Console(stderr=True), transient=True)
        bar.add_task("")
        bar.start()
        return bar

    def close(self) -> None:
        if self._bar:
            self._bar.stop()


class Progress:
    """Counts runs, and estimates the time left from their rough costs."""

    def __init__(self, runs: int, cost: float, watcher: Watcher | None = None) -> None:
        """A `watcher` shows the progress in this one's place."""
        self._runs, self._cost, self._watcher = runs, cost, watcher
        self._runs_done, self._cost_done = 0, 0.0
        self._started, self._bar = time.monotonic(), _Bar()

    def seconds_for(self, cost: float) -> float:
        elapsed = time.monotonic() - self._started
        is_measured = self._cost_done and elapsed > _ENOUGH_TO_MEASURE
        return cost * elapsed / self._cost_done if is_measured else cost

    def advance(self, runs: int, cost: float) -> None:
        if not self._runs_done:
            # The first batch pays for the imports, which say nothing of the rest.
            self._started = time.monotonic()
            self._cost -= cost
        else:
            self._cost_done += cost
        self._runs_done += runs
        if self._runs_done == self._runs or not self._cost_done:
            return
        share = self._cost_done / self._cost
        if self._watcher:
            self._watcher(share)
        else:
            left = self.seconds_for(self._cost - self._cost_done)
            self._bar.show(
                f"{self._runs_done:,} of {self._runs:,} runs, about {left:.0f} s left", share
            )

    def close(self) -> None:
        self._bar.close()


class Rounds:
    """One bar over rounds of runs, which may end before they have used up their rough seconds."""

    def __init__(self, what: str, total: float) -> None:
        self._what, self._total, self._begun = what, total, 0.0
        self._started, self._bar = time.monotonic(), _Bar()

    def next(self, cost: float) -> Watcher:
        before, self._begun = self._begun, self._begun + cost

        def show(share_of_round: float) -> None:
            share = (before + cost * share_of_round) / max(self._total, self._begun)
            seconds_for_all = self._total
            if share >= _ENOUGH_OF_THE_ROUNDS:
                seconds_for_all = (time.monotonic() - self._started) / share
            left = seconds_for_all * (1 - share)
            self._bar.show(f"{self._what}: {share:.0%}, about {left:.0f} s left", share)

        return show

    def close(self) -> None:
        self._bar.close()


@cache
def announce_compiling() -> None:
    """On a terminal, explain the wait the first time that a kernel is not in the cache."""
    from numba.core import event

    class Notice(event.Listener):  # type: ignore[misc]
        said = not sys.stderr.isatty()

        def on_start(self, _: object) -> None:
            if not self.said:
                print("Compiling. This happens once, and takes about 20 s.", file=sys.stderr)
            self.said = True

        def on_end(self, _: object) -> None:
            """The progress bar takes over."""

    event.register("numba:compile", Notice())
