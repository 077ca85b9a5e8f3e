#!/usr/bin/env python3
"""The same as `searchlab compare`. Where searchlab is not installed, scripts/run sets it up."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path

if __name__ == "__main__":
    scripts = Path(__file__).resolve().parent
    if not all(map(find_spec, ("scipy", "pandas", "filelock", "cloudpickle"))):
        os.execvp("sh", ["sh", str(scripts / "run"), "compare", *sys.argv[1:]])
    sys.path.insert(0, str(scripts.parent))
    from searchlab.cli.main import main

    main(["compare", *sys.argv[1:]])
