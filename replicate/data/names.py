"""What a column's name says about its role."""

import re
import unicodedata

from replicate.data.dataset import TARGET_PREFIX

_CLASS_WORDS = (
    "class|classes|label|labels|target|species|variety|cluster|group|category|truth|outcome"
    "|klasse|classe|clase|класс|类别|類別|标签|標籤|클래스|クラス|ラベル"
)
_CLASS_NAME = re.compile(
    rf"(true|actual|ground|groundtruth|target)?({_CLASS_WORDS})(id|no|number|names?|labels?)?"
    r"|gt|gnd|ytrue"
)
# The things that tables have a row for.
_THINGS = (
    "account|case|client|cust|customer|employee|entry|instance|invoice|item|member|object|obs"
    "|observation|order|participant|patient|person|point|product|record|respondent|row|sample"
    "|samplecode|serial|specimen|student|subject|transaction|user"
)
_NUMBERING = "id|no|nr|num|number|key|code|idx|index"
_NUMBERED_THING = re.compile(rf"({_THINGS})({_NUMBERING})|id({_THINGS})")
_ROW_NUMBERS = re.compile(r"no|nr|sno|slno|srno|idx|index|rows?|rownames?|level\d|[uo]id|[ug]uid")
_OFTEN_A_KEY = re.compile(
    rf"{_THINGS}|key|code|.*(id|identifier|nr|number)|.*(编号|番号)|序号|номер"
)
_WORD_IN_ID = re.compile(r".*(acid|[lp]aid|brid|covid|grid|lipid|mid|oid|[aeo]lid|rapid|uid)")


def folded(name: object) -> str:
    """A name as it is compared with what the user typed."""
    return unicodedata.normalize("NFC", str(name)).strip().casefold()


def _words(name: str) -> list[str]:
    """The same words for "Customer ID", "customer_id" and "customerId"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return re.findall(r"[^\W_]+", folded(spaced))


def _joined(name: str) -> str:
    return "".join(_words(name))


def means_classes(name: str) -> bool:
    return name.startswith(TARGET_PREFIX) or bool(_CLASS_NAME.fullmatch(_joined(name)))


def means_date(name: str) -> bool:
    return not {"date", "datetime", "timestamp"}.isdisjoint(_words(name)[-1:])


def means_identifier(name: str) -> bool:
    """Names that settle it for a column of whole numbers, even if some are repeated."""
    words, joined = _words(name), _joined(name)
    is_sign = name.endswith(("#", "№"))
    is_pandas_index = bool(re.fullmatch(r"Unnamed: [\d.]+", name))
    return (
        "id" in words[:1] + words[-1:]
        or is_sign
        or is_pandas_index
        or bool(_NUMBERED_THING.fullmatch(joined) or _ROW_NUMBERS.fullmatch(joined))
    )


def may_mean_identifier(name: str) -> bool:
    """Names such as "storeid" and "Ticket No", which settle it only if the values are distinct."""
    words = _words(name)
    if not words or _WORD_IN_ID.fullmatch(words[-1]):
        return False
    return words[-1] in ("no", "num", "key", "code") or bool(_OFTEN_A_KEY.fullmatch(_joined(name)))
