"""End a command on Ctrl-C, whatever it is doing."""

import os
import signal
import sys
import time
from threading import Lock, Thread
from typing import NoReturn

_GRACE_SECONDS = 0.7  # for the main thread to notice by itself, and tidy up
_INTERRUPTED = 130
_only_once = Lock()


def stop() -> NoReturn:
    _only_once.acquire()
    print("\nStopped. Finished runs are kept; the same command does the rest.", file=sys.stderr)
    os._exit(_INTERRUPTED)  # a normal exit would wait for the fit that is under way


def end_on_interrupt() -> None:
    """Python raises KeyboardInterrupt only between its steps, and a compiled one can be long.

    The signal's number is written to a pipe at once, so another thread can act on it.
    """
    if os.name != "posix":
        return
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    signal.set_wakeup_fd(writer, warn_on_full_buffer=False)

    def watch() -> None:
        while os.read(reader, 1)[0] != signal.SIGINT:
            pass
        time.sleep(_GRACE_SECONDS)
        stop()

    Thread(target=watch, daemon=True).start()
