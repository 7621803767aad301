"""Checks of a paper that need no code for its methods. Each docstring says what it assumes."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from replicate.audit.checks import bounds, contradictions, copies, counts, optima, stated, summaries
from replicate.audit.checks.finding import Facts, Finding, Level
from replicate.published.paper import Paper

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


def _allowing_for_misreading(finding: Finding, paper: Paper) -> Finding:
    """It is only a question if we may have misread its values, or wrongly put them together."""
    if any(value.cell.is_from_ocr for value in finding.values):
        message = f"{finding.message} This was read from a picture, so check it on the page."
        return replace(finding, message=message, level=Level.QUESTION)
    tables = {value.cell.table for value in finding.values}
    is_doubtful = any(table.is_doubtful and table.name in tables for table in paper.tables)
    return replace(finding, level=Level.QUESTION) if is_doubtful or len(tables) > 1 else finding


def findings_on(facts: Facts) -> list[Finding]:
    """The proven ones first."""
    by_check = {check: list(check(facts)) for check in CHECKS}
    beyond_bounds = {value for found in by_check[bounds.out_of_bounds] for value in found.values}
    findings = []
    for check, of_check in by_check.items():
        for finding in of_check:
            is_explained = all(value.position in facts.given for value in finding.values)
            if is_explained and check not in _AROUND_VALUES:
                continue
            if check is not bounds.out_of_bounds and beyond_bounds.issuperset(finding.values):
                continue
            named = replace(finding, check=check.__name__)
            findings.append(_allowing_for_misreading(named, facts.paper))
    return sorted(findings, key=lambda finding: finding.level is not Level.PROVEN)
