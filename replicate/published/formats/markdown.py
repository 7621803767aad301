"""Tables in Markdown, which may also be written in HTML there."""

from markdown_it import MarkdownIt

from replicate.published.formats.html import html_grids
from replicate.published.grid import Grid


def markdown_grids(text: str) -> list[Grid]:
    return html_grids(MarkdownIt("commonmark").enable("table").render(text))
