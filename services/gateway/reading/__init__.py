"""Uploaded files as documents."""
