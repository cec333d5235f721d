"""`find` on a collection."""
