"""Time us beside the peers: `python -m benchmarks [section ...]`. Prints Markdown tables."""

import os
import platform
import sys
import warnings

from benchmarks import automatic, commands, kmeans, others, verdicts

SECTIONS = {
    "lloyd": kmeans.lloyd,
    "seeding": kmeans.seeding,
    "refined": kmeans.refined,
    "quadratic": others.quadratic,
    "hc": others.hc,
    "scaling": others.scaling,
    "auto": automatic.auto,
    "commands": commands.commands,
    "sweep": commands.sweep,
    "verdicts": verdicts.verdicts,
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(SECTIONS):
        sys.exit(f"There is no section {min(unknown)}. Choose from {', '.join(SECTIONS)}.")
    warnings.simplefilter("ignore")
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for name in sys.argv[1:] or SECTIONS:
        print(f"\n## {name}")
        SECTIONS[name]()
