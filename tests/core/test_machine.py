import errno
import fcntl
from pathlib import Path

import pytest

from searchlab.core.machine import machine_share
from searchlab.core.shell import command_line


@pytest.mark.parametrize(
    ("listing", "file"),
    [("0::/pod/box", "pod/memory.max"), ("5:cpu:/\n4:memory:/box", "memory/memory.limit_in_bytes")],
)
def test_a_containers_memory_limit_is_heeded(tmp_path, listing, file):
    texts = {"proc/self/cgroup": listing, "sys/fs/cgroup/memory.max": "max"}
    for name, text in (texts | {f"sys/fs/cgroup/{file}": f"{1024 << 20}\n"}).items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)
    assert machine_share(tmp_path) == 480 << 20


def test_a_file_system_with_no_locks_gets_a_notice(cli, monkeypatch):
    def refuse(*arguments):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr(fcntl, "flock", refuse)
    done = cli("compare", "easy1", "--strategies", "dfs", "--engine", "python")
    assert done.status == 0 and "no locks" in done.errors[0]


def test_cmd_gets_double_quotes(monkeypatch):
    monkeypatch.setattr("sys.platform", "win32")
    words = ["results\\a", "my runs\\", "a&b", "dfs,mrv", "5%"]
    assert command_line(words) == 'results\\a "my runs\\\\" "a&b" "dfs,mrv" "5"^%""'
