"""A family with translations is judged a language at a time, as only letters can be collated."""

from collections import defaultdict
from dataclasses import replace

from pecia.services.alignment.texts import fitted
from pecia.shared.contracts.passages import Family, family_languages
from pecia.shared.text.dates import certain_days

_TRANSLATED = "The only copy that is as early is in another language, and may be its original."
_FIRST_IN_LANGUAGE = "It is the first in its language. Which copy it translates cannot be told."
_WITHIN_LANGUAGE = "Only the copies in its language were compared."


def by_language(family: Family) -> list[list[int]]:
    """The places of its copies in each language, in the order of `family_languages`."""
    places: dict[str | None, list[int]] = defaultdict(list)
    for place, copy in enumerate(family.passages):
        places[copy.language].append(place)
    return sorted(places.values(), key=len, reverse=True)


def only(family: Family, places: list[int]) -> Family:
    """It shares its copies with the family."""
    if len(places) == len(family.passages):
        return family
    return replace(family, passages=[family.passages[place] for place in places])


def put_together(family: Family, parts: list[Family]) -> None:
    """Give the family what was judged of it in each language."""
    copies = family.passages
    family.languages = family_languages(one.language for one in copies)
    if len(parts) == 1:
        return
    groups = by_language(family)
    family.text, family.typical = parts[0].text, groups[0][parts[0].typical or 0]
    firsts, lasts = certain_days(one.date for one in copies)
    earliest = min(lasts)
    for places in groups:
        earliest_here = min(lasts[place] for place in places)
        for place in places:
            copy = copies[place]
            if earliest_here < firsts[place]:
                copy.source = None if copy.source is None else places[copy.source]
                copy.source_reason = f"{_WITHIN_LANGUAGE} {copy.source_reason}"
            elif earliest < firsts[place]:
                as_early = [
                    at for at, day in enumerate(firsts) if day <= lasts[place] and at != place
                ]
                copy.source_reason = _FIRST_IN_LANGUAGE if as_early[1:] else _TRANSLATED
                if not as_early[1:]:
                    copy.source, copy.source_confidence = as_early[0], 1 - fitted.DOUBT
