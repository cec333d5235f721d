"""The one model of a printed page: its lines, furniture, broken words and places."""
