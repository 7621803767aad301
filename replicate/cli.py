"""The command line. Heavy libraries load only once the config has proved sound."""

import argparse
import gc
import io
import os
import shlex
import sys
import textwrap
from dataclasses import replace
from pathlib import Path
from typing import NoReturn

import yaml

from replicate.compose import compose_jobs
from replicate.config.library import Library
from replicate.config.settings import LOCAL_KEYS, Config, make_config
from replicate.errors import ReplicateError
from replicate.names import file_name
from replicate.plan import make_plan

_EXAMPLES = """\
examples:
  python -m replicate experiment=table2
  python -m replicate experiment=hc/all clusterer.hc.n_neighbors=10
  python -m replicate datasets=[my.csv,iris] methods=[mymodule.my_init,crcc] n_clusters=3
"""


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "python -m replicate",
        description="Replicate clustering papers, and compare methods on any data.",
        add_help=False,
    )
    add = parser.add_argument
    add("overrides", nargs="*", metavar="key=value", help="Hydra overrides")
    add("-h", "--help", action="store_true", help="show this, with every name")
    add("-m", "--multirun", action="store_true", help="run each combination of key=a,b in turn")
    add("-c", "--cfg", choices=["job"], help="show the resolved config instead of running")
    add("--resolve", action="store_true", help=argparse.SUPPRESS)  # values always are resolved
    add("-cd", "--config-dir", action="append", default=[], metavar="DIR", help="your own YAML")
    add("--fill-mirror", metavar="DIR", help="copy the catalogue's data, or datasets=[…], there")
    return parser


def _help(library: Library) -> str:
    sections = {
        "keys": [*library.defaults, "initializer.<name>.<p>", "clusterer.<name>.<p>"],
        "experiments": sorted(library.paths["experiment"], key=lambda name: ("/" in name, name)),
        "methods (initializers, followed by Lloyd)": library.paths["initializer"],
        "methods (clusterers)": library.paths["clusterer"],
        "metrics": library.paths["metric"],
        "data sets (or uci:<id>, or a file)": [n for n in library.catalogue if "uci:" not in n],
    }
    return "\n".join(
        [_parser().format_help(), _EXAMPLES]
        + [
            f"{title}:\n{textwrap.indent(textwrap.fill(', '.join(names), 78), '  ')}\n"
            for title, names in sections.items()
        ]
    )


def _configs(arguments: argparse.Namespace, library: Library) -> list[Config]:
    configs = []
    folders = [word for folder in arguments.config_dir for word in ("--config-dir", folder)]
    for given, lines, swept in compose_jobs(library, arguments.overrides, arguments.multirun):
        shown = [line for line in lines if line.partition("=")[0] not in LOCAL_KEYS]
        config = make_config(
            library, given, shlex.join(["python", "-m", "replicate", *folders, *shown])
        )
        configs.append(
            replace(config, output=config.output / file_name(swept)) if swept else config
        )
    return configs


def _run(arguments: argparse.Namespace) -> int:
    library = Library([Path(folder).expanduser() for folder in arguments.config_dir])
    if arguments.help:
        print(_help(library))
        return 0
    configs = _configs(arguments, library)
    if arguments.fill_mirror:
        from replicate.config.datasets import data_spec
        from replicate.config.reading import Reading
        from replicate.config.values import as_list
        from replicate.data.mirror import fill_mirror

        names = as_list(configs[0].overrides.get("datasets", list(library.catalogue)))
        specs = [data_spec(library.catalogue, name, name, "none", Reading()) for name in names]
        return fill_mirror(specs, configs[0].sources, Path(arguments.fill_mirror))
    plans = [make_plan(config) for config in configs]
    if arguments.cfg:
        print(yaml.safe_dump_all([plan.resolved() for plan in plans], sort_keys=False), end="")
        return 0

    from replicate.pipeline import carry_out
    from replicate.report.terminal import show

    status = 0
    for plan in plans:
        result = carry_out(plan)
        show(result)
        for problem in result.problems:
            print(f"error: {problem}", file=sys.stderr)
            status = 1
    return status


def console() -> NoReturn:
    """`main` for a process of its own, where collecting garbage would add a second."""
    gc.set_threshold(200_000)
    try:
        main()
    finally:
        gc.freeze()


def main() -> NoReturn:
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        sys.exit(_run(_parser().parse_intermixed_args()))
    except ReplicateError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        print("\nStopped. Finished runs are kept; the same command does the rest.", file=sys.stderr)
        os._exit(130)  # a normal exit would wait for the fit that is under way
