"""The Strategy interface, the search orders, their names, and running one on a puzzle."""
