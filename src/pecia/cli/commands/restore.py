"""Fill an empty store, on SQLite or Postgres, from a backup."""

from contextlib import closing
from typing import BinaryIO

import click

from pecia.cli.progress import showing_progress


@click.command("restore")
@click.argument("file", type=click.File("rb"))
def command(file: BinaryIO) -> None:
    from pecia.shared.settings import Settings
    from pecia.shared.store.backups import restore
    from pecia.shared.store.database import Store

    settings = Settings()
    with closing(Store(settings.home, settings.database_url)) as store, showing_progress():
        restored = restore(file, store)
    click.echo(f"Restored {restored}. Each index is rebuilt on its first use.", err=True)
