"""The runs of a method that is a folder of label files."""

from dataclasses import dataclass, replace
from pathlib import Path

from replicate.config.label_folders import LabelFolder
from replicate.config.specs import Cell
from replicate.data.dataset import Dataset
from replicate.data.labellings import read_labellings
from replicate.errors import ReplicateError
from replicate.runs.batch import Labels
from replicate.runs.returned import with_noise


@dataclass(frozen=True, eq=False)
class GivenLabels:
    """A method's target once its file is read, so that no worker needs the folder."""

    runs: list[Labels]
    problem: str = ""  # why there are none

    def of_run(self, repeat: int) -> Labels:
        if self.problem:
            raise ReplicateError(self.problem)
        return self.runs[repeat]


def _read(folder: LabelFolder, file: Path, data: Dataset) -> list[Labels]:
    runs = read_labellings(file, data.shape[0], folder.column, data.kept)
    counts_from_one = file.suffix.lower() == ".mat"
    return [with_noise(labels, folder.noise_label, counts_from_one) for labels in runs]


def with_its_labels(cell: Cell, data: Dataset, may_be_left_out: bool) -> Cell | None:
    """The cell with a run for each column of its file; None if it is left out for lack of one."""
    folder: LabelFolder = cell.method.target
    # One name and one length stand for many data sets along a generator's grid.
    is_varied = any(key.startswith("dataset.") for key, _ in cell.coordinates)
    try:
        file = None if is_varied else folder.file_for(cell.data, cell.method.name)
        if file is None and may_be_left_out:
            return None
        if file is None:
            raise ReplicateError(f"{folder.path} has no file named for {cell.data.name}. Add one.")
        given = GivenLabels(_read(folder, file, data))
    except ReplicateError as error:
        given = GivenLabels([], str(error))
    method = replace(cell.method, target=given, random=len(given.runs) > 1)
    return replace(cell, method=method, repeats=len(given.runs) or 1, planned_key=cell.key)
