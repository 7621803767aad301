"""A user's own data, from a file or from Python."""

from dataclasses import asdict
from pathlib import Path

from replicate.config.reading import Reading
from replicate.data.columns import as_dataset
from replicate.data.dataset import Dataset
from replicate.data.files import from_python, read_table


def read_file(path: Path, reading: Reading, name: str) -> Dataset:
    return as_dataset(read_table(path, asdict(reading)), asdict(reading), name)


def read_object(given: object, reading: Reading, name: str) -> Dataset:
    return as_dataset(from_python(given, name), asdict(reading), name)
