"""What a family's copies say together: the text that heads it, and who copied whom."""
