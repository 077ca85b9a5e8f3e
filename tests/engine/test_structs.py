import os
from pathlib import Path

from searchlab.core.layout import Struct
from searchlab.engine import cache
from searchlab.engine.choice import COMPILED


def read(queue: Struct) -> int:
    return queue.size


def test_two_structs_of_one_name_keep_their_own_fields():
    sizes = []
    for module, fields in (("one", {"size": 1, "head": 2}), ("other", {"head": 3, "size": 4})):
        body = {"__annotations__": dict.fromkeys(fields, int), "__module__": module}
        plain = type("Queue", (Struct,), body)()
        vars(plain).update(fields)
        arguments = (COMPILED.struct(plain),)  # Code that is not built in takes them as one tuple.
        sizes.append(COMPILED.function(read, queue=type(plain))(arguments))
    assert sizes == [1, 4]


def test_the_cache_notices_an_edit_in_a_new_folder(monkeypatch):
    Path("package/new").mkdir(parents=True)
    monkeypatch.setattr(cache, "__file__", os.path.abspath("package/engine/cache.py"))
    fingerprints = set()
    for text in ("x = 1", "x = 2"):
        Path("package/new/search.py").write_text(text)
        fingerprints.add(cache._package_fingerprint.__wrapped__())
    assert len(fingerprints) == 2
