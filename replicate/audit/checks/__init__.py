"""Checks of a paper that need no code for its methods. Each docstring says what it assumes."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from replicate.audit.checks import bounds, contradictions, copies, counts, optima, stated, summaries
from replicate.audit.checks.finding import Facts, Finding, Level

# The weightiest first.
CHECKS: tuple[Callable[[Facts], Iterator[Finding]], ...] = (
    bounds.out_of_bounds,
    bounds.indices_out_of_order,
    bounds.rand_against_ari,
    copies.repeated_data_set,
    copies.repeated_metric,
    contradictions.accuracy_above_purity,
    contradictions.accuracy_against_ari,
    contradictions.accuracy_against_nmi,
    contradictions.mean_outside_extremes,
    contradictions.deviation_too_large,
    optima.below_optimum,
    summaries.summary_does_not_follow,
    summaries.bold_not_best,
    contradictions.accuracy_below_chance,
    stated.contradicted_protocol,
    stated.sizes_differ,
    counts.too_few_pairs,
    counts.whole_pairs,
    counts.whole_rows,
)
# These ask about what is printed around values, so it does not matter that we obtain those.
_AROUND_VALUES = (
    stated.contradicted_protocol,
    summaries.summary_does_not_follow,
    summaries.bold_not_best,
)


def findings_on(facts: Facts) -> list[Finding]:
    """The proven ones first."""
    findings = []
    beyond_bounds = {value for finding in bounds.out_of_bounds(facts) for value in finding.values}
    doubtful = {table.name for table in facts.paper.tables if table.is_doubtful}
    for check in CHECKS:
        for finding in check(facts):
            is_explained = all(value.position in facts.given for value in finding.values)
            if is_explained and check not in _AROUND_VALUES:
                continue
            if check is not bounds.out_of_bounds and beyond_bounds.issuperset(finding.values):
                continue
            tables = {value.cell.table for value in finding.values}
            if len(tables) > 1 or tables & doubtful:  # they may be of different runs, or misread
                finding = replace(finding, level=Level.QUESTION)
            if any(value.cell.is_from_ocr for value in finding.values):
                message = (
                    f"{finding.message} This was read from a picture, so check it on the page."
                )
                finding = replace(finding, message=message, level=Level.QUESTION)
            findings.append(replace(finding, check=check.__name__))
    return sorted(findings, key=lambda finding: finding.level is not Level.PROVEN)
