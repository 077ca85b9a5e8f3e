"""The parts that strategies are made of. Importing a module registers its parts."""

from searchlab.heuristics import cells, estimates, singles, techniques, values

__all__ = ["cells", "estimates", "singles", "techniques", "values"]
