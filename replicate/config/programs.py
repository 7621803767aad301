"""A method that is a `command` in its YAML: a program that reads a data file and writes labels."""

import hashlib
import re
import shlex
from dataclasses import dataclass
from inspect import Parameter
from numbers import Integral, Real
from pathlib import Path
from typing import Any

from replicate.config.specs import EUCLIDEAN, Parameters
from replicate.errors import ReplicateError, unknown

DATA, LABELS = "data", "labels"  # the placeholders of the two files
# What the harness fills in, with the default that a class would have.
_SUPPLIED = {"k": 2, "n_clusters": 2, "seed": 0, "metric": EUCLIDEAN}
_PLACEHOLDER = re.compile(r"\{([A-Za-z_]\w*)\}")
_ONLY_A_VALUE = re.compile(r"(?:-{0,2}[\w.-]+=)?\{(\w+)\}")  # {name}, or --option={name}
_BEFORE_CODE = ("--eval", "-e", "-E", "-c", "-r", "-batch")
_PLAIN_WORD = re.compile(r"[A-Za-z][\w-]*", re.ASCII)
_CODE_SUFFIXES = (".m", ".r", ".jl", ".py", ".oct", ".mex")
_COUNTING_FROM_ONE = ("octave", "matlab", "rscript", "julia")


@dataclass(frozen=True)
class Program:
    arguments: tuple[str, ...]  # with placeholders such as {k}
    defaults: Parameters  # of its placeholders, but for the two files
    noise_label: int | None = None

    @property
    def counts_from_one(self) -> bool:
        return Path(self.arguments[0]).name.lower().startswith(_COUNTING_FROM_ONE)

    def files(self) -> list[Path]:
        """The files that the command names, the code beside them, and that in named folders."""
        found: set[Path] = set()
        for path in filter(_exists, map(Path, self.arguments)):
            if path.is_file():
                found.add(path)
            others = path.rglob("*") if path.is_dir() else path.parent.glob("*")
            found |= {file for file in others if file.suffix.lower() in _CODE_SUFFIXES}
        return sorted(file for file in found if file.is_file())

    def source_digest(self) -> str:
        """Empty if the command names no script, since we then cannot see an edit."""
        scripts = [path for path in map(Path, self.arguments[1:]) if _exists(path)]
        if not scripts:
            return ""
        return hashlib.sha256(b"\0".join(file.read_bytes() for file in self.files())).hexdigest()

    def filled(self, values: Parameters, data: Path, labels: Path) -> list[str]:
        """The arguments of one run. A value may come from a paper, so none can become code."""
        files = {DATA: data.as_posix(), LABELS: labels.as_posix()}
        values, filled = {**self.defaults, **values}, []
        for before, argument in zip(("", *self.arguments), self.arguments, strict=False):
            is_code = before in _BEFORE_CODE or argument.partition("=")[0] in _BEFORE_CODE
            takes_word = bool(before and _ONLY_A_VALUE.fullmatch(argument)) and not is_code
            used = [name for name in _PLACEHOLDER.findall(argument) if name in values]
            texts = {name: _as_text(name, values[name], takes_word) for name in used} | files
            filled.append(_with_texts(argument, texts))
        return filled


def _with_texts(argument: str, texts: dict[str, str]) -> str:
    """Other braces stay, since MATLAB and R code has its own."""
    return _PLACEHOLDER.sub(lambda match: texts.get(match[1], match[0]), argument)


def _as_text(name: str, value: Any, takes_word: bool) -> str:
    if isinstance(value, Real):  # true and false are 1 and 0
        return str(int(value)) if isinstance(value, Integral) else repr(float(value))
    if value is None or value is Parameter.empty:
        raise ReplicateError(f"The command needs a value for {name}. Give one in its YAML.")
    if not isinstance(value, str) or not _PLAIN_WORD.fullmatch(value):
        raise ReplicateError(f"A command's {name} must be a number or one word, not {value!r}.")
    if not takes_word:
        raise ReplicateError(
            f"{name} is the word '{value}', and only numbers are put into code. "
            f"Pass {{{name}}} to a script, as an argument of its own."
        )
    return value


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:  # code is often too long for a file's name
        return False


def located(text: str, beside: Path | None) -> str:
    """A path that leads somewhere from the YAML's folder, as the working folder sees it."""
    if beside is None or not text or not _exists(beside / text) or Path(text).is_absolute():
        return text
    path = (beside / text).resolve()
    return f"./{path.relative_to(Path.cwd())}" if path.is_relative_to(Path.cwd()) else str(path)


def _arguments(name: str, command: Any) -> list[str]:
    try:
        arguments = shlex.split(command) if isinstance(command, str) else command
    except ValueError as error:
        raise ReplicateError(f"Cannot read the command of {name} ({error}).") from None
    is_list = isinstance(arguments, list) and arguments
    if not is_list or not all(isinstance(argument, str | Real) for argument in arguments):
        raise ReplicateError(
            f"Write the command of {name} as in 'command: octave run.m {{data}} {{k}} {{labels}}'."
        )
    return [str(argument) for argument in arguments]


def program_of(
    name: str, command: Any, parameters: Parameters, noise_label: int | None, beside: Path | None
) -> Program:
    """`parameters` has all that the config names, with None for those that have no value."""
    arguments = [located(argument, beside) for argument in _arguments(name, command)]
    used = {placeholder for text in arguments for placeholder in _PLACEHOLDER.findall(text)}
    for needed in DATA, LABELS, *parameters:
        if needed not in used:
            raise ReplicateError(f"The command of {name} is never given {{{needed}}}. Add that.")
    known = [DATA, LABELS, *_SUPPLIED, *parameters]
    for match in filter(None, map(_ONLY_A_VALUE.fullmatch, arguments)):
        if match[1] not in known:
            hint = f"Or give it a value, as in '{match[1]}: 1'."
            raise unknown(f"placeholder in the command of {name} called", match[1], known, hint)
    defaults = {key: default for key, default in _SUPPLIED.items() if key in used}
    defaults |= {key: Parameter.empty if v is None else v for key, v in parameters.items()}
    return Program(tuple(arguments), defaults, noise_label)
