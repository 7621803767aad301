"""Progress on standard error: a bar on a terminal, plain lines in a log."""

import sys
import time
from functools import cache
from typing import Any

_QUIET_SECONDS = 1.5
_LINE_SECONDS = 5.0
_ENOUGH_TO_MEASURE = 0.3  # seconds


class Progress:
    """Counts runs, and estimates the time left from their rough costs."""

    def __init__(self, runs: int, cost: float) -> None:
        self._runs, self._cost = runs, cost
        self._runs_done, self._cost_done = 0, 0.0
        self._started = self._last_line = time.monotonic()
        self._bar: Any = None

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self._started

    def seconds_for(self, cost: float) -> float:
        is_measured = self._cost_done and self.elapsed > _ENOUGH_TO_MEASURE
        return cost * self.elapsed / self._cost_done if is_measured else cost

    def advance(self, runs: int, cost: float) -> None:
        if not self._runs_done:
            # The first batch pays for the imports, which say nothing of the rest.
            self._started = time.monotonic()
            self._cost -= cost
        else:
            self._cost_done += cost
        self._runs_done += runs
        if self.elapsed < _QUIET_SECONDS or self._runs_done == self._runs:
            return
        left = self.seconds_for(self._cost - self._cost_done)
        text = f"{self._runs_done:,} of {self._runs:,} runs, about {left:.0f} s left"
        if sys.stderr.isatty():
            self._bar = self._bar or self._start_bar()
            self._bar.update(0, description=text, completed=self._cost_done, total=self._cost)
        elif time.monotonic() - self._last_line > _LINE_SECONDS:
            print(text, file=sys.stderr, flush=True)
            self._last_line = time.monotonic()

    def _start_bar(self) -> Any:
        from rich import console, progress

        columns = progress.BarColumn(), progress.TextColumn("{task.description}")
        bar = progress.Progress(*columns, console=console.Console(stderr=True), transient=True)
        bar.add_task("")
        bar.start()
        return bar

    def close(self) -> None:
        if self._bar:
            self._bar.stop()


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
