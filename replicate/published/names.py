"""Tell which of our data sets, methods and metrics a printed name stands for."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum, StrEnum
from pathlib import Path
from types import MappingProxyType
from typing import Any, Self

from replicate.config.library import Library
from replicate.errors import ReplicateError, nearest
from replicate.published.grid import plain, shown
from replicate.published.paper import Name
from replicate.published.spelling import bare, is_marked_ours, key, split_bracket

Parameters = tuple[tuple[str, float | str], ...]


class Role(StrEnum):
    DATASET = "dataset"
    METHOD = "method"
    METRIC = "metric"


class _Rank(IntEnum):
    """Where a spelling comes from. The first rank that has it decides."""

    USER_ALIAS = 0
    USER_LIST = 1
    NAME_OR_ALIAS = 2
    TITLE = 3
    WITHOUT_FOLDER = 4


# Words that add nothing to a name: "the Iris data set", "DBSCAN algorithm", "Dunn index".
_FILLERS = {
    Role.DATASET: re.compile(r"^(?:(?:the|uci) )+|[ _-]data(?: ?set|base)?$|\(uci\)|数据集$", re.I),
    Role.METHOD: re.compile(
        r"^(?:the|standard|original|classic(?:al)?)\b|[ _](?:algorithm|method|clustering)$|算法$"
        r"|(?<=\w) \(?(?:original|standard|euclidean|l2)\)?$",
        re.I,
    ),
    Role.METRIC: re.compile(r"^(?:the|clustering)\b|[ _-](?:index|indices|scores?|values?)$", re.I),
}
_HIERARCHICAL = re.compile(
    r"(?<![a-z])(?:hierarchical|agglomerative|agglom?|agg|clustering|hac|ahc|hca?|ac|link(?:age)?)"
    r"(?![a-z])",
    re.I,
)
_IMPORT_PATH = re.compile(r"[A-Za-z_]\w*(?:\.[A-Za-z_]\w*)+", re.ASCII)
_ASSIGNMENT = re.compile(r"([^\W\d]\w*) ?= ?([-+]?[\w.]+(?:[-+]\d+)?) ?%?")
_SHORTEST_ABBREVIATION = 4  # letters
_SIZES = ("n", "d", "m", "p", "k", "c")  # "Iris (n=150)" is Iris, and "Iris (noise=0.1)" is not
_VARIANTS = {
    "rbf": ("affinity", "rbf"),
    "knn": ("affinity", "nearest_neighbors"),
    **{kernel: ("kernel", kernel) for kernel in ("cutoff", "gaussian")},
    **{kind: ("covariance_type", kind) for kind in ("full", "tied", "diag", "spherical")},
}
_PARAMETER_SPELLINGS = {
    "ε": "eps",
    "epsilon": "eps",
    "minpts": "min_samples",
    "γ": "gamma",
    "g": "gini",
    "p": "percent",
}


@dataclass(frozen=True)
class _Spellings:
    """The names of one role."""

    ours: dict[str, str] = field(default_factory=dict)  # by their lower case
    ranks: dict[_Rank, dict[str, dict[str, None]]] = field(default_factory=dict)
    in_words: dict[str, list[str]] = field(default_factory=dict)  # each name's, as they are listed

    def add(self, rank: _Rank, spelling: object, name: str) -> None:
        if spelling and (spelled := key(str(spelling))):
            self.ranks.setdefault(rank, {}).setdefault(spelled, {})[name] = None
            if rank >= _Rank.NAME_OR_ALIAS:
                self.in_words.setdefault(name, []).append(str(spelling))

    def describe(self, name: str, about: Mapping[str, Any]) -> None:
        self.ours[name.casefold()] = name
        aliases = about.get("aliases") or ()
        for alias in name, *([aliases] if isinstance(aliases, str) else aliases):
            self.add(_Rank.NAME_OR_ALIAS, alias, name)
        for title in about.get("title"), about.get("short"):
            self.add(_Rank.TITLE, title, name)

    def meanings(self, text: str, last: _Rank = _Rank.WITHOUT_FOLDER) -> tuple[str, ...]:
        spelled = key(text)
        found = (self.ranks.get(rank, {}).get(spelled) for rank in _Rank if rank <= last)
        return tuple(next(filter(None, found), ()))

    def abbreviated(self, text: str) -> tuple[str, ...]:
        """What "Comp. Link." or "image seg." is short for, if that is one thing."""
        words = re.findall(r"[^\W_]+\.?", text.casefold())
        if not re.search(r"[^\W\d]{2}\.(?: |$)", text) or len(key(text)) < _SHORTEST_ABBREVIATION:
            return ()
        short = re.compile(r"[\W_]+".join(word.replace(".", r"\w*") for word in words), re.I)
        found = [
            name
            for name, spellings in self.in_words.items()
            if any(map(short.fullmatch, spellings))
        ]
        return tuple(found) if len(found) == 1 else ()

    def copy(self) -> "_Spellings":
        ranks = {
            rank: {spelled: dict(names) for spelled, names in spellings.items()}
            for rank, spellings in self.ranks.items()
        }
        return replace(self, ranks=ranks)


class Vocabulary:
    """Every name that we know, under every spelling that is listed for it."""

    def __init__(
        self,
        library: Library,
        spellings: dict[Role, _Spellings],
        preferred: frozenset[str] = frozenset(),
        defined: Mapping[tuple[Role, str], tuple[str, ...]] | None = None,
    ) -> None:
        self._library = library
        self._defined = dict(defined or {})  # what one paper means by a name, by its key
        self._spellings = spellings
        self._preferred = preferred  # the user's lists, which settle a name with two meanings
        self._found: dict[tuple[Role, str], tuple[Name, Parameters]] = {}

    @classmethod
    def of(cls, library: Library, aliases: Mapping[str, str] = MappingProxyType({})) -> Self:
        spellings = {role: _Spellings() for role in Role}
        for name, entry in library.catalogue.items():
            spellings[Role.DATASET].describe(name, entry)
            spellings[Role.DATASET].add(_Rank.WITHOUT_FOLDER, name.rpartition("/")[2], name)
        for name, kind in library.method_kinds.items():
            spellings[Role.METHOD].describe(name, library.get(kind, name).get("about") or {})
        for name in library.paths["metric"]:
            spellings[Role.METRIC].describe(name, library.get("metric", name))
        without_aliases = cls(library, spellings)
        spellings = {role: each.copy() for role, each in spellings.items()}
        for printed, target in aliases.items():
            for role, name in without_aliases._targets(str(printed), str(target)).items():
                spellings[role].add(_Rank.USER_ALIAS, plain(str(printed)), name)
                if name.casefold() not in spellings[role].ours:  # as the long CSV spells it
                    spellings[role].add(_Rank.USER_LIST, name, name)
        return cls(library, spellings)

    def knowing(self, listed: Mapping[Role, Iterable[str]]) -> "Vocabulary":
        """With the user's own files and code, under their short names too."""
        spellings = {role: each.copy() for role, each in self._spellings.items()}
        preferred = set()
        for role, items in listed.items():
            for item in items:
                name = self.written(role, item).ours or item
                preferred.add(name)
                if name.casefold() not in spellings[role].ours:
                    short = Path(name).stem if role is Role.DATASET else name.rpartition(".")[2]
                    spellings[role].add(_Rank.USER_LIST, name, name)
                    spellings[role].add(_Rank.USER_LIST, short, name)
        return Vocabulary(self._library, spellings, frozenset(preferred))

    def defining(self, defined: Mapping[tuple[Role, str], tuple[str, ...]]) -> "Vocabulary":
        """With a paper's own meanings, which come after the user's and before ours."""
        return Vocabulary(self._library, self._spellings, self._preferred, defined)

    @property
    def catalogue(self) -> Mapping[str, Any]:
        return self._library.catalogue

    def is_users(self, role: Role, printed: str) -> bool:
        """Whether one of the user's aliases or own files gives the name its meaning."""
        texts = plain(printed), bare(plain(printed))
        return any(self._spellings[role].meanings(text, _Rank.USER_LIST) for text in texts)

    def candidates(self, role: Role, printed: str) -> tuple[str, ...]:
        """All that the name could mean."""
        name = self.find(role, printed)
        return (name.ours,) if name.ours else name.meanings

    def names(self, role: Role) -> list[str]:
        return list(self._spellings[role].ours.values())

    def spellings_of(self, role: Role, ours: str) -> list[str]:
        return self._spellings[role].in_words.get(ours, [])

    def find(self, role: Role, printed: str) -> Name:
        """What a paper's name stands for. No code is imported on a paper's word."""
        return self.with_parameters(role, printed)[0]

    def with_parameters(self, role: Role, printed: str) -> tuple[Name, Parameters]:
        """The name, and what it states: "DBSCAN (eps=0.3)", "gini_0.3", "Iris (n=150)"."""
        if (role, printed) not in self._found:
            meanings, parameters = self._read(role, plain(printed))
            chosen = [each for each in meanings if each in self._preferred]
            meanings = tuple(chosen) if len(chosen) == 1 else meanings
            if len(meanings) == 1:
                name = Name(shown(printed), meanings[0])
            else:
                name = Name(shown(printed), None, meanings)
            self._found[role, printed] = name, parameters
        return self._found[role, printed]

    def named(self, role: Role, text: str) -> Name:
        """As `find`, but our own exact name wins over its other meanings: "hc" is not Ward's."""
        spellings = self._spellings[role]
        is_aliased = spellings.meanings(text, _Rank.USER_ALIAS)
        if not is_aliased and text.casefold() in spellings.ours:
            return Name(text, spellings.ours[text.casefold()])
        return self.find(role, text)

    def written(self, role: Role, text: str) -> Name:
        """What the user's own word stands for. Only this may be code, a file or a download."""
        spellings = self._spellings[role]
        is_listed = spellings.meanings(text, _Rank.USER_ALIAS) or text.casefold() in spellings.ours
        if not is_listed and role is Role.DATASET and self._is_users_data(text):
            return Name(text, text)
        name = self.named(role, text)
        is_code = role is not Role.DATASET and _IMPORT_PATH.fullmatch(text)
        return Name(text, text) if is_code and not (name.ours or name.meanings) else name

    def _is_users_data(self, text: str) -> bool:
        numbered = re.fullmatch(r"(.+?):\d+(?:\+[a-z]+)*", text)
        stems = "uci", "openml", *self._library.catalogue
        return _is_file(text) or bool(numbered and numbered[1] in stems)

    def knows(self, role: Role, printed: str) -> bool:
        return bool(self.candidates(role, printed))

    def in_own_words(self, method: Name, stated: Parameters) -> Parameters:
        """Parameters under the method's names for them, where those can be told: ε is eps."""
        settings = self._settings(method.ours)
        return tuple((_parameter(word, settings), value) for word, value in stated)

    def settings_among(self, method: Name, hints: Mapping[str, str]) -> Parameters:
        """Those hints that give a number for one of the method's parameters, such as eps."""
        stated = tuple(
            (word, typed(text))
            for word, text in hints.items()
            if len(key(word)) > 1 or not word.isascii()
        )
        own = self.in_own_words(method, stated)
        settings = self._settings(method.ours)
        return tuple((word, it) for word, it in own if word in settings and not isinstance(it, str))

    def without_k(self, method: Name, stated: Parameters) -> tuple[int | None, Parameters]:
        """Take k out of the parameters, if for this method it can only count the clusters."""
        settings = self._settings(method.ours)
        finds_k = (settings.get("about") or {}).get("k") in ("found", "optional")
        takes_k = bool(settings) and not finds_k and "n_neighbors" not in settings
        for word, value in stated:
            is_k = word == "n_clusters" or (takes_k and word.lower() == "k")
            if is_k and isinstance(value, int) and value > 0:
                return value, tuple(each for each in stated if each[0] != word)
        return None, stated

    def can_be_percent(self, metric: Name) -> bool:
        """False for sums, counts and times, to which a caption's "(%)" does not refer."""
        if metric.ours not in self._library.paths["metric"]:
            return True
        settings = self._library.get("metric", str(metric))
        return bool(settings.get("percent") or settings.get("better") == "higher")

    def is_higher_better(self, metric: Name) -> bool:
        """False for a metric that is not known, which beside "worst" is mostly an objective."""
        is_ours = metric.ours in self._library.paths["metric"]
        return is_ours and self._library.get("metric", str(metric)).get("better") == "higher"

    def _targets(self, printed: str, target: str) -> dict[Role, str]:
        """What the right side of one of the user's aliases is."""
        names = {role: self.written(role, target).ours for role in Role}
        exact = [role for role in Role if target in self._spellings[role].ours.values()]
        if _is_file(target):
            exact = [Role.DATASET]
        if found := {role: name for role in exact or Role if (name := names[role])}:
            return found
        known = [name for each in self._spellings.values() for name in each.ours.values()]
        raise ReplicateError(
            f"aliases maps '{printed}' to '{target}', which is no name of ours, import path or "
            f"file. Did you mean '{nearest(target, known)}'?"
        )

    def _rows(self, dataset: str) -> int | None:
        entry = self._library.catalogue.get(dataset, {})
        shape = self._library.catalogue.get(entry.get("same_as", ""), entry).get("shape")
        return int(shape[0]) if shape else None

    def _settings(self, method: str | None) -> Mapping[str, Any]:
        kind = self._library.method_kinds.get(method or "")
        return self._library.get(kind, method) if method and kind else {}

    def _read(self, role: Role, text: str) -> tuple[tuple[str, ...], Parameters]:
        spellings = self._spellings[role]
        if users := spellings.meanings(text, _Rank.USER_LIST):
            return users, ()
        if special := self._special(role, text):
            return (special,), ()
        name = bare(text)
        if is_marked_ours(text) and len(key(name)) <= 2 and name.casefold() not in spellings.ours:
            return spellings.meanings(name, _Rank.USER_LIST), ()  # a new "SC" is not spectral
        stated, name = stated_parameters(name)
        meanings = self._meanings(role, name)
        if role is Role.METHOD and not meanings and not stated:
            return self._with_bare_value(name)
        if role is Role.METHOD:
            return meanings, self.in_own_words(Name(name, next(iter(meanings), None)), stated)
        is_described = role is Role.DATASET and all(key(word) in _SIZES for word, _ in stated)
        return (meanings, stated) if is_described or not stated else ((), ())

    def _special(self, role: Role, text: str) -> str | None:
        """Those of our compound names that make no work: wine+outlier, class_correct.setosa."""
        if role is Role.METRIC:
            metric, _, column = text.partition(".")
            ours = self._spellings[role].ours.get(metric.casefold())
            is_by_class = ours and ours.startswith("class_") and column and column[0] != " "
            return f"{ours}.{column}" if is_by_class else None
        stem = text.removesuffix("+outlier")
        if role is Role.DATASET and stem != text and "+outlier" not in stem:
            base = self.find(role, stem).ours
            return base and f"{base}+outlier"
        return None

    def _meanings(self, role: Role, name: str) -> tuple[str, ...]:
        spellings = self._spellings[role]
        if users := spellings.meanings(name, _Rank.USER_LIST):
            return users
        if (role, key(name)) in self._defined:
            return self._defined[role, key(name)]
        if (
            role is Role.DATASET
            and name.casefold() in spellings.ours
            and not spellings.meanings(name)[1:]
        ):
            return (spellings.ours[name.casefold()],)
        found = spellings.meanings(name) or spellings.meanings(_FILLERS[role].sub("", name))
        if not found and role is Role.METHOD and _HIERARCHICAL.search(name):
            found = spellings.meanings(f"{_HIERARCHICAL.sub('', name)} linkage")
        if not found and role is Role.METRIC and len(name) > 3:  # "accuracies", "error rates"
            found = spellings.meanings(re.sub(r"s$", "", re.sub(r"ies$", "y", name)))
        if not found and role is Role.METHOD and key(name) == "avg":
            found = spellings.meanings("average")
        found = found or spellings.abbreviated(name)
        outside, inside = split_bracket(name)
        if not found and role is Role.DATASET and re.match(r"\d+ ?[,×x/] ?\d", inside):
            rows = int(re.split(r"\D", inside)[0])  # "Wine (178, 13, 3)", but not "Digits (3, 8)"
            found = tuple(
                each for each in self._meanings(role, outside) if self._rows(each) == rows
            )
        if not found and inside:  # "Density peaks (DPC)": both halves must agree
            agreed = self._meanings(role, inside)
            found = tuple(each for each in self._meanings(role, outside) if each in agreed)
        return found

    def _with_bare_value(self, name: str) -> tuple[tuple[str, ...], Parameters]:
        """A value without its parameter's name: gini_0.3, Spectral (RBF), k-means (k-means++)."""
        number = re.fullmatch(r"(.+?)[ _(-]+(\d*\.\d+)\)?", name)
        method, value = number.groups() if number else split_bracket(name)
        meanings = self._meanings(Role.METHOD, method) if value else ()
        settings = self._settings(meanings[0]) if len(meanings) == 1 else {}
        real = [word for word, it in settings.items() if isinstance(it, float) and word != "tol"]
        if number and len(real) == 1:
            return meanings, ((real[0], float(value)),)
        if (variant := _VARIANTS.get(key(value))) and variant[0] in settings:
            return meanings, (variant,)
        starts = self._meanings(Role.METHOD, value) if meanings == ("kmeans",) else ()
        kinds = {self._library.method_kinds.get(start) for start in starts}
        return (starts if kinds == {"initializer"} else ()), ()


