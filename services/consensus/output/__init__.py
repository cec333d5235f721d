"""An edition as a file."""
