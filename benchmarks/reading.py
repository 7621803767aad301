"""How well real papers are read: python -m benchmarks.reading CORPUS [--ocr] [ID ...]

The corpus has index.csv, truth.csv with sampled cells, and meanings.csv with what each name means.
A sampled cell is right if its digits are read at its data set, method and metric. It is misread if
its value stands under a wrong name, if another value stands in its place, or if a name is resolved
to something that the paper does not mean. Otherwise it is missed.
"""

import argparse
import csv
import re
import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from replicate.config.datasets import sizes_of, versions
from replicate.config.library import Library
from replicate.errors import ReplicateError
from replicate.published.names import Role, Vocabulary
from replicate.published.paper import Name, Paper, PublishedCell, Topic
from replicate.published.read import Request
from replicate.published.spelling import bare, key, split_bracket

Record = Mapping[str, str]
_NOT_PUBLIC = re.compile(r"private|subset|subsample|random draws|learned features|similarit")
_FILLERS = re.compile(
    r"(?i)\b(?:the|clustering|data(?: ?set)?|avg|mean|average|min|values?)\b\.?(?=.)"
    r"| data(?: ?set)?$"
)


@dataclass(frozen=True)
class Score:
    cells: list[tuple[str, Record, str]]  # right, misread or missed; the sample; what was read
    own_method: str  # right, wrong or none


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def _spellings(text: str) -> set[str]:
    forms = text, bare(text), split_bracket(bare(text))[0], _FILLERS.sub("", bare(text))
    return {key(form).removesuffix("s") for form in forms} - {""}


class Corpus:
    def __init__(self, folder: Path) -> None:
        self.files = {row["id"]: folder / row["file"] for row in _rows(folder / "index.csv")}
        self.truth, self.meanings = _rows(folder / "truth.csv"), _rows(folder / "meanings.csv")
        self.vocabulary = Vocabulary.of(Library())

    def read(self, paper_id: str, uses_ocr: bool) -> Paper:
        try:
            return Request(self.files[paper_id], self.vocabulary, uses_ocr=uses_ocr)()
        except ReplicateError:
            return Paper((), ())

    def _is_called(self, role: Role, name: Name, sampled: str) -> bool:
        if not _spellings(name.printed).isdisjoint(_spellings(sampled)):
            return True
        if role is not Role.METRIC:
            return False
        # A caption's words for a metric have no plain start or end.
        known = self.vocabulary.candidates(role, sampled)
        if known and (name.ours or name.meanings):
            return name.ours in known or name.meanings == known
        return key(sampled).removesuffix("s") in key(name.printed)

    def _meaning(self, paper_id: str, role: Role, printed: str) -> str:
        rows = [it for it in self.meanings if (it["id"], it["role"]) == (paper_id, role)]
        exact = [it for it in rows if key(it["printed"]) == key(printed)]
        near = [it for it in rows if _spellings(it["printed"]) & _spellings(printed)]
        return next((it["meaning"] for it in exact + near), "")

    def is_misresolved(self, paper_id: str, role: Role, name: Name) -> bool:
        meaning = self._meaning(paper_id, role, name.printed)
        if not name.ours or not meaning:
            return False
        if role is Role.DATASET:
            catalogue = self.vocabulary.catalogue
            known = [sizes_of(catalogue, it) for it in versions(catalogue, name.ours)]
            rows = re.search(r"(?<![\d.])(\d+) rows", meaning)
            if rows and any(known):
                return not any(sizes and sizes.rows == int(rows[1]) for sizes in known)
            return bool(_NOT_PUBLIC.search(meaning))
        if key(name.printed) == key(name.ours):
            return False
        listed = self.vocabulary.spellings_of(role, name.ours)
        said = key(meaning.split("(not")[0].replace("ise", "ize"))
        words = (key(word) for spelling in listed for word in re.split(r"[ –]", spelling))
        telling = {word for word in words if len(word) > 3} - {"clustering", "linkage", "index"}
        return not meaning.startswith("own") and not any(word in said for word in telling)

    def _judged(self, sample: Record, cells: Sequence[PublishedCell]) -> tuple[str, str]:
        def agreeing(cell: PublishedCell) -> int:
            return sum(self._is_called(role, getattr(cell, role), sample[role]) for role in Role)

        digits = Decimal(re.split(r"[±( %]", sample["value"].replace(",", "").replace("−", "-"))[0])
        equal = [it for it in cells if Decimal(it.value).as_tuple()[:2] == digits.as_tuple()[:2]]
        for cell in equal:
            if agreeing(cell) == len(Role):
                names = ((role, getattr(cell, role)) for role in Role)
                wrong = [
                    repr(it) for role, it in names if self.is_misresolved(sample["id"], role, it)
                ]
                return "misread" if wrong else "right", " ".join(wrong)
        others = equal + [cell for cell in cells if agreeing(cell) == len(Role)]
        if not others:
            return "missed", ""
        cell = max(others, key=agreeing)
        return (
            "misread",
            f"{cell.dataset.printed}, {cell.method.printed}, {cell.metric.printed}, {cell.value}",
        )

    def _samples(self, paper_id: str, paper: Paper) -> Iterator[tuple[str, Record, str]]:
        for sample in (row for row in self.truth if row["id"] == paper_id):
            in_table = re.compile(rf"(?!Table )|Table {re.escape(sample['table'])}\b")
            outcome, found = self._judged(
                sample, [it for it in paper.cells if in_table.match(it.table)]
            )
            yield outcome, sample, found

    def score(self, paper_id: str, paper: Paper) -> Score:
        named = [statement.value for statement in paper.stated(Topic.OWN_METHOD)]
        meanings = [self._meaning(paper_id, Role.METHOD, printed) for printed in named]
        is_wrong = any(meaning and not meaning.startswith("own") for meaning in meanings)
        own = "wrong" if is_wrong else "right" if any(meanings) else "none"
        return Score(list(self._samples(paper_id, paper)), own)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("ids", nargs="*")
    parser.add_argument("--ocr", action="store_true")
    parser.add_argument("--verbose", action="store_true", help="list the cells that are not right")
    arguments = parser.parse_intermixed_args()
    corpus, cells, own = Corpus(arguments.corpus), Counter[str](), Counter[str]()
    for paper_id in arguments.ids or corpus.files:
        start = time.process_time()
        paper = corpus.read(paper_id, arguments.ocr)
        seconds, score = time.process_time() - start, corpus.score(paper_id, paper)
        outcomes = Counter(outcome for outcome, _, _ in score.cells)
        cells += outcomes
        own[score.own_method] += 1
        print(
            f"{paper_id:12} {seconds:4.1f} s {len(paper.cells):5} cells, own {score.own_method:5}",
            dict(outcomes),
        )
        for outcome, sample, found in score.cells * arguments.verbose:
            if outcome != "right":
                print(f"    {outcome}: {', '.join(list(sample.values())[1:])} -> {found}")
    shares = (
        f"{outcome} {count} ({count / cells.total():.1%})" for outcome, count in cells.most_common()
    )
    print(f"cells: {', '.join(shares)}; own method: {dict(own)}")


if __name__ == "__main__":
    main()
