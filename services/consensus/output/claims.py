"""An EPUB's accessibility metadata: what the book has, and what a person has checked."""

from collections.abc import Iterator

import numpy as np

from pecia.services.consensus.output.xhtml import escaped
from pecia.services.consensus.publication import Publication
from pecia.shared.contracts.edition_certificates import Certificate
from pecia.shared.contracts.editions import DOUBTFUL


def accessibility(book: Publication) -> Iterator[str]:
    pictures = [one for one in book.shown_figures if one.has_picture]
    all_described = all(one.description for one in pictures)
    features = {
        "displayTransformability": True,
        "tableOfContents": bool(book.chapters),
        "pageNavigation": bool(book.pages),
        "pageBreakMarkers": bool(book.pages),
        "alternativeText": bool(pictures) and all_described,
        # These say that the markup is right, which no program can know.
        "structuralNavigation": bool(book.chapters) and book.certificate is not None,
        "readingOrder": book.certificate is not None,
    }
    claims = [
        ("accessMode", "textual"),
        *[("accessMode", "visual")] * bool(pictures),
        ("accessModeSufficient", "textual" if all_described else "textual,visual"),
        *(("accessibilityFeature", feature) for feature, holds in features.items() if holds),
        ("accessibilityHazard", "none"),
    ]
    for name, value in claims:
        yield f'<meta property="schema:{name}">{value}</meta>'
    summary = " ".join(_caveats(book))
    yield f'<meta property="schema:accessibilitySummary" xml:lang="en" dir="ltr">{summary}</meta>'
    if book.certificate:
        yield from _conformance(book.certificate)


def _conformance(certificate: Certificate) -> Iterator[str]:
    yield f'<meta property="dcterms:conformsTo" id="conformance">{certificate.conforms_to}</meta>'
    certifier = 'property="a11y:certifiedBy" refines="#conformance" id="certifier"'
    yield f"<meta {certifier}>{escaped(certificate.certified_by)}</meta>"
    yield f'<meta property="dcterms:date" refines="#certifier">{certificate.date}</meta>'
    if credential := escaped(certificate.credential or ""):
        yield f'<meta property="a11y:certifierCredential" refines="#certifier">{credential}</meta>'
    if report := escaped(certificate.report or ""):
        yield f'<link rel="a11y:certifierReport" refines="#certifier" href="{report}"/>'


def _caveats(book: Publication) -> Iterator[str]:
    edition, figures = book.edition, book.shown_figures
    if book.certificate:
        yield "The text was read from print by machine, and then reviewed by a person."
    elif edition.collated:
        yield "The text was made by machine from several copies, and may hold errors of OCR."
    else:
        yield "Uncollated: the text was made by machine from one copy, and may hold errors of OCR."
    if doubts := np.count_nonzero(edition.confidences < DOUBTFUL):
        yield f"Doubtful words that have not been reviewed: {doubts:,} of {len(edition.words):,}."
    if not book.chapters:
        yield "It has no headings."
    if not book.certificate:
        yield "Its structure was found by machine, and nobody has certified it."
    if edition.questions:
        yield f"Places where the structure is in doubt: {len(edition.questions):,}."
    if figures:
        described = sum(bool(one.description) for one in figures)
        yield f"Figures with a description: {described:,} of {len(figures):,}."
    if lacking := sum(not one.has_picture for one in figures):
        yield f"Figures whose picture is not included: {lacking:,}."
