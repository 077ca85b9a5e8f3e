"""The parts that work on any board."""
