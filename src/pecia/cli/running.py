"""What every command shares: where it runs, on how many threads, and how it prints."""

import functools
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import click
import pydantic_core

from pecia.cli.options import given, request_options
from pecia.cli.progress import showing_progress
from pecia.client.base import call, connect, pages, stream
from pecia.shared.compute.parallel import using_threads
from pecia.shared.context import handlers_of
from pecia.shared.contracts.jobs import Job
from pecia.shared.contracts.operation import AnyOperation, Message, Operation, Reply, Transport
from pecia.shared.contracts.read_report import ReadReport
from pecia.shared.transport.local import LocalTransport

if TYPE_CHECKING:
    from pecia.client.methods import Client


@dataclass(frozen=True)
class Run:
    transport: Transport
    as_json: bool

    @functools.cached_property
    def client(self) -> "Client":
        """It loads every operation, which a command that makes one call does not need."""
        from pecia.client.methods import Client

        return Client(transport=self.transport)

    def load(self, operation: AnyOperation) -> None:
        """Import the operation's service ahead of a call, if it runs in this process."""
        if isinstance(self.transport, LocalTransport):
            handlers_of(operation.handled_by)

    def call(self, operation: Operation[..., Any, Reply], /, **fields: Any) -> Reply:
        """Call an operation with the options that were given, showing its progress."""
        with showing_progress():
            return call(self.transport, operation, given(fields))

    @contextmanager
    def stream(self, operation: Operation[..., Any, Reply], /, **fields: Any) -> Iterator[Reply]:
        """As `call`, for a reply that need not fit in memory."""
        with ExitStack() as scratch:
            with showing_progress():
                reply = scratch.enter_context(stream(self.transport, operation, given(fields)))
            yield reply

    def wait(self, job: Job) -> Job:
        """Wait for a job that this command began. Ctrl-C cancels it."""
        try:
            with showing_progress():
                return self.client.wait(job)
        except KeyboardInterrupt:
            self.client.cancel_job(job.id)
            raise

    def each_page(self, operation: Operation[..., Any, Reply], /, **fields: Any) -> Iterator[Reply]:
        return pages(self.transport, operation, given(fields))


def runs(function: Callable[..., None]) -> Callable[..., None]:
    """Add `--json`, `--server` and `--threads`, and pass the command a `Run` first."""

    @click.option("--json", "as_json", is_flag=True, help="Print JSON Lines.")
    @click.option(
        "--server",
        metavar="URL",
        envvar="PECIA_SERVER",
        help="Run on this server, with the key in PECIA_KEY.",
    )
    @threads_option
    @functools.wraps(function)
    def command(as_json: bool, server: str | None, threads: int | None, **fields: Any) -> None:
        with using_threads(threads), closing(connect(server)) as transport:
            if model := fields.pop("sentence_model", None):
                if not isinstance(transport, LocalTransport):
                    raise click.UsageError("A server uses its own model, so leave out --model.")
                transport.context.settings.model = model
            function(Run(transport, as_json), **fields)

    return command


threads_option = click.option(
    "--threads", type=click.IntRange(1, 256), metavar="N", help="[default: all cores]"
)
model_option = click.option(
    "--model",
    "sentence_model",
    metavar="NAME|FOLDER",
    help="The sentence model, on the Hugging Face hub or in a folder.  "
    "[default: PECIA_MODEL, or LaBSE]",
)


def print_json(records: Iterable[object]) -> None:
    """Print messages, dataclasses or dictionaries as JSON Lines, in UTF-8 whatever the locale."""
    sys.stdout.flush()
    sys.stdout.buffer.writelines(pydantic_core.to_json(record) + b"\n" for record in records)
    sys.stdout.buffer.flush()


def with_reading(summary: Message, reading: ReadReport | None) -> object:
    """A summary to print as JSON, with what became of the files if there is anything to tell."""
    return dict(summary) | {"reading": reading} if reading else summary


def plain_command(name: str, operation: AnyOperation, show: Callable[[Any], None]) -> click.Command:
    """A command that is one call. `show` prints its reply for people."""

    @click.command(name, help=operation.summary)
    @request_options(operation.request)
    @runs
    def command(run: Run, /, **fields: Any) -> None:
        reply = run.call(operation, **fields)
        print_json([reply]) if run.as_json else show(reply)

    return command
