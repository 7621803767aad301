"""Tables in Markdown, which may also be written in HTML there."""

from markdown_it import MarkdownIt

from replicate.published.formats.html import html_grids
from replicate.published.grid import Grid
from replicate.published.names import Vocabulary


def markdown_grids(text: str, vocabulary: Vocabulary) -> list[Grid]:
    return html_grids(MarkdownIt("commonmark").enable("table").render(text))
