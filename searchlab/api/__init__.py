"""The public functions, which `searchlab` itself exports."""
