"""The command line: parses options and prints, nothing else."""

# Each is imported only when it runs, so that solving starts quickly.
COMMANDS = {
    "compare": "compare",
    "report": "report",
    "replay": "replay",
    "count": "count",
    "generate": "generate",
    "audit": "audit",
    "list": "catalogue",
}
