"""The pages of a document that have no text, or none that is language."""

from pecia.shared.contracts.layout import Layout
from pecia.shared.contracts.read_report import TextFaults
from pecia.shared.text.garbling import is_garbled


def text_faults(name: str, text: str, layout: Layout | None) -> TextFaults | None:
    """None if every page is sound. A text with no layout counts as one page."""
    pages = [[text]]
    if layout and layout.pages:
        pages, lines = [[] for _ in layout.pages], layout.lines
        for page, start, end in zip(lines.pages, lines.starts, lines.ends, strict=True):
            pages[page].append(text[start:end])
    texts = list(enumerate(map("\n".join, pages), 1))
    blank = [number for number, page in texts if not page.strip()]
    garbled = [number for number, page in texts if is_garbled(page)]
    if not blank and not garbled:
        return None
    return TextFaults(
        document=name, pages=len(pages), pages_without_text=blank, garbled_pages=garbled
    )
