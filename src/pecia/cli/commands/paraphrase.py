"""Judge whether a text rewords a source."""

from collections.abc import Sequence
from typing import Any

import click

from pecia.cli.corpus import reading_options
from pecia.cli.options import request_options
from pecia.cli.pairs import in_requests, pair_arguments, read_pairs
from pecia.cli.running import Run, print_json, runs
from pecia.cli.terminal import one_line
from pecia.shared.contracts.documents import ReadOptions
from pecia.shared.contracts.paraphrase import PARAPHRASE_PAIRS, ParaphraseOptions, Verdict
from pecia.shared.contracts.words import Range


@click.command("paraphrase")
@pair_arguments
@request_options(ParaphraseOptions)
@reading_options
@runs
def command(
    run: Run, /, files: Sequence[str], pairs: str | None, reading: ReadOptions, **options: Any
) -> None:
    """Judge whether the text A rewords the source B, and show the sentences that say so.

    Files whose names end in .conllu are read as CoNLL-U.
    """
    if any(file.lower().removesuffix(".gz").endswith(".conllu") for file in files):
        options["conllu"] = True
    if options["conllu"] and files:
        reading = reading.model_copy(update={"input_format": "text"})
    for batch in in_requests(read_pairs(files, pairs, reading)):
        verdicts = run.call(PARAPHRASE_PAIRS, pairs=batch, **options).verdicts
        if run.as_json:
            print_json(verdicts)
        elif pairs:
            for verdict in verdicts:
                click.echo(f"{one_line(verdict.id)}: {_headline(verdict)}")
        else:
            _show(verdicts[0], exact=not options["conllu"])


def _headline(verdict: Verdict) -> str:
    finding = "Reused" if verdict.reused else "Not reused"
    figures = f"score {verdict.score:.3g}, threshold {verdict.threshold:g}"
    return f"{finding}: {figures}, on {verdict.basis}."


def _show(verdict: Verdict, *, exact: bool) -> None:
    for pair in verdict.sentences:
        click.secho(f"Sentence score {pair.score:.2f}", bold=True)
        for side, span, text in ("a", pair.a, pair.a_text), ("b", pair.b, pair.b_text):
            shared = [getattr(word, side) for word in pair.words] if exact else []
            click.echo(f"  {side} {span.start}–{span.end}: {_marked(text, span.start, shared)}")
        click.echo(f"  shared words: {one_line(' '.join(word.word for word in pair.words))}")
        if pair.structure:
            click.echo(f"  shared structure: {one_line(' '.join(pair.structure))}")
        click.echo()
    if counts := verdict.pos_lcs:
        click.echo(
            f"POS-LCS: LCSCount {counts.lcs_count:,}, LCSAccSize {counts.lcs_acc_size:,}, "
            f"AccWordCount {counts.acc_word_count:,}, SimScore {counts.sim_score or 'none'}."
        )
    for note in verdict.notes:
        click.echo(one_line(note))
    click.secho(_headline(verdict), bold=True)


def _marked(text: str, origin: int, shared: list[Range]) -> str:
    pieces, at = [], 0
    for word in shared:
        start, end = word.start - origin, word.end - origin
        pieces += [one_line(text[at:start]), click.style(one_line(text[start:end]), fg="yellow")]
        at = end
    return "".join([*pieces, one_line(text[at:])])
