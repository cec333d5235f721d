"""The metadata of stored documents."""
