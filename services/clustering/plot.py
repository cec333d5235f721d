"""Draw a sweep as SVG: a panel for each score, with a line for each shingle size."""

import math
from collections.abc import Callable, Iterator, Sequence

from pecia.shared.contracts.clusters import SweepTrial

_PANELS = {
    "ari": "Adjusted Rand index",
    "v_measure": "V-measure",
    "group_purity": "Group purity",
    "overclustering": "Overclustering (1 is ideal)",
}
# Okabe and Ito's colours, which readers with any kind of colour vision can tell apart.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
_WIDTH, _HEIGHT, _MARGIN, _LEGEND_WIDTH = 320, 200, 60, 110
_DEFAULTS_LINE = 'stroke="#555" stroke-dasharray="5 4"'


def plot_sweep(trials: Sequence[SweepTrial]) -> str:
    """The first trial is that of the defaults."""
    sizes = sorted({trial.shingle for trial in trials if trial.shingle})
    colours = {size: _COLOURS[at % len(_COLOURS)] for at, size in enumerate(sizes)}
    across, down = _WIDTH + _MARGIN, _HEIGHT + _MARGIN * 3 // 2
    width, height = 2 * across + _MARGIN // 2 + _LEGEND_WIDTH, 2 * down + _MARGIN // 4
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}"'
        ' role="img" font-family="sans-serif" font-size="12">',
        "<title>Scores by shingle size and threshold</title>",
        f'<rect width="{width}" height="{height}" fill="white"/>',
    ]
    for at, score in enumerate(_PANELS):
        corner = f"{_MARGIN + at % 2 * across} {_MARGIN * 2 // 3 + at // 2 * down}"
        parts += [f'<g transform="translate({corner})">', *_panel(score, trials, colours), "</g>"]
    keys = {f"shingle {size}": f'stroke="{colour}"' for size, colour in colours.items()}
    for at, (label, stroke) in enumerate((keys | {"defaults": _DEFAULTS_LINE}).items()):
        x, y = width - _LEGEND_WIDTH, _MARGIN + 20 * at
        parts.append(f'<path d="M{x} {y}h24" stroke-width="2" {stroke}/>')
        parts.append(_text(x + 30, y + 4, label, "start"))
    return "\n".join([*parts, "</svg>\n"])


def _panel(score: str, trials: Sequence[SweepTrial], colours: dict[int, str]) -> Iterator[str]:
    thresholds = sorted({trial.threshold for trial in trials if trial.threshold})
    ticks = [0, 0.25, 0.5, 0.75, 1.0]
    stretch: Callable[[float], float] = float
    if score == "overclustering":
        stretch = _log_of_ratio
        powers = [stretch(trial.overclustering) for trial in trials]
        ticks = [10.0**one for one in range(math.floor(min(powers)), math.floor(max(powers)) + 2)]
    low, high = stretch(ticks[0]), stretch(ticks[-1])

    def x(threshold: float) -> float:
        return round(
            _WIDTH * (threshold - thresholds[0]) / (thresholds[-1] - thresholds[0] or 1), 1
        )

    def y(value: float) -> float:
        return round(_HEIGHT * (high - max(stretch(value), low)) / (high - low), 1)

    yield f'<text y="-14" font-size="14" font-weight="bold">{_PANELS[score]}</text>'
    yield _text(_WIDTH / 2, _HEIGHT + 36, "threshold", "middle")
    for tick in ticks:
        yield f'<path d="M0 {y(tick)}h{_WIDTH}" stroke="#ddd"/>'
        yield _text(-8, y(tick) + 4, f"{tick:g}", "end")
    for threshold in thresholds:
        yield _text(x(threshold), _HEIGHT + 18, f"{threshold:g}", "middle")
    yield f'<path d="M0 {y(getattr(trials[0], score))}h{_WIDTH}" {_DEFAULTS_LINE}/>'
    for size, colour in colours.items():
        line = [trial for trial in trials if trial.shingle == size]
        points = [(x(trial.threshold or 0), y(getattr(trial, score))) for trial in line]
        path = " ".join(f"{left},{top}" for left, top in points)
        yield f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="2"/>'
        yield from (f'<circle cx="{x}" cy="{y}" r="3" fill="{colour}"/>' for x, y in points)


def _log_of_ratio(ratio: float) -> float:
    # Scores have four decimals, so the least ratios come as 0.
    return math.log10(max(ratio, 0.0001))


def _text(x: float, y: float, label: str, anchor: str) -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{label}</text>'
