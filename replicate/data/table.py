"""A user's table as its format gives it, before its columns have roles."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd


@dataclass
class RawTable:
    # The index numbers the rows as the user sees them. A column with no heading is named "".
    frame: pd.DataFrame
    notes: list[str] = field(default_factory=list)
    separator: str = ""
    is_typed_in: bool = False  # text or a spreadsheet, where empty rows and totals occur

    # What some formats say about roles. Positions count from 1.
    declares_features: bool = False  # every column is one, except those in `not_features`
    not_features: dict[int, str] = field(default_factory=dict)  # with the reason
    usual_label: int | None = None  # where the classes are, if no name says otherwise
    classes: pd.Series | None = None  # held apart from the columns
    labels_file: Path | None = None

    image_shape: tuple[int, int] | None = None  # if each row is a picture
    sparse: Any = None  # a matrix that stands for the columns, which the frame then lacks


def numbered(frame: pd.DataFrame) -> pd.DataFrame:
    """The frame as a RawTable holds it: rows from 1, and text for names."""
    is_unnamed = isinstance(frame.columns, pd.RangeIndex)
    names = ["" if is_unnamed else str(name) for name in frame.columns]
    return frame.set_axis(names, axis=1).set_axis(range(1, len(frame) + 1))
