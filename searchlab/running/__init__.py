"""One strategy on one instance: names, plug-ins, the clock."""
