"""Checks of a paper that need no code for its methods. Each docstring says what it assumes."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace

from replicate.audit.checks import bounds, copies, counts, optima, stated
from replicate.audit.checks.finding import Facts, Finding, Level

# The weightiest first.
CHECKS: tuple[Callable[[Facts], Iterator[Finding]], ...] = (
    bounds.out_of_bounds,
    bounds.indices_out_of_order,
    bounds.rand_against_ari,
    copies.repeated_data_set,
    copies.repeated_metric,
    optima.below_optimum,
    stated.contradicted_protocol,
    counts.too_few_pairs,
    counts.whole_pairs,
    counts.whole_rows,
)
_OF_OUR_RUNS = (stated.contradicted_protocol,)


def findings_on(facts: Facts, given: Collection[int] = ()) -> list[Finding]:
    """The proven ones first. `given` are the positions of values that one of our runs gives."""
    findings = []
    for check in CHECKS:
        for finding in check(facts):
            is_explained = all(value.position in given for value in finding.values)
            if is_explained and check not in _OF_OUR_RUNS:
                continue
            if any(value.cell.is_from_ocr for value in finding.values):
                message = (
                    f"{finding.message} This was read from a picture, so check it on the page."
                )
                finding = replace(finding, message=message, level=Level.QUESTION)
            findings.append(replace(finding, check=check.__name__))
    return sorted(findings, key=lambda finding: finding.level is not Level.PROVEN)
