"""Read a paper in the test's own process, which is quicker."""

import subprocess
from pathlib import Path

from conftest import program, write

from replicate.config.library import Library
from replicate.published.names import Vocabulary
from replicate.published.read import Request, with_cells

VOCABULARY = Vocabulary.of(Library())


def read_uncapped(path, vocabulary=VOCABULARY, *lists, **options):
    return with_cells(Request(Path(path), vocabulary, *lists, **options)(), Path(path))


def typeset(source):
    write("paper.tex", source)
    command = [program("pdflatex"), "-interaction=batchmode", "paper.tex"]
    subprocess.run(command, check=True, capture_output=True)
    return Path("paper.pdf")
