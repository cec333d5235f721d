"""How much input is too much. Each limit lies well above what archives hold."""

MEBIBYTE = 1 << 20

# One document, line, cell, or file that must be held whole. A long novel is 3 MiB.
MAX_TEXT_BYTES = 128 * MEBIBYTE

# Text packs about 4 to 1 and OCR markup about 20 to 1; a bomb packs 1,000 to 1. Small files are
# exempt, since a short repetitive text may pack as well as a bomb does.
MAX_EXPANSION = 200
FREE_EXPANSION_BYTES = 32 * MEBIBYTE

# What one request's uploads may unpack to, with each document counted as its text and this much.
MAX_UPLOAD_BYTES = 1024 * MEBIBYTE
DOCUMENT_BYTES = 512

# A delivery of zipped issues inside a zip is two deep; a DOCX in one of them makes three.
MAX_ARCHIVE_DEPTH = 3
MAX_ARCHIVE_MEMBERS = 1_000_000

# Files that one file takes in with XInclude. An edition of letters may have one for each.
MAX_INCLUSIONS = 100_000
MAX_INCLUSION_DEPTH = 10

# Tags and attributes held at once: in a file of TEI, HTML or DOCX, or on a page of OCR. Each takes
# some 200 bytes. A page of a newspaper in ALTO has 100,000.
MAX_MARKUP = 4_000_000

# A spreadsheet has at most 16,384 columns.
MAX_COLUMNS = 16_384

# For PDF, XLSX and Parquet. A sheet of a million verses takes 500 MiB and 5 seconds.
MAX_READER_BYTES = 1024 * MEBIBYTE
MAX_READER_SECONDS = 30

# For OCR. A broadsheet at 400 dots an inch has 90 million pixels, and a bound year of a daily paper
# some 3,000 pages.
MAX_PIXELS = 120_000_000
MAX_SCAN_PAGES = 10_000
