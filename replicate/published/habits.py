"""Choose between the caption above a table and the one below it."""

from collections.abc import Hashable, Mapping
from typing import TypeVar

Table = TypeVar("Table", bound=Hashable)
Caption = TypeVar("Caption", bound=Hashable)


def by_habit(
    above: Mapping[Table, Caption], below: Mapping[Table, Caption]
) -> dict[Table, Caption]:
    """A table with one candidate takes it, which may settle its neighbour's choice in turn.

    What is still open then follows the habit of the document.
    """
    usual, other = (above, below) if len(above) >= len(below) else (below, above)
    chosen = {table: caption for table, caption in usual.items() if table not in other}
    taken = set(chosen.values())
    chosen |= {
        t: caption for t, caption in other.items() if t not in usual and caption not in taken
    }
    taken = set(chosen.values())
    undecided = [table for table in usual if table in other]
    while settled := {
        table: other[table] if usual[table] in taken else usual[table]
        for table in undecided
        if (usual[table] in taken) != (other[table] in taken)
    }:
        chosen |= settled
        taken |= set(settled.values())
        undecided = [table for table in undecided if table not in settled]
    return chosen | {table: usual[table] for table in undecided}
