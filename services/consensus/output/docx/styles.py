"""The styles and list numbering of a DOCX. All of its looks are here, and none in its text."""

from collections.abc import Sequence

from pecia.services.consensus.output.xhtml import escaped
from pecia.shared.pages.lists import BULLET, Count

DEEPEST = 9
# Lengths are in twentieths of a point, and sizes of type in half points.
_INDENT = 480
_CENTRED = '<w:jc w:val="center"/>'
_BOLD, _ITALIC = "<w:b/><w:bCs/>", "<w:i/><w:iCs/>"
_SET_IN = f'<w:ind w:left="{_INDENT}" w:right="{_INDENT}"/>'
_HANGING = f'<w:ind w:left="{2 * _INDENT}" w:hanging="{_INDENT}"/>'
_SIDES = ("top", "left", "bottom", "right", "insideH", "insideV")
_NUMERALS = {
    "1": "decimal",
    "a": "lowerLetter",
    "A": "upperLetter",
    "i": "lowerRoman",
    "I": "upperRoman",
}


def _size(points: int) -> str:
    return f'<w:sz w:val="{2 * points}"/><w:szCs w:val="{2 * points}"/>'


def _spacing(before: int, after: int) -> str:
    return f'<w:spacing w:before="{before}" w:after="{after}"/>'


# Each by its name, with the looks of its paragraphs and of their letters. Programs know Word's own
# styles by these names, some of which are in lower case.
_PARAGRAPHS = {
    "Body Text": (_spacing(120, 120), ""),
    "Title": (_CENTRED, _BOLD + _size(24)),
    "Subtitle": ("<w:keepNext/>" + _CENTRED, _size(14)),
    "Author": (_CENTRED, _size(14)),
    "Title Page": (_CENTRED, ""),
    **{
        f"heading {level}": (
            f'<w:keepNext/>{_spacing(360, 160)}<w:outlineLvl w:val="{level - 1}"/>',
            _BOLD + _size(max(20 - 2 * level, 12)),
        )
        for level in range(1, DEEPEST + 1)
    },
    "Quote": (_SET_IN, ""),
    "Verse": (_spacing(0, 0) + _HANGING, ""),
    "Verse End": (_HANGING, ""),
    "Speaker": ("<w:keepNext/>" + _spacing(0, 0), _BOLD),
    "Stage Direction": (_SET_IN, _ITALIC),
    "List Bullet": ("", ""),
    "List Number": ("", ""),
    "List": ("", ""),
    "Table Heading": (_spacing(40, 40), _BOLD),
    "Table Text": (_spacing(40, 40), ""),
    "Figure": ("<w:keepNext/>" + _spacing(160, 80) + _CENTRED, ""),
    "Figure Description": (_SET_IN, ""),
    "caption": (_spacing(80, 160) + _CENTRED, _size(11)),
    "footnote text": (_spacing(0, 60), _size(10)),
    "Print Page": ('<w:keepNext/><w:jc w:val="right"/>', ""),
}
_CHARACTERS = {
    "Emphasis": _ITALIC,
    "footnote reference": '<w:vertAlign w:val="superscript"/>',
    # DAISY's converters take the text in this style for the number of a printed page.
    "Page Number (DAISY)": "",
}


def style_id(name: str) -> str:
    return "".join(word[0].upper() + word[1:] for word in name.replace("(", "").rstrip(")").split())


def language_of(tag: str) -> str:
    """Word keeps one for each family of scripts."""
    tag = escaped(tag)
    return f'<w:lang w:val="{tag}" w:eastAsia="{tag}" w:bidi="{tag}"/>'


def styles(language: str, *, right_to_left: bool) -> str:
    def style(kind: str, name: str, content: str) -> str:
        opening = f'<w:style w:type="{kind}" w:styleId="{style_id(name)}">'
        return f'{opening}<w:name w:val="{name}"/>{content}</w:style>'

    font = '<w:rFonts w:ascii="Arial" w:hAnsi="Arial" w:cs="Arial"/>'
    spacing = '<w:spacing w:after="160" w:line="300" w:lineRule="auto"/>'
    borders = "".join(f'<w:{side} w:val="single" w:sz="4"/>' for side in _SIDES)
    margins = "".join(f'<w:{side} w:w="100" w:type="dxa"/>' for side in ("left", "right"))
    grid = f"<w:tblBorders>{borders}</w:tblBorders><w:tblCellMar>{margins}</w:tblCellMar>"
    based = '<w:basedOn w:val="Normal"/><w:qFormat/>'
    return "\n".join(
        [
            f"<w:docDefaults><w:rPrDefault><w:rPr>{font}{_size(12)}{language_of(language)}</w:rPr>",
            f"</w:rPrDefault><w:pPrDefault><w:pPr>{'<w:bidi/>' * right_to_left}{spacing}</w:pPr>",
            "</w:pPrDefault></w:docDefaults>",
            '<w:style w:type="paragraph" w:default="1" w:styleId="Normal">',
            '<w:name w:val="Normal"/><w:qFormat/></w:style>',
            *(
                style("paragraph", name, f"{based}<w:pPr>{whole}</w:pPr><w:rPr>{letters}</w:rPr>")
                for name, (whole, letters) in _PARAGRAPHS.items()
            ),
            *(
                style("character", name, f"<w:rPr>{own}</w:rPr>")
                for name, own in _CHARACTERS.items()
            ),
            style("table", "Table Grid", f"<w:tblPr>{grid}</w:tblPr>"),
        ]
    )


def numbering(lists: Sequence[tuple[int, Count | bool]]) -> str:
    """Each list has a depth from 0, and its first number or else whether it has bullets."""
    kinds, uses = [], []
    for number, (depth, marks) in enumerate(lists, 1):
        if isinstance(marks, Count):
            start, numerals, text = marks.value, _NUMERALS[marks.first], f"%{depth + 1}."
        else:
            start, numerals, text = 1, "bullet" if marks else "none", BULLET * marks
        kinds.append(
            f'<w:abstractNum w:abstractNumId="{number}"><w:lvl w:ilvl="{depth}">'
            f'<w:start w:val="{start}"/><w:numFmt w:val="{numerals}"/><w:lvlText w:val="{text}"/>'
            f'<w:pPr><w:ind w:left="{(depth + 2) * _INDENT}" w:hanging="{_INDENT}"/></w:pPr>'
            "</w:lvl></w:abstractNum>"
        )
        uses.append(f'<w:num w:numId="{number}"><w:abstractNumId w:val="{number}"/></w:num>')
    return "\n".join([*kinds, *uses])
