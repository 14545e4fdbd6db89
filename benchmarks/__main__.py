"""Run every benchmark, or those named: `python -m benchmarks maths server`."""

import importlib
import os
import platform
import sys

GROUPS = ("maths", "reading", "command", "server", "browser", "classroom")

print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
for group in sys.argv[1:] or GROUPS:
    if group not in GROUPS:
        sys.exit(f"choose among {', '.join(GROUPS)}")
    print(f"\n## {group}", flush=True)
    importlib.import_module(f"benchmarks.{group}").run()
