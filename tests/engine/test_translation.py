"""Translated code gives what Python gives, or a fault where Python raises or outgrows a word."""

import math
from collections import Counter
from dataclasses import dataclass
from enum import Enum
from itertools import combinations, pairwise, product
from types import SimpleNamespace
from typing import NamedTuple

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

from searchlab.core.errors import CannotCompileError
from searchlab.engine.translation.packing import packed, unpacked
from searchlab.engine.translation.program import Subject
from searchlab.engine.translation.routine import Fault, Routine


def translated(function, state, **attributes):
    routine = Routine(Subject(function, SimpleNamespace(**attributes), ""), is_tuple=True)
    rows = range(routine.run(packed(state), 0))
    return [(unpacked(routine.states[row]), routine.numbers[row]) for row in rows]


def slices(p, s):
    yield s[p.i : p.j], 0
    yield s[p.i :] + s[: p.j], 0
    yield s[:: p.k or 1], 0
    yield s[p.i : p.j : p.k or -1], 0
    yield (*s[:2], p.i, *p.t), 0
    yield p.t * p.k, 0


def lookups(p, s):
    yield (len(s), s.count(p.i), p.j in s, s == p.t, s < p.t, s >= p.t, s != (1, 2), not s), 0
    try:
        yield (s[p.i], s.index(p.j), s.index(p.k, p.i)), 0
    except IndexError:
        yield (), 1
    except ValueError:
        yield (), 2
    first, *middle, last = s
    yield (last, first, *middle), 0


def reductions(p, s):
    yield (sum(s), min(s, default=9), max((x for x in s if x > p.i), default=p.j)), 0
    yield (any(s), all(x < p.k for x in s), next((i for i, x in enumerate(s, 1) if x), -1)), 0
    yield tuple(sorted(s, key=abs, reverse=p.k > 0)), 0
    yield tuple(a - b for a, b in zip(reversed(s), p.t, strict=False)), len(set(s) - {p.i})
    yield tuple(range(p.i, p.j, p.k or 1)), sum(abs(a - b) for a, b in pairwise(s))
    yield (sum(a > b for a, b in combinations(s, 2)), len(list(product(s, p.t)))), 0
    yield (min(s, key=lambda x: x % 3), max(p.i, p.j, p.k)), 0


def lists(p, s):
    def swap(items):
        items[0], items[-1] = items[-1], items[0]

    items = alias = list(s)
    for x in p.t:
        alias.append(x)
    items.insert(p.i, p.j)
    swap(alias)
    items[p.i : p.j] = reversed(items[: p.k])
    items += [p.k]
    yield tuple(alias[:32]), 0
    items.reverse()
    rows = [[0] * 2 for _ in range(2)]
    rows[p.i % 2][1] += items.pop(p.j)
    seen = {}
    for x in items:
        seen[x] = seen.get(x, 0) + 1
    yield tuple(rows[0] + rows[1] + list(seen.values())), 0
    items.remove(p.k)
    yield tuple(items[:32]), 0


def loops(p, s):
    best, total = None, 0
    for x in s:
        if x == p.i:
            continue
        while x > 1:
            x //= 2
            total += 0.5
            if x == p.j:
                break
        else:
            best = x if best is None or x < best else best
    least = min((x for x in s if x > 0), default=math.inf)
    if least != math.inf:
        yield (least, s[least - 1]), 0
    yield (-9 if best is None else best,), total


