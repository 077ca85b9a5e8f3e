"""The searches. Each tests for the goal when it takes a node, and returns NONE if there is none."""
