"""Python's own functions, for translated code. They are translated in turn, with their caller."""

import builtins
import itertools
import math
import sys
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from searchlab.engine.translation.primitives import (
    as_float,
    as_whole,
    at,
    fault,
    from_c,
    frozen,
    listed,
    made,
    parts_of,
    refuse,
    truncated,
)

Function = TypeVar("Function", bound=Callable[..., Any])

TWINS: dict[object, Callable[..., Any]] = {}
_SUM_IS_COMPENSATED = sys.version_info >= (3, 12)
_NO_DEFAULT: Any = ...


def _twin_of(*originals: object) -> Callable[[Function], Function]:
    def register(twin: Function) -> Function:
        TWINS.update(dict.fromkeys(originals, twin))
        return twin

    return register


@_twin_of(len)
def _len(items: Any) -> Any:
    return items.__len__()


@_twin_of(bool)
def _bool(value: Any = False) -> bool:
    return not not value  # noqa: SIM208


@_twin_of(int, math.trunc)
def _int(number: Any) -> Any:
    if not isinstance(number, str):
        return truncated(number)
    total = 0
    for code in frozen(number) if number else (0,):
        if not 48 <= code <= 57:
            fault("int() of text compiles only for digits")
        total = 10 * total + code - 48
    return total


@_twin_of(float)
def _float(number: Any) -> Any:
    return as_float(number)


@_twin_of(ord)
def _ord(letter: Any) -> Any:
    (code,) = frozen(letter)
    return code


@_twin_of(abs)
def _abs(number: Any) -> Any:
    opposite = 0 - number  # First, so that no branch is left for the processor to guess.
    return opposite if number <= 0 else number


@_twin_of(divmod)
def _divmod(number: Any, divisor: Any) -> Any:
    return number // divisor, number % divisor


def mod(number: Any, divisor: Any) -> Any:
    """For floats, as are the next two."""
    if divisor == 0:
        raise ZeroDivisionError
    rest = from_c("fmod", number, divisor)
    return rest + divisor if rest and (rest < 0) != (divisor < 0) else rest


def floordiv(number: Any, divisor: Any) -> Any:
    return from_c("rint", (number - number % divisor) / divisor)


@_twin_of(builtins.pow)
def pow(base: Any, exponent: Any) -> Any:
    if not (isinstance(base, int) and isinstance(exponent, int)):
        return _real(from_c("pow", base, exponent))
    if exponent < 0:
        fault("a whole number has a negative power: make it a float first")
    power = 1
    while exponent > 0:
        power, exponent = power * (base if exponent & 1 else 1), exponent >> 1
        base = base * base if exponent else base
    return power


def _real(number: float) -> Any:
    return number if abs(number) < math.inf else fault("the result is not a finite real number")


@_twin_of(math.sqrt)
def _sqrt(number: Any) -> Any:
    return _real(from_c("sqrt", number))


def _unary(name: str, function: object) -> None:
    @_twin_of(function)
    def call(number: Any) -> Any:
        return _real(from_c(name, number))


for _name in ("sin", "cos", "tan", "asin", "acos", "atan", "exp", "log", "log2", "fabs"):
    _unary(_name, getattr(math, _name))


@_twin_of(math.atan2)
def _atan2(y: Any, x: Any) -> Any:
    return from_c("atan2", y, x)


@_twin_of(math.radians)
def _radians(degrees: Any) -> Any:
    return degrees * (math.pi / 180)


@_twin_of(math.hypot)
def _hypot(*sides: Any) -> Any:
    """Rounded once, as Python's is: the error of each square and sum is carried along."""
    total = error = 0.0
    for side in sides:
        square = as_float(side) * side
        larger, smaller = max(total, square), min(total, square)
        total = larger + smaller
        error += from_c("fma", side, side, -square) + (larger - total + smaller)
    root = _sqrt(total)
    return root and root + (from_c("fma", -root, root, total) + error) / (2 * root)


@_twin_of(math.dist)
def _dist(first: Any, second: Any) -> Any:
    if len(first) != 2 or len(second) != 2:
        fault("math.dist compiles for two dimensions: use math.hypot")
    return _hypot(as_float(first[0]) - second[0], as_float(first[1]) - second[1])


@_twin_of(math.floor)
def _floor(number: Any) -> Any:
    return int(number) - (int(number) > number)


@_twin_of(math.ceil)
def _ceil(number: Any) -> Any:
    return int(number) + (int(number) < number)


@_twin_of(round)
def _round(number: Any) -> Any:
    return int(from_c("rint", number))


@_twin_of(math.gcd)
def _gcd(first: Any, second: Any) -> Any:
    while second:
        first, second = second, as_whole(first) % as_whole(second)
    return abs(first)


@_twin_of(bin)
def _bin(number: Any) -> Any:
    return made("binary", as_whole(number))


@_twin_of(math.isinf)
def _isinf(number: Any) -> Any:
    return abs(number) == math.inf


@_twin_of(range)
def _range(start: Any, stop: Any = None, step: Any = 1) -> Any:
    first, last = (0, start) if stop is None else (start, stop)
    if step == 0:
        raise ValueError
    if as_whole(last) - as_whole(first) > 1 << 32:
        fault("this range is too long for a loop that cannot be interrupted")
    return made("range", as_whole(first), as_whole(last), as_whole(step))


