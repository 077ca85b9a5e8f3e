"""Makes new problems from a seed."""
