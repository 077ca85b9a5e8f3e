import os
import signal
import subprocess
import sys
from ctypes import CFUNCTYPE
from pathlib import Path
from time import sleep

import pytest
from support import COMMAND, NAMED, rows_of

import searchlab
from searchlab.engine.interrupts import keeping_interrupts

SOLUTION = NAMED["inkala"]["solution"]
# A whole search would take seconds longer to compile, each time.
ONE_FUNCTION = """
import logging
from searchlab.core.bits import bit
from searchlab.engine.choice import COMPILED

logging.basicConfig(level=logging.INFO)
print(COMPILED.function(bit)(3))
"""


def test_the_cache_is_checked_and_knows_numbas_settings():
    def start(command=(sys.executable, "-c", ONE_FUNCTION), cache="cache", **settings):
        environment = os.environ | {"XDG_CACHE_HOME": os.path.abspath(cache)} | settings
        return subprocess.Popen(command, env=environment, stdout=-1, stderr=-1, text=True)

    def compiles(process, answer="8"):
        out, errors = process.communicate()
        assert (process.returncode, out.strip()) == (0, answer)
        return "compiling" in errors

    assert all(map(compiles, [start(), start()]))  # Both at once.
    assert not compiles(start())
    (file,) = Path("cache").rglob("*.nbc")
    data = bytearray(file.read_bytes())
    data[len(data) // 2] ^= 1
    file.write_bytes(data)
    assert compiles(start())
    assert compiles(start(NUMBA_OPT="0"))
    Path("not-a-folder").touch()
    search = [*COMMAND, "dfs", "inkala", "--engine", "compiled"]
    assert compiles(start(search, cache="not-a-folder"), SOLUTION)


@pytest.mark.parametrize("lack", ["NUMBA_DISABLE_JIT", "not installed", "cannot be loaded"])
def test_without_numba_all_but_fast_runs_with_one_notice(lack):
    Path("numba.py").write_text("raise ImportError('NumPy is too new')")
    Path("sitecustomize.py").write_text("import sys; sys.modules['numba'] = None")
    Path("sitecustomize.py" if lack == "cannot be loaded" else "numba.py").unlink()
    setting = {lack: "1"} if lack.isupper() else {"PYTHONPATH": os.getcwd()}

    def run(arguments):
        command = [*COMMAND, *arguments.split()]
        environment = os.environ | setting | {"XDG_CACHE_HOME": os.path.abspath("cache")}
        done = subprocess.run(command, env=environment, capture_output=True, text=True)
        (notice,) = done.stderr.splitlines()
        assert lack in notice
        return done.returncode

    assert run("mrv size4 size6 --engine compiled --jobs 2 --csv o.csv") == 0
    assert {(row["engine"], row["status"]) for row in rows_of("o.csv")} == {("python", "solved")}
    assert run("astar romania --engine compiled") == 0
    assert run("generate --box 2x2 --engine compiled --seed 1") == 0
    assert run("fast easy1") == 2


def test_ctrl_c_inside_a_callback_from_c_is_not_lost():
    callback = CFUNCTYPE(None)(lambda: signal.raise_signal(signal.SIGINT))
    slept = []
    with pytest.raises(KeyboardInterrupt), keeping_interrupts():
        callback()
        slept.extend(sleep(0.01) for _ in range(6000))
    assert len(slept) < 6000
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    assert sys.unraisablehook.__module__ != keeping_interrupts.__module__


@pytest.mark.parametrize("order", ["ids", "idastar"])
def test_a_recursive_search_runs_from_the_cache(order):
    (romania,) = searchlab.paths.read("romania")
    cost = searchlab.solve(romania, order, engine="compiled").cost
    command = [*COMMAND, order, "romania", "--engine", "compiled"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert done.stdout.startswith(f"{cost}\t") and done.stderr == ""
