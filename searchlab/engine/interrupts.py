"""Keeps Ctrl-C from being lost while compiling."""

import _thread
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

_RETRY_SECONDS = 0.05


@contextmanager
def keeping_interrupts() -> Iterator[None]:
    """LLVM calls back into Python, where an exception is dropped, or turned into another."""
    is_main = threading.current_thread() is threading.main_thread()
    if not is_main or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    interrupted, ended, hook = threading.Event(), threading.Event(), sys.unraisablehook

    def insist() -> None:
        while not ended.wait(_RETRY_SECONDS):
            _thread.interrupt_main()

    def on_signal(*_: object) -> None:
        if not interrupted.is_set():
            interrupted.set()
            threading.Thread(target=insist, daemon=True).start()
        if not ended.is_set():
            raise KeyboardInterrupt

    def on_dropped(dropped: Any) -> None:
        if not interrupted.is_set():
            hook(dropped)

    signal.signal(signal.SIGINT, on_signal)
    sys.unraisablehook = on_dropped
    try:
        yield
    finally:
        ended.set()
        sys.unraisablehook = hook
        signal.signal(signal.SIGINT, signal.default_int_handler)
        if interrupted.is_set():
            raise KeyboardInterrupt
