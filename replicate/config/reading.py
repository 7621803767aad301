"""The keys that say how a user's table is read."""

from dataclasses import dataclass, fields


@dataclass(frozen=True)
class Reading:
    label_column: str | int | None = None  # in the file `labels`, if that is given
    labels: str | None = None  # a file of its own that holds the classes
    columns: tuple[str | int, ...] | None = None
    drop_missing: bool = False
    header: bool | None = None
    decimal: str | None = None
    sheet: str | int | None = None  # of a workbook; or the variable of a .mat or .npz file
    encoding: str | None = None

    @property
    def has_no_classes(self) -> bool:
        return self.label_column is not None and str(self.label_column).casefold() == "none"


READING_KEYS = tuple(field.name for field in fields(Reading))
