"""From the model's columns to words, paragraphs and chapters, set for reading."""
