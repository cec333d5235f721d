"""The calls that certify an edition."""
