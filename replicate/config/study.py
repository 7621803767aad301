"""Plan the parts of a study, whose first method is the user's own. docs/study.md describes them."""

from collections.abc import Mapping
from dataclasses import replace

from replicate.config.command import SELECTIONS, key_of
from replicate.config.compose import Composed, Composer
from replicate.config.metrics import metric_spec
from replicate.config.specs import Kind, KUse, Method, Part, Role, Table
from replicate.config.study_cells import NotApplicableError, cells_of
from replicate.config.tables import TablePlanner, checked_values, named
from replicate.config.values import check_keys
from replicate.config.yaml_files import Node
from replicate.errors import ReplicateError

_GENERATOR = "gaussians"
_MOST_PANELS = 6  # data sets in the curves of a whole study
_STUDY_KEYS = (
    *("role", "axis", "rivals", "clusterer_metrics"),
    *("most_seconds", "iterations", "runs_per_repeat"),
)
# What a part cannot do without, whatever the command says.
_FIXED_KEYS = {
    Role.ROBUSTNESS: ("datasets",),
    Role.SCALING: ("datasets", "metrics"),
    Role.CONVERGENCE: ("metrics",),
    Role.RESTARTS: ("metrics",),
}
# What is meant for the main tables if they run too, and otherwise for the part.
_MAIN_KEYS = {Role.ROBUSTNESS: ("metrics",), Role.SCALING: ("repeats",)}


def _role(config: Composed) -> Role | None:
    if not (study := config.values.get("study")):
        return None
    check_keys(study, _STUDY_KEYS, "key under study called")
    check_keys([study.get("role")], list(Role), "role of a study's part")
    return Role(study["role"])


def _on_one_axis(values: Node) -> Node:
    """The generator's grid with only the part's axis and the draws, both in order."""
    settings, axis = values["dataset"][_GENERATOR], values["study"]["axis"]
    check_keys([axis], settings["grid"], f"grid of {_GENERATOR} for the axis")
    grid = {key: settings["grid"][key] for key in (axis, "draw") if key in settings["grid"]}
    return values | {"dataset": {_GENERATOR: settings | {"grid": grid}}}


class StudyPlanner:
    def __init__(self, composer: Composer, tables: TablePlanner) -> None:
        self._composer, self._library, self._tables = composer, composer.library, tables

    def tables(self, configs: Mapping[str, Composed]) -> tuple[list[Table], list[str]]:
        """The tables of these configs, and a notice for each part that is left out."""
        roles = {name: _role(config) for name, config in configs.items()}
        mains = [name for name, role in roles.items() if role is Role.MAIN]
        if not mains and any(config.values.get("tune") for config in configs.values()):
            raise ReplicateError("tune is for a study's main tables. Add experiment=study.")
        tables, notices = [], []
        for name, config in configs.items():
            role = roles[name]
            if role is None:
                tables.append(self._tables.table(name, config))
            elif name not in mains[1:] or "datasets" not in config.overridden:
                try:
                    tables.append(self._part(name, config, role, with_main=bool(mains)))
                except NotApplicableError as reason:
                    notices.append(f"{name} is left out: {reason}.")
        if not tables:
            raise ReplicateError(notices[0])
        return tables, notices

    def _for_role(self, name: str, config: Composed, role: Role, with_main: bool) -> Composed:
        """The config without the overrides that are meant for other parts."""
        ignored = [*_FIXED_KEYS.get(role, ())]
        if with_main:
            ignored += _MAIN_KEYS.get(role, ())
        elif refused := config.overridden.intersection(ignored):
            raise ReplicateError(f"{name} has {min(refused)} of its own. Remove {min(refused)}=.")
        if role.is_generated:
            ignored.append(f"dataset.{_GENERATOR}.{config.values['study'].get('axis')}")
            if config.values.get("n_clusters") != "auto":
                ignored.append("n_clusters")
        kept = [
            each
            for each in config.overrides
            if SELECTIONS.get(key_of(each), key_of(each)) not in (*ignored, "experiment")
        ]
        if config.overridden.isdisjoint(ignored):
            return config
        values = self._composer.compose([f"experiment='{name}'", *kept]).values
        return Composed(values, tuple(kept))

    def _with_rivals(self, values: Node, own: Method) -> Node:
        methods = named(values["methods"])
        if len(methods) == 1:
            finds_k = own.k is KUse.FOUND or values["n_clusters"] == "auto"
            rivals = values["study"]["rivals"]["finds_k" if finds_k else own.kind]
            methods |= {rival: rival for rival in rivals if rival not in methods}
        return values | {"methods": methods}

    def _part(self, name: str, config: Composed, role: Role, with_main: bool) -> Table:
        config = self._for_role(name, config, role, with_main)
        values = checked_values(self._library, config)
        study = values["study"]
        own = next(self._tables.methods_of(values, config)).as_given
        values = self._with_rivals(values, own)
        is_clusterer = own.kind is Kind.CLUSTERER
        if is_clusterer and study.get("clusterer_metrics") and "metrics" not in config.overridden:
            values["metrics"] = study["clusterer_metrics"]
        has_users_data, notes = "datasets" in config.overridden, []
        if role.is_generated:
            values = _on_one_axis(values)
        elif role is Role.MAIN:
            if has_users_data and "title" not in config.overridden:
                values["title"] = "Main results"
        elif with_main and len(datasets := named(values["datasets"], "data")) > _MOST_PANELS:
            values["datasets"] = dict(list(datasets.items())[:_MOST_PANELS])
            notes.append(f"On the first {_MOST_PANELS} data sets; {name} alone takes them all.")
        table = self._tables.table(name, replace(config, values=values))

        tuned_by = values["tune"] and metric_spec(self._library, values["tune"], values["tune"])
        if tuned_by and role is Role.MAIN and not table.metric_of(tuned_by.name):
            table = replace(table, metrics=(*table.metrics, tuned_by))
        part = Part(
            role=role,
            own=own.name,
            axis=f"dataset.{_GENERATOR}.{study['axis']}" if role.is_generated else "",
            tuned_by=tuned_by or None,
            budget=values["tune_budget"],
            most_seconds=study.get("most_seconds"),
        )
        # A method that cannot take data of our choosing is left out there, and not refused.
        overridden = table.overridden - {"methods"}
        if has_users_data and role is Role.MAIN:
            overridden |= {"methods"}
        table = replace(table, part=part, overridden=overridden)
        return replace(
            table,
            cells=tuple(cells_of(table, part, study)),
            note=" ".join([table.note, *notes]).strip(),
        )
