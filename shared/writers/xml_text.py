"""The characters that XML 1.0 cannot carry, even as references. OCR is full of form feeds."""

import re

NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def xml_text(text: str) -> str:
    """With a space for each of them, so that offsets stay."""
    return NOT_XML.sub(" ", text)
