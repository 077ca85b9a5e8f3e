"""Statistics, tables, charts and pages, from stored runs."""

import os
import sys
from contextlib import suppress

# matplotlib refuses to load if MPLBACKEND is unknown, though these charts need no backend.
if "matplotlib" not in sys.modules and (_backend := os.environ.pop("MPLBACKEND", None)):
    try:
        import matplotlib
    finally:
        os.environ["MPLBACKEND"] = _backend
    with suppress(ValueError):
        matplotlib.rcParams["backend"] = _backend
