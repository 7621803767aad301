"""The Python entry point."""

from functools import partial
from os import PathLike
from typing import TYPE_CHECKING, Any

from replicate.errors import ReplicateError

if TYPE_CHECKING:
    from replicate.result import Result


def run(
    experiment: str | None = None,
    *,
    config_dir: str | PathLike[str] | list[str] | None = None,
    **overrides: Any,
) -> "Result":
    """Run an experiment, write its output folder, and return its results.

    The keywords are the command line's keys. Beside names, `datasets` takes arrays, DataFrames
    and `(X, y)` pairs, `methods` takes initializer functions and clusterers, and `metrics` takes
    functions. A dict names them. Parameters go in as `clusterer={"hc": {"n_neighbors": 10}}`.

    Bad input raises `ReplicateError`. Failed runs do not: `result.problems` lists them. With
    `strict=True`, any problem raises once the files are written.
    """
    try:
        return _run({"experiment": experiment, **overrides}, config_dir)
    except ReplicateError as error:
        # IPython shows these lines in place of a traceback.
        vars(error)["_render_traceback_"] = partial(list, [f"ReplicateError: {error}"])
        raise


def _run(keys: dict[str, Any], config_dir: str | PathLike[str] | list[str] | None) -> "Result":
    from replicate.app.plan import Planner
    from replicate.config.command import from_python
    from replicate.config.compose import Composer
    from replicate.config.source import library_in

    library_in.cache_clear()
    command = from_python(keys, config_dir)
    composer = Composer(command)
    plan = Planner(composer).plan(composer.compose(command.overrides, 0), command.text)

    from replicate.runs.workers import head_start

    with head_start(plan.tables, plan.settings.workers):
        from replicate.app import audit_folder, pipeline
        from replicate.result import Result

        report = audit_folder.carry_out(plan) if plan.audit else pipeline.carry_out(plan)[0]
    result = Result(report)
    if plan.settings.strict and result.problems:
        raise ReplicateError(" ".join(result.problems))
    return result
