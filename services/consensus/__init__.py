"""One edition from several copies."""
