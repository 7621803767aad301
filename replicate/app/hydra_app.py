"""The Hydra application: what one job does, and what a sweep of jobs does."""

import math
import os
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

import hydra
from hydra._internal.core_plugins.basic_sweeper import BasicSweeper
from hydra.core.config_search_path import ConfigSearchPath
from hydra.core.hydra_config import HydraConfig
from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.plugins import Plugins
from hydra.plugins.search_path_plugin import SearchPathPlugin
from hydra.types import RunMode
from omegaconf import DictConfig, OmegaConf

from replicate.app.plan import Planner
from replicate.config.command import SELECTIONS, Command
from replicate.config.compose import Composer, add_to_search_path, explained
from replicate.config.source import PRIMARY, PROVIDER, Address, LibrarySource
from replicate.errors import ReplicateError, printable, refuse

if TYPE_CHECKING:
    from replicate.app.pipeline import Done
    from replicate.report.write import Report

MAX_JOBS = 10_000
_PROGRAM = "cluster-replicate"


class _SearchPath(SearchPathPlugin):
    address: ClassVar[Address]  # Hydra makes this plugin itself, with no arguments

    def manipulate_search_path(self, search_path: ConfigSearchPath) -> None:
        # Hydra has added this package, whose folders it would take for config groups.
        places = search_path.get_path()
        places[:] = [place for place in places if place.provider != "main"]
        add_to_search_path(search_path, self.address)


def _command(hydra_node: Any, overrides: Any) -> Command:
    """The command behind a config, in whichever process its job has landed."""
    source = next(each for each in hydra_node.runtime.config_sources if each.provider == PROVIDER)
    return Command(tuple(overrides), tuple(map(Path, Address.parse(source.path).folders)))


def _finish(report: "Report") -> None:
    from replicate.report.terminal import show

    show(report)
    _exit_on_problems(report)


def _exit_on_problems(report: "Report") -> None:
    for problem in report.contents.problems:
        print(f"error: {printable(problem)}", file=sys.stderr)
    if report.contents.problems:
        sys.exit(1)


def job(config: DictConfig) -> "Done | None":
    """Hydra's task function."""
    hydra_node = HydraConfig.get()
    try:
        return _run_job(config, hydra_node)
    except ReplicateError as error:
        if hydra_node.mode is RunMode.MULTIRUN:
            raise  # Hydra then says which job it was
        refuse(error)


def _run_job(config: DictConfig, hydra_node: Any) -> "Done | None":
    command = _command(hydra_node, OmegaConf.to_container(hydra_node.overrides.task))
    composer = Composer(command, config)
    with explained(command):
        composed = composer.resolved(config, command.overrides)
    plan = Planner(composer).plan(composed, command.text)
    of_multirun = composed.values.get("multirun")  # which our sweeper adds, with the job's folder
    is_alone = hydra_node.mode is not RunMode.MULTIRUN
    if not of_multirun and not is_alone:  # under another sweeper
        folder = plan.settings.output / str(hydra_node.job.num)
        plan = replace(plan, settings=replace(plan.settings, output=folder))
    elif is_alone and hydra_node.run.dir != "." and "output" not in composed.overridden:
        folder = Path(hydra_node.runtime.output_dir)
        plan = replace(plan, settings=replace(plan.settings, output=folder))

    if plan.audit:
        from replicate.app import audit_folder
        from replicate.report.audit.terminal import show_audit

        show_audit(audited := audit_folder.carry_out(plan))
        _exit_on_problems(audited)
        return None

    from replicate.runs.workers import head_start

    with head_start(plan.tables, plan.settings.workers):
        from replicate.app.pipeline import carry_out

        report, done = carry_out(plan, of_multirun["cells"] if of_multirun else 0)
    if is_alone:
        _finish(report)
    return done


def _overrides_by_job(arguments: Sequence[str], loader: Any) -> list[list[str]]:
    overrides = OverridesParser.create(config_loader=loader).parse_overrides(list(arguments))
    counts = []
    for override in (each for each in overrides if each.is_discrete_sweep()):
        values = zip(override.sweep_string_iterator(), range(MAX_JOBS + 1), strict=False)
        counts.append(sum(1 for _ in values))
        if counts[-1] == 0:
            groups = ", ".join(("experiment", *SELECTIONS))
            raise ReplicateError(
                f"'{override.input_line}' gives no value. Check it; glob sweeps a config group: "
                f"{groups}."
            )
    if math.prod(counts) > MAX_JOBS:
        raise ReplicateError(f"That is over {MAX_JOBS:,} jobs. Use lists, or a method's grid.")
    # Hydra's sweeper would spell ~key as ~key=null, which it then refuses.
    removals = [str(each.input_line) for each in overrides if each.is_delete()]
    (jobs,) = BasicSweeper.split_arguments([o for o in overrides if not o.is_delete()], None)
    return [[*each, *removals] for each in jobs]


def sweep(sweeper: Any, arguments: list[str]) -> None:
    """What our sweeper does with a multirun's overrides."""
    config, launcher = sweeper.config, sweeper.launcher
    in_config = [f"{key}={values}" for key, values in sweeper.params.items()]
    arguments = [*in_config, *arguments]
    by_job = _overrides_by_job(arguments, sweeper.hydra_context.config_loader)
    command = _command(config.hydra, arguments)
    folders: Any = OmegaConf.to_container(config.hydra.sweep)
    root = None if folders["dir"] == "${output}" else Path(config.hydra.sweep.dir)

    from replicate.app.multirun import plan_jobs, run_jobs

    def launch(jobs: list[list[str]]) -> list["Done"]:
        print(f"Launching {len(jobs)} jobs.", file=sys.stderr)
        return [each.return_value for each in launcher.launch(jobs, initial_job_idx=0)]

    jobs = plan_jobs(Composer(command, config), by_job, root)
    shown = command.text.replace("replicate ", "replicate -m ", 1)
    is_local = config.hydra.launcher._target_.endswith(".BasicLauncher")
    _finish(run_jobs(jobs, shown, None if is_local else launch))


def run_hydra(command: Command, flags: Sequence[str], overrides: Sequence[str]) -> None:
    """Hand over to Hydra's own entry point."""
    _SearchPath.address = Address.of(command)
    for plugin in LibrarySource, _SearchPath:
        Plugins.instance().register(plugin)
    options: Any = {"version_base": "1.3"} if hydra.__version__.startswith("1.3") else {}
    arguments, wants_tracebacks = sys.argv, "HYDRA_FULL_ERROR" in os.environ
    sys.argv = [_PROGRAM, *overrides, *flags]
    os.environ["HYDRA_FULL_ERROR"] = "1"  # so that errors reach us, and not Hydra's printer
    try:
        with explained(command):
            hydra.main(config_path=None, config_name=PRIMARY, **options)(job)()
    finally:
        sys.argv = arguments
        if not wants_tracebacks:
            del os.environ["HYDRA_FULL_ERROR"]


def show_each_job(command: Command, flags: Sequence[str]) -> None:
    """Hydra shows no config under -m, so it is asked for each job's in turn."""
    with explained(command):
        by_job = _overrides_by_job(command.overrides, Composer(command).loader)
    for overrides in by_job:
        print("---")
        run_hydra(command, flags, overrides)
