"""End a process that runs the user's code, and all that it starts, when its parent is gone."""

import os
import signal
import sys
from contextlib import suppress
from multiprocessing.connection import Connection
from threading import Thread
from typing import Any


def end_with_parent(lifeline: Connection) -> None:
    """The parent never writes to the lifeline, which so stirs only when the parent is gone."""
    if os.name == "posix":
        os.setsid()  # Ctrl-C is the parent's to handle, and what a method starts ends with us
    else:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "linux":
        import fcntl

        # SIGIO ends the group from outside, even while compiled code holds the interpreter lock.
        fcntl.fcntl(lifeline, fcntl.F_SETOWN, -os.getpid())
        fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)

    def watch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(1)

    Thread(target=watch, daemon=True).start()


def kill_with_children(process: Any) -> None:
    if os.name == "posix":
        for send in os.killpg, os.kill:  # it may not have its own group yet
            with suppress(ProcessLookupError, PermissionError):
                send(process.pid, signal.SIGKILL)
    else:
        process.terminate()
    process.join()
