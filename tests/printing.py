"""An invented novel, and a printer that sets any text as the pages of a scanned book."""

import random
import re

from tests.invented import misread, prose

TITLE = "THE SALT ROAD"


def novel(seed=0, chapters=3, paragraphs=6):
    """Headings and paragraphs, as an edition's text gives them."""
    chance = random.Random(seed)
    blocks = []
    for chapter in range(1, chapters + 1):
        blocks.append(f"CHAPTER {chapter}")
        blocks += [prose(chance.random(), chance.randint(3, 7)) for _ in range(paragraphs)]
    return "\n\n".join(blocks) + "\n"


def lines_of(text, width):
    """Blocks are set off by an empty line, and a long word is broken at the margin."""
    lines = []
    for block in text.strip().split("\n\n"):
        line = ""
        for word in block.split(" "):
            room = width - len(line) - 2
            if len(word) > room + 1 and line:
                if room >= 3 and word[: room + 3].isalpha() and len(word) >= room + 3:
                    line, word = f"{line} {word[:room]}-", word[room:]
                lines.append(line)
                line = ""
            line = f"{line} {word}".lstrip()
        lines += [line, ""]
    return lines[:-1]


def pages_of(text, width=60, height=20, first=1, head=TITLE):
    lines = lines_of(text, width)
    return [
        f"{number} {head}\n\n" + "\n".join(lines[at : at + height]).strip("\n") + "\n"
        for number, at in enumerate(range(0, len(lines), height), first)
    ]


def scanned(pages, rate=0.01, seed=0):
    """Letters are misread at about this rate, in the text below the running head."""
    chance = random.Random(seed)

    def read(page):
        head, _, body = page.partition("\n")
        return (
            head
            + "\n"
            + re.sub("[a-z]+", lambda word: misread(word[0], rate, chance.random()), body)
        )

    return "\f".join(map(read, pages))


def editions_of(text, count=3):
    """The pages of some editions, each set to its own measure."""
    return [pages_of(text, 52 + 7 * at, 18 + 3 * at, first=1 + 100 * at) for at in range(count)]


def witnesses_of(editions, rate=0.01):
    return [
        {"id": name, "text": scanned(pages, rate, seed)}
        for seed, (name, pages) in enumerate(zip("abcdefg", editions, strict=False))
    ]
