"""Put a result into its output folder."""

import os
import platform
from typing import Any

from replicate.names import file_name
from replicate.report import formats
from replicate.report.figures import draw_figures
from replicate.report.folder import OutputFolder
from replicate.report.html import render_html
from replicate.report.sections import sections
from replicate.result import Result
from replicate.runs.identity import source_digest, versions


def _manifest(result: Result) -> dict[str, Any]:
    return {
        "config": result.plan.resolved(),
        "versions": {"source": source_digest(), **versions()},
        "machine": {
            "system": platform.platform(),
            "processor": platform.machine(),
            "cores": os.cpu_count(),
        },
        "data": {
            table.table.name: {name: data.fingerprint for name, data in table.data.items()}
            for table in result.table_results
        },
        "runs": {"computed": result.fitted, "reused": result.reused},
    }


def write_report(result: Result, folder: OutputFolder) -> None:
    fingerprints = draw_figures(result, folder)
    texts = {"runs.csv": formats.csv(result.runs), "claims.csv": formats.csv(result.claims)}
    for section in sections(result):
        for grid in section.grids + section.ranks:
            texts[f"tables/{grid.file_name}.csv"] = formats.csv(grid.frame)
            texts[f"tables/{grid.file_name}.md"] = formats.markdown(grid)
            texts[f"tables/{grid.file_name}.tex"] = formats.latex(grid)
    for name, labels in result.labels.items():
        texts[f"labels/{file_name(name.removesuffix('.csv'))}.csv"] = formats.csv(labels)
    texts["report.html"] = render_html(result, whole_page=True)
    files = {name: text.encode(errors="replace") for name, text in texts.items()} | result.images
    folder.commit(files, _manifest(result) | {"figures": fingerprints})
