"""Execute the notebooks in place, so that they ship with their outputs."""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient

_ROOT = Path(__file__).parents[1]


def execute(path: Path) -> None:
    """In an empty folder. Progress goes to stderr and depends on the machine, so it is dropped."""
    notebook = nbformat.read(path, 4)  # type: ignore[no-untyped-call]
    with TemporaryDirectory() as folder:
        resources = {"metadata": {"path": folder}}
        NotebookClient(notebook, timeout=600, record_timing=False, resources=resources).execute()
    for cell in notebook.cells:
        if "outputs" in cell:
            cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]
    notebook.metadata.pop("language_info", None)
    text = nbformat.writes(notebook)  # type: ignore[no-untyped-call]
    for local in folder, str(_ROOT), sys.prefix:
        if f"{local}/" in text:
            sys.exit(f"The output of {path.name} names {local}. Show no path in it.")
    path.write_text(f"{text}\n", encoding="utf-8")


def main() -> None:
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    os.environ["PYTHONPATH"] = str(_ROOT)
    for path in [*map(Path, sys.argv[1:])] or sorted(_ROOT.glob("notebooks/*.ipynb")):
        execute(path)


if __name__ == "__main__":
    main()
