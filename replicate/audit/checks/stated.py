"""What the paper says of its protocol, against what we know."""

from collections.abc import Iterator

from replicate.audit.checks.finding import Facts, Finding
from replicate.audit.statements import setting_in
from replicate.audit.words import option_in_words


def contradicted_protocol(facts: Facts) -> Iterator[Finding]:
    """The values firmly point to another protocol than the one that is stated."""
    for choice in facts.choices:
        if choice.stated and choice.inferred is not None and choice.is_contradicted:
            stated = option_in_words(choice.axis, str(setting_in(choice.stated)))
            message = (
                f"The paper states {stated} (“{choice.stated.quote}”), but we obtain its values "
                f"with {option_in_words(choice.axis, choice.inferred)}. Which was used?"
            )
            groups = (group for group in facts.groups if group.scope == choice.scope)
            yield Finding(tuple(v for g in groups if g.methods for v in g.values), message)
