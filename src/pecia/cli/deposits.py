"""The checks of deposits, as the terminal shows them."""

from collections import Counter
from pathlib import Path

import click

from pecia.cli.rankings import heading, print_notes, shared_line
from pecia.cli.terminal import one_line
from pecia.shared.contracts.deposits import DepositCheck, Source
from pecia.shared.contracts.kept_checks import CheckReport
from pecia.shared.text.language_names import rendering

_SOURCES_SHOWN = 20
_MATCHES_SHOWN = 3
_VERBS = {
    "duplicate": "is a duplicate of",
    "version": "is a version of",
    "contains": "contains",
    "contained": "is contained in",
    "quotes": "quotes",
    "translation": "is translated from or into",
}
_LEFT_OUT = {"references": "references", "furniture": "page furniture", "template": "template text"}


def report_path(_: click.Context, __: click.Parameter, name: str | None) -> Path | None:
    if name is not None and Path(name).suffix.lower() not in (".html", ".htm"):
        raise click.BadParameter("the report is a web page. End its name in .html")
    return None if name is None else Path(name)


def show_report(report: CheckReport) -> None:
    show_check(report.check, report.text, numbered=bool(report.id))
    for one in report.dismissals:
        what = f"match {one.match} of {one.source}" if one.match else one.source
        click.echo(f"  dismissed {one_line(what)}{f': {one_line(one.note)}' * bool(one.note)}")
    if report.id:
        click.echo(f"  kept as {report.id}")


def show_check(check: DepositCheck, text: str, *, numbered: bool = False) -> None:
    found = f", {check.coverage:.1%} of it is in the collection" if check.sources else ""
    name = click.style(one_line(check.id), underline=True)
    click.echo(f"{name}: {click.style(check.verdict, bold=True)}{found}")
    slight = (flag.description for flag in check.flags if not flag.serious)
    for line in (*check.reasons, *slight):
        click.echo(f"  {one_line(line)}")
    for sources, where in ((check.sources, ""), (check.batch, "in this batch, ")):
        for source in sources[:_SOURCES_SHOWN]:
            _show_source(source, where, text, numbered)
        if more := len(sources[_SOURCES_SHOWN:]):
            click.echo(f"  and {more:,} more, which --json lists")
    shared: Counter[str] = Counter()
    for one in check.left_out:
        shared[_LEFT_OUT[one.kind]] += one.shared_letters
    if kinds := ", ".join(f"{kind} ({letters:,} letters)" for kind, letters in (+shared).items()):
        click.echo(f"  left out: {kinds}. With them, {check.total_coverage:.1%} is shared")
    if check.note != check.unread:
        print_notes(check)


def _show_source(source: Source, where: str, text: str, numbered: bool) -> None:
    click.echo(
        f"  {where}{_VERBS[source.relation]} {heading(source)}  "
        f"({source.coverage:.0%} of the deposit, {source.source_coverage:.0%} of the source)"
    )
    if source.shared_authors:
        click.echo(f"      also by {one_line('; '.join(source.shared_authors))}")
    if source.paraphrase and source.paraphrase.reused:
        click.echo(f"      judged copied or reworded (score {source.paraphrase.score:.2f})")
    longest = sorted(source.matches, key=lambda match: match.a.start - match.a.end)
    for match in longest[:_MATCHES_SHOWN]:
        line = shared_line(match, text[match.a.start : match.a.end])
        marks = "  [quotation]" * match.quoted + f"  [match {match.number}]" * numbered
        if match.by == "meaning":
            marks = f"  [{rendering(match.a_language, match.b_language)}]{marks}"
        click.echo(f"      {line}{marks}")
    if longest[_MATCHES_SHOWN:]:
        click.echo(f"      and {len(longest) - _MATCHES_SHOWN:,} more")
