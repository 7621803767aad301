"""Tell by its stated sizes which data set a name means, and when it is none of ours."""

import re
from collections.abc import Iterable, Mapping, Sequence
from difflib import SequenceMatcher

from replicate.config.datasets import Sizes, sizes_of, versions
from replicate.published.lexicon import whole_words
from replicate.published.names import Role, Vocabulary
from replicate.published.paper import Name, Topic
from replicate.published.sizes import Description, Size, spelled
from replicate.published.spelling import bare, key, split_bracket

Stated = Mapping[Topic, Size]
_EXTRA_COLUMNS = 2  # papers often count the class, and some an id too
_MISSPELLING = 0.85  # the likeness from which two names may be one


class Identifier:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary, self.catalogue = vocabulary, vocabulary.catalogue

    def _sizes(self, ours: str) -> list[Sizes]:
        """Of each of its versions. A file or generated data has none."""
        if ours not in self.catalogue:
            return []
        found = (sizes_of(self.catalogue, name) for name in versions(self.catalogue, ours))
        return [sizes for sizes in found if sizes]

    def fits(self, ours: str, stated: Stated) -> bool:
        """The classes contradict nothing: papers merge them, or give the k that they used."""
        rows, columns = stated.get(Topic.ROWS), stated.get(Topic.COLUMNS)
        known = self._sizes(ours)
        return not known or any(
            (not rows or abs(rows.count - sizes.rows) <= rows.margin)
            and (
                not columns
                or -1 - columns.margin
                <= columns.count - sizes.columns
                <= _EXTRA_COLUMNS + columns.margin
            )
            for sizes in known
        )

    def _best(self, fitting: Sequence[str], stated: Stated) -> Sequence[str]:
        for topic in Topic.ROWS, Topic.COLUMNS, Topic.CLASSES:
            size = stated.get(topic)
            sized = ((ours, sizes) for ours in fitting for sizes in self._sizes(ours)[:1])
            exact = [
                ours
                for ours, sizes in sized
                if size and abs(getattr(sizes, topic) - size.count) <= size.margin
            ]
            fitting = exact or fitting
        return fitting

    def _is_spelled_like(self, printed: str, ours: str, may_abbreviate: bool) -> bool:
        name = spelled(split_bracket(bare(printed))[0])
        for listed in map(key, self.vocabulary.spellings_of(Role.DATASET, ours)):
            is_short = may_abbreviate and re.match(".*".join(map(re.escape, name)), listed)
            is_near = SequenceMatcher(None, name, listed).ratio() >= _MISSPELLING
            if is_short or (is_near and re.sub(r"\D", "", name) == re.sub(r"\D", "", listed)):
                return True
        return False

    def _lookalikes(self, printed: str, stated: Stated) -> list[str]:
        """The sets of these very sizes that a misspelled or shortened name could stand for."""
        is_exact = Topic.ROWS in stated and not stated[Topic.ROWS].margin
        if not is_exact or whole_words("captions", "altered_data").search(printed):
            return []
        found = [
            ours
            for ours in self.catalogue
            if not re.search("[/:]", ours) and self._sizes(ours) and self.fits(ours, stated)
            and self._is_spelled_like(printed, ours, may_abbreviate=Topic.COLUMNS in stated)
        ]  # fmt: skip
        # "IR" is Iris, and none of the samples that we draw from it.
        return [
            ours for ours in found if "_" not in ours or ours.split("_")[0] not in self.catalogue
        ]

    def candidates(self, printed: Iterable[str]) -> list[str]:
        found = (self.vocabulary.candidates(Role.DATASET, name) for name in printed)
        return list(next(filter(None, found), ()))

    def identified(self, name: Name, description: Description) -> Name:
        stated = description.sizes
        if not stated:
            return name
        own = [name.ours] if name.ours else list(name.meanings)
        is_altered = whole_words("captions", "altered_data").search(name.printed)
        # The table of data sets may spell out an abbreviation that we would take otherwise.
        meanings = own + (
            [] if is_altered else self.candidates(sorted(description.names, key=len, reverse=True))
        )
        fitting = [ours for ours in dict.fromkeys(meanings) if self.fits(ours, stated)]
        best = self._best(fitting or self._lookalikes(name.printed, stated), stated)
        if len(best) == 1:
            return Name(name.printed, best[0])
        if best or not meanings:
            return Name(name.printed, None, tuple(best))
        rows = stated[Topic.ROWS].count if Topic.ROWS in stated else 0
        return Name(
            name.printed,
            resembles=min(meanings, key=lambda it: abs(self._sizes(it)[0].rows - rows)),
        )

    def contradiction(self, name: Name, stated: Stated) -> str:
        ours = self._sizes(str(name.resembles))[0]
        theirs = " and ".join(
            f"{stated[it].count:,} {it}" for it in (Topic.ROWS, Topic.COLUMNS) if it in stated
        )
        return (
            f"'{name.printed}' has {theirs} in the paper, and our {name.resembles} has "
            f"{ours.rows:,} rows and {ours.columns:,} columns. It is not rerun."
        )
