"""The search orders, written naively from their definitions, as an oracle for the counters."""

from collections import Counter

from support import candidates, peers_of


def search(grid, order, parts):
    tally = Counter()
    solution = (
        _depth_first(grid, parts, tally, 1)
        if order == "dfs"
        else _frontier(grid, order, parts, tally)
    )
    return solution, (tally["steps"], tally["guesses"], tally["backtracks"], tally["peak"])


def _blanks(grid, cells=None):
    return [cell for cell in cells or range(len(grid)) if not grid[cell]]


def _children(grid, parts, tally):
    peers = peers_of(len(grid))
    cell = _blanks(grid)[0]
    if "mrv" in parts:
        cell = min(_blanks(grid), key=lambda blank: len(candidates(grid, blank)))
    if "degree" in parts:
        cell = min(
            _blanks(grid), key=lambda b: (len(candidates(grid, b)), -len(_blanks(grid, peers[b])))
        )
    values = candidates(grid, cell)
    around = [candidates(grid, peer) for peer in _blanks(grid, peers[cell])]
    if "lookahead" in parts:
        values = [value for value in values if [value] not in around]
    if "lcv" in parts:
        values.sort(key=lambda value: sum(value in options for options in around))
    if "descending" in parts:
        values.reverse()
    tally["backtracks"] += not values
    for value in values:
        tally.update(steps=1, guesses=len(values) > 1)
        yield [*grid[:cell], value, *grid[cell + 1 :]]


def _depth_first(grid, parts, tally, depth):
    if all(grid):
        return grid
    tally["peak"] = max(tally["peak"], depth)
    for child in _children(grid, parts, tally):
        if solution := _depth_first(child, parts, tally, depth + 1):
            return solution
    return None


def _frontier(grid, order, parts, tally):
    waiting = []

    def push(node):
        counts = [len(candidates(node, cell)) for cell in _blanks(node)]
        if order == "astar" and 0 in counts:
            tally["backtracks"] += 1
            return
        rank = (len(counts), sum(counts)) if order == "astar" else ()
        waiting.append((rank, tally["steps"], node))
        tally["peak"] = max(tally["peak"], len(waiting))

    push(grid)
    while waiting:
        node = waiting.pop(waiting.index(min(waiting)))[-1]
        if all(node):
            return node
        for child in _children(node, parts, tally):
            push(child)
    return None
