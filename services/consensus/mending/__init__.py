"""Changes that a reviewer makes to an edition's structure."""
