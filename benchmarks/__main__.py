"""Time us beside the peers: `python -m benchmarks [--native] [section ...]`.

Prints Markdown tables. A processor with AVX-512 is held to AVX2, unless `--native` is given.
"""

import os
import platform
import sys
import warnings

from benchmarks.processor import choose_instructions

choose_instructions(native="--native" in sys.argv)

from benchmarks import automatic, commands, costs, density, kmeans, others, searches, verdicts  # noqa: E402

SECTIONS = {
    "lloyd": kmeans.lloyd,
    "seeding": kmeans.seeding,
    "refined": kmeans.refined,
    "quadratic": others.quadratic,
    "hc": others.hc,
    "density": density.density,
    "searches": searches.small,
    "searches_mid": searches.mid_sized,
    "searches_wide": searches.wide,
    "costs": costs.costs,
    "scaling": others.scaling,
    "auto": automatic.auto,
    "commands": commands.commands,
    "sweep": commands.sweep,
    "multirun": commands.multirun,
    "earlier": commands.earlier,
    "verdicts": verdicts.verdicts,
}

if __name__ == "__main__":
    wanted = [name for name in sys.argv[1:] if name != "--native"]
    if unknown := set(wanted) - set(SECTIONS):
        sys.exit(f"There is no section {min(unknown)}. Choose from {', '.join(SECTIONS)}.")
    warnings.simplefilter("ignore")
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for name in wanted or SECTIONS:
        print(f"\n## {name}")
        SECTIONS[name]()
