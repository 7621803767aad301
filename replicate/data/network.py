"""Retries and time limits that all of a command's downloads share."""

import socket
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from threading import Thread
from typing import TypeVar
from urllib.parse import urlsplit

import requests

from replicate.errors import DataUnavailableError, one_line

T = TypeVar("T")

PATIENCE = 7.0  # seconds that failed attempts may cost a whole command
_PAUSES = (0.2, 0.5)


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error is not None:
        yield error
        error = error.__cause__ or error.__context__


def _answers(url: str, seconds: float) -> bool:
    """Whether a request ends in time, well or not. Socket timeouts miss slow name look-ups."""

    def ask() -> None:
        with suppress(requests.RequestException):
            requests.head(url, timeout=2 * seconds)

    probe = Thread(target=ask, daemon=True)
    probe.start()
    probe.join(seconds)
    return not probe.is_alive()


class Network:
    def __init__(self) -> None:
        self._left = PATIENCE
        self._trouble: dict[str, str | None] = {}  # per host that was tried

    def fetch(self, url: str, attempt: Callable[[float], T]) -> T:
        """Call `attempt(timeout)` until it works or trying again is pointless."""
        parts = urlsplit(url)
        host = parts.netloc
        if host not in self._trouble and self._left > 0:
            self._trouble[host] = None
            if not _answers(f"{parts.scheme}://{host}/", self._left):
                self._trouble[host], self._left = f"{host} does not answer", 0
        if self._trouble.get(host) or self._left <= 0:
            raise DataUnavailableError(self._trouble.get(host) or "the network keeps failing")
        for pause in *_PAUSES, None:
            started, before = time.monotonic(), socket.getdefaulttimeout()
            socket.setdefaulttimeout(self._left)  # ucimlrepo takes no timeout
            try:
                return attempt(self._left)
            except Exception as error:
                reason, worth_retrying, host_is_down = _diagnose(error, host)
            finally:
                socket.setdefaulttimeout(before)
            self._left -= time.monotonic() - started
            if pause is None or not worth_retrying or self._left <= pause:
                break
            time.sleep(pause)
            self._left -= pause
        if host_is_down:
            self._trouble[host] = reason
        raise DataUnavailableError(reason)


def _diagnose(error: Exception, host: str) -> tuple[str, bool, bool]:
    """The reason in words, whether a retry may help, and whether the whole host is affected."""
    causes = list(_causes(error))
    if isinstance(error, DataUnavailableError):
        return str(error), True, False
    if any("CERTIFICATE_VERIFY_FAILED" in str(cause) for cause in causes):
        return f"the certificate of {host} could not be verified", False, True
    if any(isinstance(cause, TimeoutError) for cause in causes):
        return f"{host} stopped answering", False, True
    for cause in causes:
        status = getattr(getattr(cause, "response", None), "status_code", None)
        if isinstance(status := status or getattr(cause, "code", None), int):
            return f"{host} answered with HTTP {status}", status >= 500 or status == 429, False
    root = causes[-1]
    if isinstance(root, OSError) and root.errno and not isinstance(root, ConnectionResetError):
        return f"{host} cannot be reached", True, True
    if type(error).__name__ == "DatasetNotFoundError" and len(causes) == 1:
        return f"UCI says: {one_line(error).partition(': ')[2]}", False, False
    if "hash of downloaded file" in str(error):
        return f"{host} sent a file with the wrong checksum", True, False
    return f"{host} sent a damaged or incomplete reply ({type(error).__name__})", True, False
