"""Our own helper processes, workers and watchdogs: starting one, and sending it a message."""

import pickle
import subprocess
import sys
from pathlib import Path
from typing import IO, Any

APART: dict[str, Any] = {
    "start_new_session": True,
    "creationflags": getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
}
"""For `Popen`: a process group of its own, which holds its orphans too and gets no Ctrl-C."""


def start_server(module: str, **options: Any) -> "subprocess.Popen[bytes]":
    """Runs the module's `serve`, with a pipe each way."""
    # Not multiprocessing: it would import the user's main script again, or fork their threads.
    # The folder goes last on the path, so that it cannot shadow the standard library.
    folder, pipe = str(Path(__file__).parents[2]), subprocess.PIPE
    code = f"import sys; sys.path.append({folder!r}); from {module} import serve; serve()"
    words = [sys.executable, "-P", "-c", code]
    return subprocess.Popen(words, stdin=pipe, stdout=pipe, **APART, **options)


def send(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()
