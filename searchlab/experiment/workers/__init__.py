"""Makes runs in other processes, so that one that hangs or crashes costs only itself."""
