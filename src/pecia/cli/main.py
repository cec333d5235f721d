"""Find the command asked for, load it alone, and turn its errors into messages."""

import atexit
import gc
import importlib
import io
import logging
import os
import signal
import sys
from pathlib import Path
from typing import Any

import click

import pecia
from pecia.shared.compute.memory_tuning import keep_freed_pages
from pecia.shared.errors import PeciaError
from pecia.shared.files_read import noting_reads

_COMMANDS = Path(__file__).with_name("commands")
_OWN_PROCESS = "own process"


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(path.stem.replace("_", "-") for path in _COMMANDS.glob("[a-z]*.py"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        module = importlib.import_module(f"pecia.cli.commands.{cmd_name.replace('-', '_')}")
        command: click.Command = module.command
        command.help = command.help or module.__doc__
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """Read each summary from its file: importing every command would take a second."""
        rows = []
        for name in self.list_commands(ctx):
            with (_COMMANDS / f"{name.replace('-', '_')}.py").open(encoding="utf-8") as source:
                rows.append((name, source.readline().strip('"\n')))
        with formatter.section("Commands"):
            formatter.write_dl(rows)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except PeciaError as error:
            failure = click.ClickException(str(error))
            failure.exit_code = error.exit_status  # type: ignore[misc]
            raise failure from None
        except BrokenPipeError:
            raise
        except OSError as error:
            raise click.ClickException(str(error)) from None


class _ToStandardError(logging.Handler):
    """Looks the stream up each time, as a progress bar may have taken it over."""

    def emit(self, record: logging.LogRecord) -> None:
        click.echo(self.format(record), err=True)


@click.group(
    cls=_Commands,
    help=pecia.__doc__,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(pecia.__version__)
@click.pass_context
def cli(ctx: click.Context) -> None:
    # The command is loaded by now. In a process of its own, none of that will become garbage.
    if ctx.obj == _OWN_PROCESS:
        gc.freeze()
    # A server has no outputs, and would note files without end.
    if ctx.invoked_subcommand != "serve":
        ctx.with_resource(noting_reads())


def _leave(number: int, _frame: object) -> None:
    """Unwind, which removes drafts and scratch files. A second signal does not wait for that."""
    signal.signal(number, signal.SIG_DFL)
    raise SystemExit(128 + number)


def main() -> None:
    # Nothing here needs BLAS, whose idle threads would slow every start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports and records make many objects and few cycles. Searching them is a fifth of a run.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    keep_freed_pages()
    logging.getLogger().addHandler(_ToStandardError())
    logging.getLogger("pecia").setLevel(logging.INFO)
    signal.signal(signal.SIGTERM, _leave)
    for stream in (sys.stdout, sys.stderr):
        # Windows gives a file or a pipe its code page, which lacks most scripts.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(
                encoding=None if stream.isatty() else "utf-8", errors="backslashreplace"
            )
    cli(prog_name="pecia", obj=_OWN_PROCESS)
