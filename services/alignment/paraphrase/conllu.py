"""Read texts that come tagged, in the CoNLL-U format of Universal Dependencies."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field

from pecia.services.alignment.paraphrase.sentences import Sentences
from pecia.services.alignment.paraphrase.tagging import Tagged, Tagger
from pecia.shared.errors import BadInputError

_ID = re.compile(r"\ufeff?\d+([-.]\d+)?")
_COLUMNS = 10


@dataclass
class Treebank:
    """`text` is the source with all but its words blanked, so that offsets hold for both."""

    text: str = ""
    sentence_ends: list[int] = field(default_factory=list)
    starts: list[int] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)

    @property
    def is_tagged(self) -> bool:
        return any(tag != "_" for tag in self.tags)

    def tagger(self, sentences: Sentences) -> Tagger:
        def tagged(sentence: int) -> Tagged:
            starts = sentences.starts[sentences.words(sentence).start :]
            count = sentences.bounds[sentence + 1] - sentences.bounds[sentence]
            tokens = [bisect_right(self.starts, start) - 1 for start in starts[:count].tolist()]
            end = self.sentence_ends[bisect_right(self.sentence_ends, starts[0])]
            last = bisect_left(self.starts, min([end, *starts[count : count + 1]]))
            return Tagged(self.tags[tokens[0] : last], [self.tags[token] for token in tokens])

        return tagged


def read_conllu(source: str, side: str) -> Treebank:
    """A token's tag is its UPOS, or else its XPOS. Ranges and empty nodes are passed over."""
    read, pieces, at = Treebank(), [], 0
    for number, line in enumerate(re.split(r"(?<=\n)|(?<=\r)(?!\n)", source), 1):
        kept, bare = "", line.strip("\ufeff \t\r\n")
        if not bare:
            read.sentence_ends.append(at)
        elif not bare.startswith("#"):
            cells = line.rstrip().split("\t")
            if len(cells) != _COLUMNS or not (identifier := _ID.fullmatch(cells[0])):
                problem = f"line {number} is not CoNLL-U, which has a number and 9 more columns"
                raise BadInputError(f"{problem}, with tabs between them", field=side)
            if not identifier[1]:
                kept = " " * (len(cells[0]) + 1) + cells[1]
                read.starts.append(at + len(cells[0]) + 1)
                read.tags.append(cells[4] if cells[3] == "_" else cells[3])
        pieces.append(kept.ljust(len(line)))
        at += len(line)
    read.sentence_ends.append(at)
    read.text = "".join(pieces)
    return read
