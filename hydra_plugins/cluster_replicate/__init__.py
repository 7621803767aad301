"""Hydra takes a sweeper only from this namespace, and imports it in every application."""

from hydra._internal.core_plugins.basic_sweeper import BasicSweeper


class CombiningSweeper(BasicSweeper):
    """Hydra's basic sweeper, but all jobs are checked first, and end in one report."""

    def sweep(self, arguments: list[str]) -> None:
        from replicate.app.hydra_app import sweep

        sweep(self, arguments)
