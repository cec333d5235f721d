"""From matches to families: each text once, with all its whole and partial copies."""