def numbers(p, s):
    a, b = p.big, p.i
    yield (a % 7, a // -3, ~a, a >> 3), abs(a * 0.1 % -0.7) + math.hypot(b, p.j)
    yield (round(b / 2), math.floor(b / 3), math.ceil(b / 3), a.bit_count()), abs(b / 3 // 0.2)
    yield (a + b, a * b, a << abs(b), b ** abs(p.k)), math.sqrt(abs(b)) ** 1.5
    yield (*divmod(a, b), a & b, a ^ b | 1), sum(abs(x) / 10 for x in s)


def tables(p, s):
    yield tuple(p.table.get((x, "a" * (x % 3)), -1) for x in s), p.grid[p.i % 2, p.j % 3]
    yield (p.word[p.i % 5] in "aeiou", p.word[p.i :] < "m", len(p.word[:: p.k or 1])), 0
    yield tuple(int(x) for x in p.grid[1][p.i :]), p.edges[p.k][1]


class Way(Enum):
    LEFT, RIGHT = (-1, 0), (1, 0)


class Spot(NamedTuple):
    x: int
    y: int


@dataclass(frozen=True)
class Toll:
    spot: Spot
    price: float


def records(p, s):
    def across(x, y):
        return x - y

    for way in Way:
        yield (way.value[0], way is Way.LEFT, p.turns[way] == Way.LEFT), len(way.name)
    yield tuple(toll.spot.y for toll in p.tolls), p.tolls[p.i % 2].price
    yield (
        (bin(p.big).count("1"), p.big.bit_length(), next(reversed(p.table))[0]),
        int("0421"[p.i :] or "7"),
    )
    yield (set(s) == set(p.t), len(set(s) | {1, 2}), p.word.startswith("ma"[: p.i])), 0
    yield (across(*s[:2]),), p.grid[tuple(x % 2 for x in s[:2])]


SMALL = st.integers(-6, 6)
TABLES = {
    "table": {(n, "a" * (n % 3)): n * n for n in range(-3, 9)},
    "grid": np.arange(6, dtype=np.uint8).reshape(2, 3),
    "turns": {Way.LEFT: Way.RIGHT, Way.RIGHT: Way.LEFT},
    "tolls": [Toll(Spot(0, 1), 2.5), Toll(Spot(3, 4), 1)],
    "word": "maple",
    "edges": [(1, 2), (2, 0.5), (3, 7)],
}


@pytest.mark.parametrize(
    "function", [slices, lookups, reductions, lists, loops, numbers, tables, records]
)
@settings(max_examples=100)
@given(
    state=st.lists(SMALL, max_size=32).map(tuple),
    other=st.lists(SMALL, min_size=1, max_size=5).map(tuple),
    small=st.tuples(SMALL, SMALL, SMALL),
    big=st.integers(-(2**62), 2**62) | SMALL,
)
def test_it_agrees_with_python(function, state, other, small, big):
    attributes = dict(zip("ijk", small, strict=True), t=other, big=big, **TABLES)
    try:
        expected = list(function(SimpleNamespace(**attributes), state))
    except (ArithmeticError, LookupError, TypeError, ValueError):
        expected = None
    if expected is None or not all(packed(child) for child, _ in expected):
        with pytest.raises(Fault):
            translated(function, state, **attributes)
    elif function is not numbers or abs(big) <= 2**53:
        assert translated(function, state, **attributes) == expected


@given(st.lists(st.integers(-130, 130) | st.integers(), max_size=34).map(tuple))
def test_a_state_is_packed_whole_or_not_at_all(state):
    def same(p, s):
        yield s, 0

    half = 1 << 256 // max(4, 1 << (len(state) - 1).bit_length()) - 1
    fits = len(state) <= 32 and all(-half <= item < half for item in state)
    assert bool(packed(state)) == fits
    assert not fits or translated(same, state) == [(state, 0)]


def wraps(p, s):
    yield s, p.cells[0] + p.cells[1]


def spins(p, s):
    while s:
        pass
    yield s, 0


@pytest.mark.parametrize("function", [wraps, spins])
def test_what_python_would_do_otherwise_is_a_fault(function):
    with pytest.raises(Fault):
        translated(function, (1,), cells=np.array([200, 100], np.uint8))


def prints(p, s):
    print(s)
    yield s, 0


def counts(p, s):
    p.calls += 1
    yield s, 0


def logs(p, s):
    p.log.append(1)
    yield s, 0


def reuses(p, s):
    doubled = (2 * x for x in s)
    yield s, sum(doubled) + sum(doubled)


def recurses(p, s):
    if s:
        yield from recurses(p, s[1:])


def loops_over_a_set(p, s):
    yield tuple(set(s)), 0


def reads_a_subclass(p, s):
    yield s, p.tally[5]


def tries(p, s):
    try:  # noqa: SIM105
        yield s, [Way(s), 1][1]
    except ValueError:
        pass


def reads_its_text(p, s):
    yield s, len(f"{s}")


@pytest.mark.parametrize(
    ("function", "line", "words"),
    [
        (prints, 1, "print() does not compile"),
        (counts, 1, "it sets p.calls"),
        (logs, 1, "change a copy"),
        (reuses, 2, "may be used twice"),
        (recurses, 2, "calls itself"),
        (loops_over_a_set, 1, "sorted()"),
        (reads_a_subclass, 1, "a Counter does not compile"),
        (tries, 2, "Way() does not compile"),
        (reads_its_text, 1, "only be an action"),
    ],
)
def test_a_refusal_names_the_line_and_the_cure(function, line, words):
    with pytest.raises(CannotCompileError) as refusal:
        translated(function, (1,), calls=0, log=[0], tally=Counter())
    place = f"test_translation.py:{function.__code__.co_firstlineno + line}: "
    assert str(refusal.value).startswith(place) and words in str(refusal.value)
