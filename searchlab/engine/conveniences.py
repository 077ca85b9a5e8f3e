"""Everyday Python that Numba lacks, so that users' parts compile as they are naturally written."""

from typing import Any

from numba import _helperlib
from numba.core import types
from numba.core.typing import builtins
from numba.extending import overload, overload_method

from searchlab.engine.intrinsics import MEMBERS, count


def _define_best(builtin: Any, sign: int) -> None:
    @overload(builtin)
    def best_by_key(items, key):  # type: ignore[no-untyped-def]
        def best(items, key):  # type: ignore[no-untyped-def]
            listed = [item for item in items]  # noqa: C416  Numba's list() takes fewer types.
            if len(listed) == 0:
                raise ValueError("min() or max() of an empty sequence")
            chosen, rank = listed[0], key(listed[0])
            for item in listed[1:]:
                other = key(item)
                if other < rank if sign < 0 else other > rank:
                    chosen, rank = item, other
            return chosen

        if isinstance(items, types.IterableType) and isinstance(key, types.Callable):
            return best


def _define_quantifier(builtin: Any, deciding: bool) -> None:
    @overload(builtin)
    def quantify(items):  # type: ignore[no-untyped-def]
        def decide(items):  # type: ignore[no-untyped-def]
            for item in items:
                if bool(item) == deciding:
                    return deciding
            return not deciding

        if isinstance(items, types.List):
            return decide


def _pass_on_keywords(template: Any) -> None:
    """An older Numba's own min and max fail on `key=` before ours are tried."""
    generic = template.generic
    template.generic = lambda self, args, kws: None if kws else generic(self, args, kws)


if hasattr(builtins, "MinMaxBase"):
    _pass_on_keywords(builtins.MinMaxBase)
_define_best(min, -1)
_define_best(max, 1)
_define_quantifier(any, True)
_define_quantifier(all, False)


@overload(sum)
def _sum(numbers):  # type: ignore[no-untyped-def]
    if numbers == MEMBERS:
        return lambda numbers: sum([number for number in numbers])  # noqa: C416


@overload_method(types.Integer, "bit_count")
def _bit_count(number):  # type: ignore[no-untyped-def]
    return lambda number: count(abs(number))


def seed_compiled_code(seed: int) -> None:
    """Compiled code has its own copies of the generators behind `random` and `numpy.random`."""
    for state in (_helperlib.rnd_get_py_state_ptr(), _helperlib.rnd_get_np_state_ptr()):
        _helperlib.rnd_seed(state, seed)
