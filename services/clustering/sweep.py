"""Try each shingle size and threshold on texts whose true groups are known."""

from collections.abc import Iterable
from itertools import product

from pecia.services.clustering.evaluation import TrueGroups
from pecia.services.clustering.pipeline import clustered
from pecia.services.clustering.plot import plot_sweep
from pecia.services.clustering.units import in_units
from pecia.shared.contracts.cluster_options import ClusterOptions, MethodOptions
from pecia.shared.contracts.clusters import SweepOptions, SweepReply, SweepTrial
from pecia.shared.progress import listening, report
from pecia.shared.readers.rows import Row

_SHINGLES = (2, 3, 4, 5)
_THRESHOLDS = (0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8)


def sweep(given: Iterable[Row], options: SweepOptions) -> SweepReply:
    truth = TrueGroups(options.truth)
    rows: list[Row] = [
        (name, text, {}) for name, text, _ in truth.noted(in_units(given, options.unit))
    ]
    fixed = options.model_dump(include=set(MethodOptions.model_fields))
    grid = (
        sorted(set(options.shingles or _SHINGLES)),
        sorted(set(options.thresholds or _THRESHOLDS)),
    )
    settings: list[tuple[int | None, float | None]] = [(None, None), *product(*grid)]
    trials = []
    for done, (shingle, threshold) in enumerate(settings):
        report("Trying each setting", done, len(settings))
        one = ClusterOptions(**fixed, shingle=shingle, threshold=threshold)
        with listening(None), clustered(rows, one, keep_rows=False) as found:
            counts = {"clusters": len(found.sizes), "largest": int(found.sizes[0])}
            scores = truth.score(found.cluster).model_dump()
            trials.append(SweepTrial(**scores, **counts, shingle=shingle, threshold=threshold))
    return SweepReply(trials=trials, plot=plot_sweep(trials))
