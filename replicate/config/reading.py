"""The keys that say how a user's table is read."""

from dataclasses import dataclass, fields


@dataclass(frozen=True)
class Reading:
    label_column: str | int | None = None
    labels: str | None = None  # a file of its own that holds the classes
    columns: tuple[str | int, ...] | None = None
    drop_missing: bool = False
    header: bool | None = None
    decimal: str | None = None
    sheet: str | int | None = None


READING_KEYS = tuple(field.name for field in fields(Reading))
