"""Tables in Markdown, which may also be written in HTML there."""

from markdown_it import MarkdownIt

from replicate.published.formats.html import html_grids
from replicate.published.grid import Grid
from replicate.published.limits import check_cells


def markdown_grids(text: str) -> list[Grid]:
    check_cells(text.count("|") // 2)  # before it is parsed
    return html_grids(MarkdownIt("commonmark").enable("table").render(text))
