"""Write highlights with comments into a copy of a PDF."""

import ctypes
import io
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from replicate.published.paper import Box

_MARGIN = 0.8  # points
_OPAQUE = 255  # a highlight is multiplied with the page, so the print shows through


class Highlight(NamedTuple):
    box: Box
    colour: str  # as in "bfe8d6"
    title: str
    comment: str


def _add(page: Any, highlight: Highlight) -> None:
    import pypdfium2.raw as pdfium

    box = highlight.box
    left, right = box.left - _MARGIN, box.right + _MARGIN
    bottom, top = box.bottom - _MARGIN, box.top + _MARGIN
    annotation = pdfium.FPDFPage_CreateAnnot(page, pdfium.FPDF_ANNOT_HIGHLIGHT)
    pdfium.FPDFAnnot_SetRect(annotation, pdfium.FS_RECTF(left, top, right, bottom))
    corners = pdfium.FS_QUADPOINTSF(left, top, right, top, left, bottom, right, bottom)
    pdfium.FPDFAnnot_AppendAttachmentPoints(annotation, corners)
    colour = *bytes.fromhex(highlight.colour), _OPAQUE
    pdfium.FPDFAnnot_SetColor(annotation, pdfium.FPDFANNOT_COLORTYPE_Color, *colour)
    pdfium.FPDFAnnot_SetFlags(annotation, pdfium.FPDF_ANNOT_FLAG_PRINT)
    for key, text in (b"T", highlight.title), (b"Contents", highlight.comment):
        encoded = ctypes.create_string_buffer(f"{text}\0".encode("utf-16-le", errors="replace"))
        pdfium.FPDFAnnot_SetStringValue(
            annotation, key, ctypes.cast(encoded, pdfium.FPDF_WIDESTRING)
        )
    pdfium.FPDFPage_CloseAnnot(annotation)


def annotated(path: Path, highlights: Iterable[Highlight]) -> bytes:
    """Only the pages are copied, so the document's own scripts and attachments stay behind."""
    from pypdfium2 import PdfDocument

    original, copy, saved = PdfDocument(path.read_bytes()), PdfDocument.new(), io.BytesIO()
    try:
        copy.import_pages(original)
        pages: dict[int, Any] = {}
        for highlight in highlights:
            if (number := highlight.box.page) not in pages:
                pages[number] = copy[number - 1]
            _add(pages[number], highlight)
        copy.save(saved)
    finally:
        copy.close()
        original.close()
    return saved.getvalue()
