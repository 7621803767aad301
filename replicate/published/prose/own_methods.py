"""Which of a table's methods are the paper's own. A name in doubt is left out."""

import re
from collections import Counter
from collections.abc import Sequence

from replicate.published.lexicon import alternatives, pattern, word_list
from replicate.published.paper import Name, Statement, Topic
from replicate.published.prose.sentences import Sentence, name_pattern
from replicate.published.spelling import bare, is_marked_ours, key, split_bracket
from replicate.published.words import is_own_method

_OPENING = 60  # sentences: the title, the abstract and most of the introduction
_CITATION = r"\[\d+(?:[,–-] ?\d+)*\]|\bet al\b|\b(?:19|20)\d\d[a-z]?\)"
_CITED = r"(?: algorithm| method)?\)? ?(?:\[[1-9]\d*[\],–-]|\[0\]|\([A-Z][^()]{2,40}\d{4})"
_LATER_NAME = re.compile(r"\([A-Z][\w-]*[A-Z][\w-]*\)|\b(?:called|named|termed|dubbed|namely)\b")


def _found(words: str, name: str, text: str) -> re.Match[str] | None:
    return re.search(alternatives("prose", words).replace("NAME", name), text, re.I)


def _is_introduced(name: str, text: str, is_familiar: bool) -> bool:
    """Whether the sentence proposes something, and gives it this name."""
    proposal = pattern("prose", "proposing").search(text)
    if not proposal or re.search(_CITATION, text):
        return False
    if _found("naming", name, text):
        return True
    verb = "proposes?" if is_familiar else "(?:propose|present|introduce|develop)s?"
    if re.search(rf"\b{verb} {name}(?:[.,;]|$| (?:for|to|which|that)\b)", text, re.I):
        return True
    bracket = re.search(rf"\((?:or |i\.e\.,? )?{name}(?: for short| algorithm)?[),]", text)
    if not bracket or _LATER_NAME.search(text, bracket.end()):
        return False
    if "proposed" in proposal[0]:  # "a new method (ABC) is proposed"
        return not is_familiar
    between = text[proposal.end() : bracket.start()]
    return bool(between) and not (is_familiar and pattern("prose", "builds_on").search(between))


def _claims(printed: str, is_familiar: bool, sentences: Sequence[Sentence]) -> list[Sentence]:
    """The sentences that call the method the authors' own, if these outweigh its citations."""
    name = name_pattern(printed)
    claims, weight = [], 0
    for n, sentence in enumerate(sentences):
        text = sentence.text
        if not re.search(name, text):
            continue
        is_title = n < 2 and re.search(rf"(?:^|\d ){name}: ", text[:200])
        is_early = n < _OPENING
        is_introduced = _is_introduced(name, text, is_familiar) and (is_early or not is_familiar)
        if is_title or is_introduced or _found("own", name, text):
            claims.append(sentence)
            weight += 1 if is_introduced and not is_early else 2
        elif re.search(name + _CITED, text) or (
            re.search(_CITATION, text) and re.search(rf"propos.*\({name}\)", text)
        ):
            weight -= 1 + is_familiar
    return claims if weight >= 2 else []


def _stem(method: Name) -> str:
    return split_bracket(bare(method.printed))[0]


def _is_variant(method: Name, own: Sequence[Name]) -> bool:
    if method.ours or method.meanings or re.search(r"\[\d", method.printed):
        return False
    stems = (re.escape(_stem(name)) for name in own if not (name.ours or name.meanings))
    has_stem = any(re.search(rf"(?<![^\W_]){stem}(?![A-Za-z])", method.printed) for stem in stems)
    return has_stem or bool(pattern("prose", "variant").match(method.printed))


def own_methods(methods: Counter[Name], sentences: Sequence[Sentence]) -> list[Statement]:
    """`methods` counts each one's cells. The one that is claimed most often comes first."""
    marked = [it for it in methods if is_marked_ours(it.printed) or is_own_method(_stem(it))]
    claims = {method: [Sentence(method.printed)] for method in marked}
    uncited = [
        it for it in methods if len(key(it.printed)) > 1 and not re.search(r"\[\d", it.printed)
    ]
    classics = word_list("prose")["classics"]
    for method in uncited:
        is_classic = any(ours in classics for ours in (method.ours, *method.meanings))
        if method not in marked and not is_classic:
            found = _claims(_stem(method), bool(method.ours or method.meanings), sentences)
            claims |= {method: found} if found else {}
    own = sorted(claims, key=lambda it: (it not in marked, -len(claims[it]), -methods[it]))
    variants = [it for it in methods if own and it not in own and _is_variant(it, own)]
    return [
        claims.get(method, claims[own[0]])[0].states(Topic.OWN_METHOD, method.printed)
        for method in own + variants
    ]
