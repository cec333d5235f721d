"""One module a command. Each has `command`, and its docstring's first line is its summary."""
