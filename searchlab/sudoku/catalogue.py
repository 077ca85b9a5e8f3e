"""Sudoku's names: those that work on any board, and its own."""

from searchlab.csp import catalogue as general
from searchlab.csp.part import Part, Role
from searchlab.running.catalogue import Recipe
from searchlab.sudoku.heuristics import rescanning, singles, techniques
from searchlab.sudoku.strategies import DLX, Anneal, Fast, Sat, SolutionCounter


class SudokuCatalogue(general.BoardCatalogue):
    default, hint = "propagate", "see `searchlab list`; path search needs --problem"

    def counter(self, limit: int) -> SolutionCounter:
        return SolutionCounter(limit)


CATALOGUE = SudokuCatalogue(
    *general.CATALOGUE.built_in.values(),
    DLX,
    Fast,
    Sat,
    Anneal,
    Recipe("prune-fill", "greedy+mrv+naked+hidden", "Taro Kuriyama's method, after Richard Bird"),
    Recipe("propagate", "mrv+naked+hidden", "Peter Norvig's method"),
    Recipe("logic", "mrv+naked+hidden+locked+subsets+fish", "Guess only when all techniques stall"),
    Part("rescan", Role.CELL, rescanning.rescan),
    Part("hidden", Role.INFERENCE, singles.hidden, cost=2),
    Part("locked", Role.INFERENCE, techniques.locked, cost=3, eliminates=True),
    Part("subsets", Role.INFERENCE, techniques.subsets, cost=4, eliminates=True),
    Part("fish", Role.INFERENCE, techniques.fish, cost=5, eliminates=True),
)
CATALOGUE.plugins = general.CATALOGUE.plugins  # Users' parts and strategies serve both.
