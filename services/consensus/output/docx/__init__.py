"""Word's format, from which braille and large print are made."""
