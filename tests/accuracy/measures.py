def f1(found, wanted):
    """Of two sets."""
    return 2 * len(found & wanted) / (len(found) + len(wanted))


def r_precision(hits, wanted):
    """The share of the wanted documents among as many of the first hits."""
    return len({hit.document for hit in hits[: len(wanted)]} & wanted) / len(wanted)
