"""Rules about text: its letters, words, sentences, numerals, language and dates."""
