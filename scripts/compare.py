#!/usr/bin/env python3
"""The same as `searchlab compare`."""

import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
    from searchlab.cli.main import main

    main(["compare", *sys.argv[1:]])
