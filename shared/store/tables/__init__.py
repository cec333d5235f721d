"""One module an area. After a change here, run tools/new_migration.py."""
