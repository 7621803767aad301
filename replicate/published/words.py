"""The words of a table that are not names: titles, statistics, summaries and hints."""

import re
from functools import lru_cache

from replicate.published.names import Role
from replicate.published.paper import Statistic
from replicate.published.spelling import bare, key, split_bracket


def _any_of(words: str) -> re.Pattern[str]:
    return re.compile("|".join(words.split()))


# These patterns are matched against a label's `key`.
_TITLES = {
    Role.DATASET: _any_of(
        "(?:real|realworld|synthetic|uci|benchmark)?data(?:sets?|bases?)?(?:names?)? benchmarks? "
        "sets? problems? corpus 数据集?(?:名称)?"
    ),
    Role.METHOD: _any_of(
        "(?:clustering|compared)?(?:methods?|algorithms?|algos?|algs?|approach(?:es)?|models?)"
        "(?:names?)? techniques? clusterers? init(?:iali[sz](?:ation|er)s?)?(?:methods?)? seeding "
        "(?:聚类)?算法 方法"
    ),
    Role.METRIC: _any_of(
        "(?:evaluation|eval|performance|validity|quality)?"
        "(?:metrics?|measures?|index(?:es)?|indices|criteri(?:on|a)|indicators?) (?:评价)?指标"
    ),
}
_GROUP_TITLES = _any_of(
    "(?:clustering)?(?:results?|performance|quality) values? scores? names? description baselines? "
    "(?:baseline|competing|other|existing)(?:methods|algorithms) competitors stat(?:istic)?s? "
    "external internal evaluation linkage "
    "(?:density|centroid|graph|model|grid|partition|hierarchy|distance|prototype|tree)"
    "based(?:methods)? "
    "(?:partition(?:al|ing)|classic(?:al)?|traditional)(?:methods|algorithms)? "
    "(?:deep|shallow)methods"
)
_STATISTICS = {
    Statistic.MEAN: _any_of("mean average avg ave aver (?:mean|avg)(?:std|sd) 平均值? 均值"),
    Statistic.MEDIAN: _any_of("median med 中位数"),
    Statistic.MIN: _any_of("min minimum 最小值?"),
    Statistic.MAX: _any_of("max maximum 最大值?"),
    Statistic.BEST: _any_of("best 最[好优佳]值?"),
}
_SPREADS = _any_of("std sd stdev stddev standarddeviation dev 标准差")
_OTHER_STATISTICS = _any_of("worst var variance se sem iqr range 最差值? 方差")
_SUMMARIES = _any_of(
    r"(?:overall|total|geometric|geo)?(?:average|avg|ave|mean|median)"
    r"(?:rank(?:ing|s)?|scores?|values?|all|over\w+|of\w+|across\w+)? overall total sum all "
    r"(?:friedman|final|overall)?rank(?:ing|s)? "
    r"(?:no)?(?:of)?(?:wins?|best|first|loss(?:es)?|ties?) "
    r"w(?:ins?)?[td](?:ies?|raws?)?l(?:oss(?:es)?|ose)? w(?:ins?)?l(?:oss(?:es)?)?(?:t(?:ies?)?)? "
    r"(?:rel(?:ative)?)?(?:improv\w*|impr?|gain|diff(?:erence)?|speedup) δ\w* pval(?:ue)?s? "
    r"min(?:imum)? max(?:imum)? worst std sd stdev stddev 平均值?(?:排名)? 均值 排名 提升"
)
_COUNT_OF = "(?:no|num|number|n)?(?:of)?"
_HINTS = {
    "n": _any_of(
        f"{_COUNT_OF}(?:samples?|instances?|inst|points|pts|objects|obs|observations|rows|records"
        "|examples|patterns|datapoints)n? (?:sample|data|dataset)?sizen? 样本(?:数量?|量|个数)"
    ),
    "d": _any_of(
        f"{_COUNT_OF}(?:dims?|dimensions?|dimensionality|features?|feats?|attributes?|attrs?"
        "|variables)d? 维[数度] 特征数 属性数?"
    ),
    "classes": _any_of(f"{_COUNT_OF}(?:class(?:es)?|categories)[kc]? true[kc] [kc]true 类别?数"),
    "k": _any_of(f"{_COUNT_OF}clusters?k? (?:no|number)(?:of)?k (?:聚类|类?簇)个?数目?"),
}
COUNTS = tuple(_HINTS)
_HINT_LETTERS = {"n": "n", "d": "d", "c": "classes", "k": "k"}
_PARAMETERS = _any_of(
    "args? (?:best|optimal)?(?:par|para|params?|parameters?)(?:values?|settings?)? settings? eps "
    "epsilon minpts minsamples dc sigma gamma alpha beta lambda bandwidth [αβγεθλμρστ] 参数值?"
)
_DESCRIPTIONS = _any_of("no id type source year venue ref(?:erence)?s? category domain 序号 编号")
SCALINGS = _any_of(
    "raw(?:data)? original(?:data)? (?:un|non)?(?:scaled|normali[sz]ed|standardi[sz]ed)(?:data)? "
    "zscored? minmax with(?:out)?(?:scaling|normali[sz]ation)"
)
_OWN_METHOD = _any_of(r"ours? (?:the|our)?proposed\w* our(?:method|approach|algorithm) 本文\w*")


def titled_roles(text: str) -> list[Role]:
    """The roles that a heading such as "Method" or "dataset \\ algorithm" announces, in order."""
    parts = [key(part) for part in re.split(r"[\\/|]", bare(text))]
    return [role for part in parts for role in Role if _TITLES[role].fullmatch(part)]


@lru_cache(maxsize=4096)
def is_title(text: str) -> bool:
    """Whether a heading only says what kind of thing stands under it."""
    return bool(titled_roles(text) or _GROUP_TITLES.fullmatch(key(text)))


def statistic_named(text: str) -> Statistic | None:
    spelled = key(text)
    return next((each for each, words in _STATISTICS.items() if words.fullmatch(spelled)), None)


def is_spread(text: str) -> bool:
    return text == "±" or bool(_SPREADS.fullmatch(key(text)))


@lru_cache(maxsize=4096)
def is_statistic(text: str) -> bool:
    return bool(statistic_named(text) or is_spread(text) or _OTHER_STATISTICS.fullmatch(key(text)))


@lru_cache(maxsize=4096)
def is_summary(text: str) -> bool:
    """Whether a row or column sums up the others: a mean, a rank, a count of wins."""
    counts_cases = re.search(r"[<>≤≥⩽⩾] ?\d", text)
    name = split_bracket(bare(text))[0]
    return bool(counts_cases or _SUMMARIES.fullmatch(key(name)))


@lru_cache(maxsize=4096)
def hint_named(text: str) -> str | None:
    """The name of a column that is not a result: n, d, classes, k, or else as it is printed."""
    text = bare(text)
    if len(letter := text.lstrip("# ").rstrip(".")) == 1 and letter.lower() in _HINT_LETTERS:
        return _HINT_LETTERS[letter.lower()]
    spelled = key(text)
    for name, words in _HINTS.items():
        if words.fullmatch(spelled):
            return name
    is_hint = (
        text in ("m", "p") or _PARAMETERS.fullmatch(spelled) or _DESCRIPTIONS.fullmatch(spelled)
    )
    return text if is_hint else None


def is_parameter(hint: str) -> bool:
    """Whether two results can differ in this hint alone."""
    return hint in ("k", "scale") or bool(_PARAMETERS.fullmatch(key(hint)))


def is_own_method(text: str) -> bool:
    return bool(_OWN_METHOD.fullmatch(key(text)))