def assignments(text: str) -> dict[str, str]:
    """Each "dc = 2%" in a text, as it is printed."""
    return dict(re.findall(r"([^\W\d]\w*) ?= ?([-+]?[\d.]*\d(?:[eE][-+]?\d+)?(?: ?%)?)", text))


def stated_parameters(text: str) -> tuple[Parameters, str]:
    """Each "eps=0.3" in a name, and the name without them."""
    stated = tuple((word, typed(value)) for word, value in _ASSIGNMENT.findall(text))
    if not stated:
        return (), text
    return stated, re.sub(r"[(\[][ ,;]*[)\]]|\bwith\b", "", _ASSIGNMENT.sub("", text)).strip(" ,;:")


def _is_file(text: str) -> bool:
    try:
        return Path(text).expanduser().is_file()
    except (OSError, RuntimeError):  # too long for a path, or "~" before no user's name
        return False


def _parameter(word: str, settings: Mapping[str, Any]) -> str:
    """The method's own word for a parameter, or else the printed one."""
    spellings = key(word), key(_PARAMETER_SPELLINGS.get(key(word), word))
    return next((each for each in settings if key(each) in spellings), word)


def typed(text: str) -> float | str:
    if re.fullmatch(r"[-+]?\d{1,18}", text):
        return int(text)
    return float(text) if re.fullmatch(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?", text) else text
