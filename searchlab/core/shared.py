"""Large data that many instances use, such as a map."""

import hashlib
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

Value = TypeVar("Value")


class Shared:
    """It never changes, and is sent to a worker once. What is `derived` from it is not sent."""

    __slots__ = ("__dict__", "_derived")
    _derived: dict[str, Any]

    digest: str
    """Of its contents."""

    def _seal(self, *contents: Any) -> None:
        hasher = hashlib.sha256()
        for part in contents:
            data = part.tobytes() if hasattr(part, "tobytes") else ascii(part).encode()
            hasher.update(b"%d:%b" % (len(data), data))
        self.digest, self._derived = hasher.hexdigest()[:16], {}

    def __getstate__(self) -> dict[str, Any]:
        return vars(self)

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__, self._derived = dict(state), {}


def derived(method: Callable[[Any], Value]) -> Callable[[Any], Value]:
    """For a method of a Shared whose answer is worked out once."""

    @wraps(method)
    def remembered(shared: Shared) -> Any:
        if method.__name__ not in shared._derived:
            shared._derived[method.__name__] = method(shared)
        return shared._derived[method.__name__]

    return remembered
