"""Write the migration for what has changed in shared/store/tables/.

python tools/new_migration.py "Editions"
"""

import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from alembic import command

from pecia.shared.store.database import Store
from pecia.shared.store.migrations import alembic_config, revisions

with TemporaryDirectory() as home, Store(Path(home)).connect() as connection:
    script = command.revision(
        alembic_config(connection),
        message=sys.argv[1],
        autogenerate=True,
        rev_id=f"{len(revisions()) + 1:04}",
    )
path = Path(script.path).resolve()
path.write_text(re.sub(r" *# ###.*\n", "", path.read_text()))
subprocess.run([sys.executable, "-m", "ruff", "format", "--quiet", path], check=True)
