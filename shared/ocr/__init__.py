"""From the image of a page to its lines, with Tesseract."""
