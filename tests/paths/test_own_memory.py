"""States that are Python's objects have a tree and a queue of their own, which change no count."""

import gc
import weakref

import pytest
from hypothesis import given, strategies as st

import searchlab
from searchlab import paths
from searchlab.paths.frontier import PriorityQueue
from searchlab.paths.objects import BucketQueue

KEYS = st.tuples(st.sampled_from([0.0, 1.0, 1.5, 1e300]), st.sampled_from([-1.0, -0.0, 0.0]))


@given(st.lists(st.none() | KEYS, max_size=30), st.booleans())
def test_the_two_priority_queues_pop_alike(keys, newest_first):
    def popped(queue):
        queue.clear()
        queue.newest_first = newest_first
        for node, key in enumerate(keys + [None] * len(keys)):
            if key:
                queue.push(node, key)
            elif queue.size:
                yield newest_first or queue.peek(), queue.pop()

    assert list(popped(BucketQueue(1000))) == list(popped(PriorityQueue(1000)))


class Cycle:
    def __init__(self):
        self.itself = self


class Littering(paths.Problem):
    """Endless. Each move leaves a cycle, and takes 256 KiB in the eyes of the supervisor."""

    initial, goal = 0, -1

    def __init__(self):
        self.litter, self.taken = weakref.WeakSet(), 0

    def successors(self, state):
        self.litter.add(Cycle())
        self.taken = len(self.litter) << 18
        yield "on", state + 1, 1


def test_a_users_cycles_are_collected_before_they_fill_the_budget(monkeypatch, usual_collector):
    problem = Littering()
    monkeypatch.setattr("searchlab.running.supervisor.resident_bytes", lambda: problem.taken)
    monkeypatch.setattr("searchlab.running.supervisor._POLL_SECONDS", 0)
    assert searchlab.solve(problem, "bfs", max_memory=1000, max_steps=8000).status == "step_limit"


class Interrupted(paths.Problem):
    initial, goal = 0, 1

    def successors(self, state):
        raise KeyboardInterrupt


@pytest.mark.parametrize("was_on", [True, False])
def test_a_search_leaves_the_collector_as_it_found_it(was_on):
    (gc.enable if was_on else gc.disable)()
    try:
        with pytest.raises(KeyboardInterrupt):
            searchlab.solve(Interrupted(), "bfs", engine="python")
        assert gc.isenabled() == was_on
    finally:
        gc.enable()


def test_a_cost_of_nan_is_an_error_under_an_inherited_search():
    class Inheriting(paths.AStar):
        def search(self, problem):
            return super().search(problem)

    class Priceless(Interrupted):
        def successors(self, state):
            yield "on", 1, float("nan")

    assert "the cost of 'on' from 0 is NaN" in searchlab.solve(Priceless(), Inheriting()).reason
