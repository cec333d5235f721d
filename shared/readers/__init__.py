"""From files, folders and uploads to documents, with one module for each format."""
