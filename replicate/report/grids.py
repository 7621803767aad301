"""A table as text, which the terminal, Markdown, LaTeX and HTML all render."""

from dataclasses import dataclass

import pandas as pd

from replicate.analysis.decision import Verdict
from replicate.config.specs import Method

SIGNS = {
    Verdict.REPRODUCED: "=",
    Verdict.CONSISTENT: "≈",
    Verdict.DIFFERS: "≠",
    Verdict.IMPOSSIBLE: "!",
    Verdict.INCONCLUSIVE: "?",
    Verdict.NOT_COMPARABLE: "?",
    Verdict.NOT_RUN: "?",
}
RECONSTRUCTED, VARIES = "†", "‡"


@dataclass(frozen=True)
class Entry:
    text: str
    spread: str = ""
    best: bool = False
    published: str = ""
    verdict: Verdict | None = None

    @property
    def beside(self) -> str:
        return f"[{f'{SIGNS[self.verdict]} {self.published}'.strip()}]" if self.verdict else ""


@dataclass(frozen=True, eq=False)
class Grid:
    file_name: str
    title: str
    header: list[str]
    rows: list[list[Entry]]
    label_columns: int = 1
    notes: tuple[str, ...] = ()
    frame: pd.DataFrame | None = None  # the same content at full precision, for the CSV file


def marked(label: str, method: Method) -> str:
    """A method's name, with the signs that its notes explain."""
    signs = (RECONSTRUCTED, method.reconstruction), (VARIES, method.varies_by_processor)
    return label + "".join(sign for sign, applies in signs if applies)
