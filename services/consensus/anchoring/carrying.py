"""Carry a set of decisions over to a new build, so that no two come to share a letter."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pecia.services.consensus.anchoring.places import Anchor, Place, anchor_of, bounds, overlap
from pecia.services.consensus.anchoring.relocation import Relocation


class Decision(NamedTuple):
    """It has a place in the build, or else an anchor by which it may find one."""

    where: Place | Anchor
    wordings: Sequence[str] = ()
    rank: int = 0


def carried(relocation: Relocation, decisions: Mapping[int, Decision]) -> dict[int, Decision]:
    """By their ids. One that returns waits while another has its words; the newest goes first."""
    placed = [
        (bounds(one.where), one.rank, key, one.where)
        for key, one in decisions.items()
        if isinstance(one.where, Place)
    ]
    places: dict[int, Place] = {}
    last = None
    for *_, key, old in sorted(placed):
        if place := relocation.follow(old, decisions[key].wordings, last):
            places[key] = last = place
    anchors: dict[int, Anchor] = {}
    for key in sorted(decisions.keys() - places.keys(), reverse=True):
        where, wordings, _ = decisions[key]
        anchor = anchor_of(relocation.old, where) if isinstance(where, Place) else where
        place = relocation.search(anchor, wordings)
        if place and not any(overlap(place, other) for other in places.values()):
            places[key] = place
        else:
            anchors[key] = anchor
    found: dict[int, Place | Anchor] = {**places, **anchors}
    return {
        key: Decision(where, decisions[key].wordings, rank)
        for rank, (key, where) in enumerate(found.items())
    }
