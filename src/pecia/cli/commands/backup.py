"""Save the whole store to one file, also while it is in use."""

import os
import sys
from contextlib import closing, nullcontext
from pathlib import Path

import click

from pecia.cli.progress import showing_progress
from pecia.shared.errors import BadInputError
from pecia.shared.writers.output import atomic_output

_OWNER_ONLY = 0o077


@click.command("backup")
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True, path_type=Path))
def command(file: Path) -> None:
    from pecia.shared.settings import Settings
    from pecia.shared.store.backups import back_up, is_backup
    from pecia.shared.store.database import Store
    from pecia.shared.store.engines import DATABASE_FILE

    settings, piped = Settings(), file == Path("-")
    # A nightly run with the wrong PECIA_HOME must not save an empty store over a good backup.
    if not (settings.database_url or (settings.home / DATABASE_FILE).exists()):
        raise BadInputError(f"There is no store in {settings.home}. Set PECIA_HOME.")
    if not piped and file.is_file() and file.stat().st_size and not is_backup(file):
        raise BadInputError(f"{file} is not an earlier backup, and was kept. Name another file.")
    umask = os.umask(_OWNER_ONLY)
    try:
        with (
            closing(Store(settings.home, settings.database_url)) as store,
            nullcontext(sys.stdout.buffer) if piped else atomic_output(file) as out,
            showing_progress(),
        ):
            saved = back_up(store, out)
    finally:
        os.umask(umask)
    click.echo(f"Saved {saved}.", err=True)
