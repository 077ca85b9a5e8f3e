"""Statistics, tables, charts and pages, from stored runs."""
