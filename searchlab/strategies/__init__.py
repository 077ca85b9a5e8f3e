"""Only for pickles of traces from release 1.0.0."""
