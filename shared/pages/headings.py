"""What a chapter's heading looks like."""

import regex

_DIVISIONS = (
    "chap(?:ter|itre|\\.)?|cap(?:[ií]tulo|itolo|[ií]tol|itolul|ut|\\.)|[kc]apit(?:el|tel|ola)|"
    "hoofdstuk|rozdział|fejezet|luku|bölüm|canto|chant|gesang|stave|letter|lettre|brief|scene|"
    "глава|розділ|κεφ[αά]λαιον?|פרק|الفصل|فصل|الباب|अध्याय"
)
_PARTS = (
    "book|part|volume|act|livre|partie|tome|acte|buch|th?eil|band|libro|liber|parte|tomo|boek|deel|"
    "часть|книга|том|βιβλ[ιί]ον?|μ[εέ]ρος|ספר|חלק|الجزء"
)
_SECTIONS = (
    "preface foreword introduction prologue epilogue conclusion afterword appendix glossary index "
    "bibliography vorwort vorrede einleitung nachwort anhang préface avant-propos épilogue "
    "appendice prefazione introduzione prefacio prólogo introducción epílogo apéndice voorwoord "
    "inleiding praefatio предисловие введение эпилог"
)
_COUNT = "[0-9０-９一二三四五六七八九十百千零〇]+"


def _heading(words: str, counters: str) -> regex.Pattern[str]:
    # "Chapter XII. The Title", "Chapter the Last", "Erstes Kapitel." and "第三回".
    numeral = r"(?:\d+|(?-i:[IVXLC]+))"
    return regex.compile(
        rf"(?!(?-i:\p{{Ll}}))(?:(?:{words}) ?{numeral}(?:[.:—]? ?(?!(?-i:\p{{Ll}})|[ ,;]).*)?"
        rf"|(?:{words})(?: the)? [^\s,;]{{1,14}}"
        rf"|\w+(?:e[srn]|e|\.|ий|ая) (?-i:(?=\p{{Lu}}))(?:{words})\.?"
        rf"|第{_COUNT}[{counters}].*)",
        regex.IGNORECASE,
    )


_CHAPTER, _PART = _heading(_DIVISIONS, "章回節节話"), _heading(_PARTS, "部卷巻篇編")
# "Drittes Kapitel." with a speck in it, or its ordinal misread.
_MISREAD = regex.compile(
    r"(?=.*\p{Lu}.* )(?:\S{1,2} )?\S+ (?:[KC]apitel|Chapter|Chapitre){i<=1:\W}\W?"
)
LONGEST_HEADING = 100
_NUMERAL = regex.compile(r"\W{0,2}(?:\d{1,3}|[IVXLC]{1,7})\W{0,2}")
_TITLED = regex.compile(r"[\dIVXLC][.:—]? \w")
# The word for a division, and whatever OCR has made of its number.
MISNUMBERED = regex.compile(
    rf"(?=\p{{Lu}})((?i:{_DIVISIONS}|{_PARTS}))"
    rf"(?: (\S{{1,5}}?|[VXLC][IVXLC]\S{{4,7}}?)|(?<=\p{{Lu}})([IHVXl1!]{{1,4}}))(\.?)"
)
_PROSE = regex.compile(r"(?:Book|Part|Act|Band|Brief|Chant|Chap|Letter|Scene|Volume) \p{Ll}+\W+$")


def _names(pattern: regex.Pattern[str], line: str) -> bool:
    return len(line) <= LONGEST_HEADING and bool(pattern.fullmatch(line)) and not _PROSE.match(line)


def is_part(line: str) -> bool:
    """Whether a line names a book, part or volume, which holds chapters."""
    misread = line.isupper() and MISNUMBERED.fullmatch(line)
    return _names(_PART, f"{misread[1]} 1" if misread else line)


def is_section(line: str) -> bool:
    """Whether a line names a preface, an appendix or the like, which stands beside the chapters."""
    return line[:1].isupper() and line.rstrip(".").lower() in _SECTIONS.split()


def is_label(line: str) -> bool:
    """Whether a line only numbers a division, so that its title may follow."""
    return bool(_NUMERAL.fullmatch(line) or MISNUMBERED.fullmatch(line)) or (
        line.count(" ") < 3 and is_division(line) and not _TITLED.search(line)
    )


def is_division(line: str) -> bool:
    return _names(_CHAPTER, line) or is_part(line) or _names(_MISREAD, line)