@_twin_of(list)
def _list(items: Any = ()) -> Any:
    if isinstance(items, (tuple, list)):
        return listed(items)
    found = listed(())
    for item in items:
        found.append(item)
    return found


@_twin_of(tuple)
def _tuple(items: Any = ()) -> Any:
    return frozen(items if isinstance(items, (tuple, list)) else list(items))


@_twin_of(set, frozenset)
def _set(items: Any = ()) -> Any:
    found = made("set", [], None, None)
    for item in _in_any_order(items):
        found.add(item)
    return found


@_twin_of(dict)
def _dict(pairs: Any = ()) -> Any:
    found = made("dict", [], [], None)
    for key, value in pairs.items() if isinstance(pairs, dict) else pairs:
        found[key] = value
    return found


def _in_any_order(items: Any) -> Any:
    return parts_of(items)[0] if isinstance(items, set) else items


@_twin_of(sorted)
def _sorted(items: Any, key: Any = None, reverse: bool = False) -> Any:
    found = list(_in_any_order(items) if key is None else items)
    found.sort(key=key, reverse=reverse)
    return found


@_twin_of(reversed)
def _reversed(items: Any) -> Iterator[Any]:
    ordered = list(items) if isinstance(items, dict) else items
    for place in range(len(ordered) - 1, -1, -1):
        yield ordered[place]


@_twin_of(enumerate)
def _enumerate(items: Any, start: int = 0) -> Iterator[Any]:
    for item in items:
        yield start, item
        start += 1


def _indexable(items: Any) -> Any:
    return items if isinstance(items, (list, str)) else tuple(items)


@_twin_of(zip)
def _zip(first: Any, second: Any, third: Any = None, *, strict: bool = False) -> Iterator[Any]:
    others = _indexable(second) if third is None else tuple(zip(second, third, strict=strict))
    place = 0
    for item in first:
        if place >= len(others):
            place = -1
            break
        other = at(others, place)
        yield (item, other) if third is None else (item, other[0], other[1])
        place += 1
    if strict and place != len(others):
        raise ValueError


@_twin_of(map)
def _map(function: Any, items: Any, others: Any = None) -> Any:
    if others is None:
        return (function(item) for item in items)
    return (function(item, other) for item, other in zip(items, others))  # noqa: B905


@_twin_of(filter)
def _filter(test: Any, items: Any) -> Any:
    return (item for item in items if (item if test is None else test(item)))


@_twin_of(next)
def _next(items: Any, default: Any = _NO_DEFAULT) -> Any:
    for item in items:
        return item
    if default is _NO_DEFAULT:
        raise StopIteration
    return default


@_twin_of(any)
def _any(items: Any) -> bool:
    for item in _in_any_order(items):
        if item:
            return True
    return False


@_twin_of(all)
def _all(items: Any) -> bool:
    return not any(not item for item in _in_any_order(items))


@_twin_of(sum)
def _sum(items: Any, start: Any = 0) -> Any:
    total, error = start, 0
    for item in items:
        before, total = total, total + item
        if _SUM_IS_COMPENSATED and not isinstance(total, (int, tuple, list)):
            is_larger = abs(before) >= abs(item)
            error += before - total + item if is_larger else item - total + before
    if isinstance(error, int):
        return total
    return total + error if abs(error) < math.inf else total


def _best(sign: int, given: Any, key: Any, default: Any) -> Any:
    if len(given) == 2 and key is None:
        first, second = given
        return second if (second < first if sign < 0 else second > first) else first
    items = given[0] if len(given) == 1 else given
    is_first, best, best_rank = True, None, None
    for item in _in_any_order(items) if key is None else items:
        rank = item if key is None else key(item)
        if is_first or (rank < best_rank if sign < 0 else rank > best_rank):
            is_first, best, best_rank = False, (item,), rank
    if best is not None:
        return best[0]
    if default is _NO_DEFAULT:
        raise ValueError
    return default


@_twin_of(min)
def _min(*given: Any, key: Any = None, default: Any = _NO_DEFAULT) -> Any:
    return _best(-1, given, key, default)


@_twin_of(max)
def _max(*given: Any, key: Any = None, default: Any = _NO_DEFAULT) -> Any:
    return _best(1, given, key, default)


@_twin_of(itertools.pairwise)
def _pairwise(items: Any) -> Any:
    kept = tuple(items)
    return zip(kept, kept[1:])  # noqa: B905, RUF007


@_twin_of(itertools.product)
def _product(*given: Any, repeat: int = 1) -> Any:
    if len(given) * repeat != 2:
        refuse("product compiles for pairs: write nested loops")
    first, second = tuple(given[0]), tuple(given[-1])
    return ((a, b) for a in first for b in second)


@_twin_of(itertools.permutations)
def _permutations(items: Any, size: Any = None) -> Any:
    if size != 2:
        refuse("permutations compiles for pairs: write nested loops")
    kept = tuple(items)
    return ((a, b) for i, a in enumerate(kept) for j, b in enumerate(kept) if i != j)


@_twin_of(itertools.combinations)
def _combinations(items: Any, size: Any) -> Any:
    if size != 2:
        refuse("combinations compiles for pairs: write nested loops")
    kept = tuple(items)
    return ((a, b) for i, a in enumerate(kept) for b in kept[i + 1 :])
